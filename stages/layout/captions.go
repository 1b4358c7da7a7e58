package layout

import "github.com/pdflow/pdflow/stages/internal/script"

func isCaption(text []byte) bool { return script.IsCaption(text) }
