package furniture

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// A title has no more bytes than this.
	titleBytes = 180
	// A head that cuts a title short shows at least so many bytes of it.
	shortenedBytes = 16
)

// addTitle remembers a short region of the text, and each of its lines, as what a running head may repeat.
func (f *Finder) addTitle(s *sheet, p *region.Page, r *region.Region, body float32) {
	large := r.Size >= region.HeadingSize*body
	if wraps := r.Rows.Len() > 1 && !large && !r.Bold(); wraps || r.Length > titleBytes || r.Kind == block.Table {
		return
	}
	if text := p.Text(r); large {
		f.titles[titleKey(text, titleBytes)], f.titles[titleKey(text, shortenedBytes)] = true, true
	} else {
		s.titles = append(s.titles, titleKey(text, titleBytes))
	}
	if pieces := p.PiecesOf(r); len(pieces) > 1 {
		for _, piece := range pieces {
			s.titles = append(s.titles, titleKey(string(p.Source.TextOf(piece.Text)), titleBytes))
		}
	}
}

// titleKey hashes so many bytes of a title. A head may write its number in another way, so that is left out.
func titleKey(text string, length int) uint64 {
	if title, _ := script.CutNumber(text); title != "" {
		text = title
	}
	return script.TitleKey(text[:min(len(text), length)])
}

// isTitle reports whether text is that of a heading or the like.
func (f *Finder) isTitle(text string) bool {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return false
	}
	key := titleKey(text, titleBytes)
	if script.EndsInEllipsis(text) {
		key = titleKey(text, shortenedBytes)
	}
	return f.titles[key] || slices.ContainsFunc(f.sheets, func(s *sheet) bool { return slices.Contains(s.titles, key) })
}
