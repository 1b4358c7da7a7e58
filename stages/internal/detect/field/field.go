// Package field finds labels and their values.
package field

import "github.com/pdflow/pdflow/stages/internal/region"

// New returns the detector.
func New() region.Detector { return region.Detector{} }
