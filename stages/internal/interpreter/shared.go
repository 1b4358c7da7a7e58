package interpreter

import (
	"sync"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
)

// What the caches keep at first, in bytes. They grow if what they drop is needed again.
const (
	formBudget     = 2 << 20
	resourceBudget = 1 << 20
)

// Shared holds what the pages of one document have in common, each thing built once by whichever
// worker needs it first. It is safe for concurrent use.
type Shared struct {
	fonts       *glyph.Fonts
	forms       pdfobj.Cache[pdfobj.ID, *form]
	scopes      pdfobj.Cache[pdfobj.ID, scope]
	indexes     pdfobj.Cache[pdfobj.ID, map[string]pdfobj.Value]
	memberships pdfobj.Cache[pdfobj.ID, bool]
	spaces      pdfobj.Cache[pdfobj.ID, colourSpace]
	layers      func() layers
}

// NewShared returns what the workers for doc share.
func NewShared(doc *pdfobj.Document) *Shared {
	s := &Shared{fonts: glyph.NewFonts()}
	s.forms.Budget, s.spaces.Budget = formBudget, resourceBudget
	s.scopes.Budget, s.indexes.Budget, s.memberships.Budget = resourceBudget, resourceBudget, resourceBudget
	s.forms.Growth = doc.Limits().CacheGrowth()
	s.fonts.LimitGrowth(s.forms.Growth)
	s.layers = sync.OnceValue(func() layers { return readLayers(doc.Catalog().Get("OCProperties")) })
	return s
}

// CacheStats counts the uses of a font or form that found it built, and those that built it.
func (s *Shared) CacheStats() (hits, misses int) {
	fontHits, fontMisses := s.fonts.CacheStats()
	hits, misses = s.forms.Stats()
	return hits + fontHits, misses + fontMisses
}
