package furniture

import (
	"bytes"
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

// titles are the short texts of a page, which a running head may repeat. Few heads are new, so a text gets its key
// only when one is looked for.
type titles struct {
	texts []byte // those without a key yet, a line each
	keys  []uint64
}

func (t *titles) has(key uint64) bool {
	for text := range bytes.Lines(t.texts) {
		t.keys = append(t.keys, titleKey(string(text[:len(text)-1]), titleBytes))
	}
	t.texts = t.texts[:0]
	return slices.Contains(t.keys, key)
}

// addTitle remembers a short region of the text, and each of its lines.
func (f *Finder) addTitle(s *sheet, p *region.Page, r *region.Region, body float32) {
	large := r.Size >= region.HeadingSize*body
	if r.Length > titleBytes || r.Kind == block.Table {
		return
	}
	if plain := !large && !r.Bold(); plain && (r.Rows.Len() > 1 || r.Kind == block.ListItem) {
		return
	}
	t, pieces := &s.titles, p.PiecesOf(r)
	if large {
		text := p.Text(r)
		f.headings[titleKey(text, titleBytes)], f.headings[titleKey(text, shortenedBytes)] = true, true
		if p.StartsWithDigit(p.FirstRow(r)) {
			f.headings[script.TitleKey(text)] = true
		}
	} else {
		t.texts = append(p.AppendText(t.texts, pieces), '\n')
	}
	for i := 0; i < len(pieces) && len(pieces) > 1; i++ {
		t.texts = append(p.AppendText(t.texts, pieces[i:i+1]), '\n')
	}
}

// titleKey hashes so many bytes of a title. A head may write its number in another way, so that is left out.
func titleKey(text string, length int) uint64 {
	if title, _ := script.CutNumber(text); title != "" {
		text = title
	}
	return script.TitleKey(text[:min(len(text), length)])
}

// keyOfHead returns the key of the title that a part of a head would repeat, if it has words.
func keyOfHead(part string) (key uint64, ok bool) {
	length := titleBytes
	if script.EndsInEllipsis(part) {
		length = shortenedBytes
	}
	return titleKey(part, length), strings.ContainsFunc(part, unicode.IsLetter)
}

// isHeading reports whether a part of a head has been set in large type.
func (f *Finder) isHeading(part string) bool {
	key, ok := keyOfHead(part)
	return ok && f.headings[key]
}

// isTitle reports whether a part of a page's head is a heading, or stands alone on a page nearby.
func (f *Finder) isTitle(own *sheet, part string) bool {
	if script.HasAmount(part) { // unless it is a section's number, as in "1.10 Drivers"
		return f.headings[script.TitleKey(part)]
	}
	key, ok := keyOfHead(part)
	found := func(s *sheet) bool { return s.titles.has(key) }
	return ok && (f.headings[key] || found(own) || slices.ContainsFunc(f.sheets, found))
}
