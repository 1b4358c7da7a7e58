// Package formula finds mathematics and reads its structure.
package formula

import "github.com/pdflow/pdflow/stages/internal/region"

// New returns the detector.
func New() region.Detector { return region.Detector{} }
