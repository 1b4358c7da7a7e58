package furniture

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// So many bytes of a document's opening are remembered.
	openingBytes = 16 << 10
	// A head of fewer bytes may be among them by chance.
	leastQuoted = 8
)

// An opening is the text that the first pages have written. Running heads quote it: the title, the journal, the
// number of a case.
type opening struct {
	text  []byte // that is not yet among the words. Most documents never ask for it.
	words []byte
}

func (o *opening) add(p *region.Page) {
	for i := range p.Regions {
		if r := &p.Regions[i]; (r.Kept || !r.Kind.Furniture()) && len(o.text)+len(o.words)+r.Length <= openingBytes {
			if o.text == nil {
				o.text = make([]byte, 0, openingBytes-len(o.words))
			}
			o.text = append(p.AppendText(o.text, p.PiecesOf(r)), ' ')
		}
	}
}

// has reports whether the opening has the words of a text, in their order.
func (o *opening) has(text string) bool {
	if len(text) < leastQuoted {
		return false
	}
	if len(o.text) > 0 {
		o.words, o.text = script.AppendWords(slices.Grow(o.words, len(o.text)), string(o.text)), o.text[:0]
	}
	var buffer [headBytes]byte
	words := script.AppendWords(buffer[:0], text)
	return len(words) >= leastQuoted && bytes.Contains(o.words, words)
}

// quotesOpening reports whether a part of a head adds nothing to the opening but a plain head, as
// "Marsh et al. / Tides 12 (1907)" may.
func (f *Finder) quotesOpening(c *candidate, part string) bool {
	before, after, divided := strings.Cut(part, " / ")
	plain := divided && f.running && c.repeats+c.variants > 0 && len(before) <= plainLength && !script.HasDigit([]byte(before))
	return f.opening.has(part) || plain && f.opening.has(after)
}
