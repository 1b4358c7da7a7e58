package charproc

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/image/ccitt"

	"github.com/pdflow/pdflow/glyph/internal/outline"
	"github.com/pdflow/pdflow/pdfobj"
)

// maxSide bounds a bitmap, in pixels: an inch at 1200 dots to the inch.
const maxSide = 1200

// inlineImage reads from after BI to after EI. A glyph has one image, so its data ends at the last EI;
// of a glyph with several, the first EI that stands alone will have to do.
func (p *painter) inlineImage() {
	l := &p.lex
	entries := l.Pos
	for token := l.Next(); token != pdfobj.TokenKeyword || !bytes.HasPrefix(l.Raw(), []byte("ID")); token = l.Next() {
		if token == pdfobj.TokenEOF {
			p.failed = true
			return
		}
	}
	dict := pdfobj.ParseValue(slices.Concat([]byte("<<"), l.Data[entries:l.Start], []byte(">>")))
	start := min(l.Start+len("ID "), len(l.Data))
	data := l.Data[start:]
	end := bytes.LastIndex(data, []byte("EI"))
	if first := bytes.Index(data, []byte("\nEI\n")); first >= 0 {
		end = first + 1
	}
	if end < 0 {
		p.failed = true
		return
	}
	l.Pos = start + end + len("EI")
	p.mask(dict, func(dst []byte) ([]byte, pdfobj.Codec, error) { return dict.AppendInlineImage(dst, data[:end]) })
}

// mask paints an image mask as a rectangle for each run of pixels.
func (p *painter) mask(dict pdfobj.Value, decode func(dst []byte) ([]byte, pdfobj.Codec, error)) {
	entry := func(short, long string) pdfobj.Value {
		if v := dict.Get(short); !v.IsNull() {
			return v
		}
		return dict.Get(long)
	}
	width, height := entry("W", "Width").Int(), entry("H", "Height").Int()
	sized := min(width, height) > 0 && max(width, height) <= maxSide
	if p.images++; !sized || !entry("IM", "ImageMask").Bool() || p.images > maxImages {
		p.failed = true
		return
	}
	bits, codec, _ := decode(nil) // what is lost shows in the length
	if codec.Name != "" {
		bits = decodeFax(bits, codec, width, height)
	}
	stride := (width + 7) / 8
	if len(bits) < stride*height {
		p.failed = true
		return
	}
	ink := byte(entry("D", "Decode").Index(0).Int() & 1)
	toGlyph := outline.Matrix{1 / float32(width), 0, 0, -1 / float32(height), 0, 1}.Then(p.ctm)
	row := func(y int) []byte { return bits[y*stride:][:stride] }
	for top, y := 0, 1; y <= height && !p.failed; y++ {
		if y == height || !bytes.Equal(row(y), row(top)) {
			p.addRuns(row(top), width, ink, outline.Matrix{1, 0, 0, float32(y - top), 0, float32(top)}.Then(toGlyph))
			top, p.failed = y, p.out.Points() >= outline.MaxPoints
		}
	}
}

// addRuns paints a row of pixels that is one unit high.
func (p *painter) addRuns(row []byte, width int, ink byte, m outline.Matrix) {
	for from, x := 0, 0; x <= width; x++ {
		if x < width && row[x/8]>>(7-x%8)&1 == ink {
			continue
		}
		if x > from {
			addBox(&p.out, m, outline.Box{X0: float32(from), X1: float32(x), Y1: 1})
		}
		from = x + 1
	}
}

// decodeFax decodes Group 4, the only codec that bitmap fonts use.
func decodeFax(data []byte, codec pdfobj.Codec, width, height int) []byte {
	if codec.Name != "CCITTFaxDecode" || codec.Params.Get("K").Int() >= 0 {
		return nil
	}
	options := ccitt.Options{Align: codec.Params.Get("EncodedByteAlign").Bool(), Invert: codec.Params.Get("BlackIs1").Bool()}
	bits := make([]byte, (width+7)/8*height)
	n, _ := io.ReadFull(ccitt.NewReader(bytes.NewReader(data), ccitt.MSB, ccitt.Group4, width, height, &options), bits)
	return bits[:n]
}
