// Package raster turns a PDF's images into PNG files (ISO 32000-2 §8.9).
//
// An image is only as large as the data that the file really has for it: no stated size is allocated.
package raster

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"slices"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/function"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/raster/internal/fax"
)

// A Source is an image with every filter undone but its codec.
type Source struct {
	Dict       pdfobj.Value
	ColorSpace pdfobj.Value
	Codec      pdfobj.Codec
	Data       []byte
	// Damage is why Data, or the PNG made of it, is not the whole image.
	Damage error
	// Work counts the bytes that have been decoded and painted for the image.
	Work int64

	inline bool
	limit  int // on decoded bytes
}

// Read unfilters an image.
func Read(in interpreter.Image, limits pdfobj.Limits) *Source {
	s := &Source{Dict: in.Dict, ColorSpace: in.ColorSpace, inline: in.Data != nil, limit: limits.DecodedBytes}
	if s.inline {
		s.Data, s.Codec, s.Damage = in.Dict.AppendInlineImage(nil, in.Data)
	} else {
		s.ColorSpace = in.Dict.Get("ColorSpace")
		s.Data, s.Codec, s.Damage = in.Dict.AppendImage(nil)
	}
	s.Work = int64(len(s.Data))
	return s
}

// get reads an entry that an inline image may abbreviate.
func (s *Source) get(key, short string) pdfobj.Value {
	if v := s.Dict.Get(short); s.inline && !v.IsNull() {
		return v
	}
	return s.Dict.Get(key)
}

// Mask returns the image that says where s is transparent, or null.
func (s *Source) Mask() pdfobj.Value {
	for _, key := range [...]string{"SMask", "Mask"} {
		if mask := s.Dict.Get(key); mask.Kind() == pdfobj.Stream {
			return mask
		}
	}
	return pdfobj.Value{}
}

// ReadMask unfilters the mask, or returns nil if there is none.
func (s *Source) ReadMask(limits pdfobj.Limits) *Source {
	if stream := s.Mask(); !stream.IsNull() {
		return Read(interpreter.Image{Dict: stream}, limits)
	}
	return nil
}

// JPEGSuffices reports whether a JPEG, opened alone, looks as it does on the page.
func (s *Source) JPEGSuffices() bool {
	if !s.Mask().IsNull() || s.Dict.Get("Mask").Kind() == pdfobj.Array {
		return false
	}
	space := parseSpace(s.ColorSpace, 0)
	if space == nil {
		return true
	}
	alone := space.ranges
	if space.components == 4 {
		alone = slices.Repeat([]float64{1, 0}, 4) // programs take the inks of a JPEG to be inverted
	}
	return space.device && slices.Equal(alone, function.Numbers(s.get("Decode", "D"), space.ranges...))
}

// Samples are an image's pixels, packed as the PDF has them.
type Samples struct {
	source        *Source
	width, height int
	rows          int // that the data has; fewer than height if it is cut short
	bits, stride  int
	data          []byte
	space         *space
	decode        []float64 // what each component's lowest and highest sample stand for
}

func problem(cause pdfobj.Cause, format string, args ...any) error {
	return pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: cause, Message: fmt.Sprintf(format, args...)}
}

// maxSide is the widest or tallest that an image may say it is.
const maxSide = 1 << 24

// Samples undoes the codec. The error is a [pdfobj.Diagnostic].
func (s *Source) Samples() (*Samples, error) {
	p := &Samples{
		source: s, data: s.Data, space: parseSpace(s.ColorSpace, 0),
		width: s.get("Width", "W").Int(), height: s.get("Height", "H").Int(), bits: s.get("BitsPerComponent", "BPC").Int(),
	}
	if s.get("ImageMask", "IM").Bool() || s.Codec.Name == "CCITTFaxDecode" && s.ColorSpace.IsNull() {
		p.space, p.bits = deviceSpace(1), 1
	}
	switch {
	case min(p.width, p.height) < 1 || max(p.width, p.height) > maxSide:
		return nil, problem(pdfobj.Damaged, "an image has no usable size")
	case s.Codec.Name == "JPXDecode", s.Codec.Name == "JBIG2Decode":
		return nil, problem(pdfobj.Unsupported, "an image is compressed with %s", s.Codec.Name)
	case p.space == nil:
		return nil, problem(pdfobj.Damaged, "an image has no usable colour space")
	}
	if err := p.decompress(); err != nil {
		return nil, err
	}
	if s.Codec.Name != "" {
		s.Work += int64(len(p.data))
	}
	if !slices.Contains([]int{1, 2, 4, 8, 16}, p.bits) {
		return nil, problem(pdfobj.Damaged, "an image has no usable number of bits")
	}
	p.stride = cmp.Or(p.stride, int((int64(p.width)*int64(p.space.components*p.bits)+7)/8))
	if p.rows = min(p.height, len(p.data)/p.stride); p.rows == 0 {
		return nil, cmp.Or(s.Damage, problem(pdfobj.Damaged, "an image has no whole row of data"))
	}
	if p.rows < p.height && s.Damage == nil {
		s.Damage = problem(pdfobj.Damaged, "an image's data ends before its last row")
	}
	if p.decode = function.Numbers(s.get("Decode", "D")); len(p.decode) < len(p.space.ranges) {
		if p.decode = p.space.ranges; p.space.indexed {
			p.decode = []float64{0, float64(p.highest())}
		}
	}
	return p, nil
}

func (p *Samples) highest() uint32 { return 1<<p.bits - 1 }

func (p *Samples) decompress() error {
	switch p.source.Codec.Name {
	case "CCITTFaxDecode":
		return p.readFax()
	case "DCTDecode":
		return p.readJPEG()
	}
	return nil
}

func (p *Samples) overLimit() error {
	return problem(pdfobj.OverLimit, "an image is larger than the limit of %d bytes", p.source.limit)
}

func (p *Samples) readFax() error {
	const defaultColumns = 1728
	v := p.source.Codec.Params
	params := fax.Params{
		K: v.Get("K").Int(), Columns: cmp.Or(v.Get("Columns").Int(), defaultColumns), Rows: p.height,
		ByteAligned: v.Get("EncodedByteAlign").Bool(), BlackIs1: v.Get("BlackIs1").Bool(),
	}
	if params.Columns < 1 || params.Columns > maxSide || p.space.components != 1 {
		return problem(pdfobj.Damaged, "an image's fax parameters are wrong")
	}
	p.width, p.bits, p.stride = min(p.width, params.Columns), 1, (params.Columns+7)/8
	if p.height > p.source.limit/p.stride {
		return p.overLimit()
	}
	var damaged bool
	if p.data, damaged = fax.Decode(p.data, params); damaged {
		p.source.Damage = problem(pdfobj.Damaged, "some of an image's rows are corrupt")
	}
	return nil
}

func (p *Samples) readJPEG() error {
	const maxPixelsPerByte = 8 * 64 // a block takes a bit at least
	failed := func(err error) error {
		return problem(pdfobj.Unsupported, "an image's JPEG data cannot be decoded (%v)", err)
	}
	config, err := jpeg.DecodeConfig(bytes.NewReader(p.data))
	if err != nil {
		return failed(err)
	}
	switch pixels := int64(config.Width) * int64(config.Height); {
	case pixels == 0 || pixels > maxPixelsPerByte*int64(len(p.data)):
		return problem(pdfobj.Damaged, "an image's JPEG data does not fill its size")
	case pixels*int64(p.space.components) > int64(p.source.limit):
		return p.overLimit()
	}
	decoded, err := jpeg.Decode(bytes.NewReader(p.data))
	if err != nil {
		return failed(err)
	}
	p.width, p.height, p.bits, p.data = config.Width, config.Height, 8, interleave(decoded)
	if components := len(p.data) / p.width / p.height; components != p.space.components {
		p.space = deviceSpace(components)
	}
	return nil
}

// interleave returns the samples of a JPEG as the DCTDecode filter gives them.
func interleave(decoded image.Image) (data []byte) {
	size := decoded.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			switch m := decoded.(type) {
			case *image.Gray:
				data = append(data, m.GrayAt(x, y).Y)
			case *image.YCbCr:
				c := m.YCbCrAt(x, y)
				r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
				data = append(data, r, g, b)
			case *image.RGBA:
				data = append(data, m.Pix[m.PixOffset(x, y):][:3]...)
			case *image.CMYK:
				c := m.CMYKAt(x, y)
				data = append(data, ^c.C, ^c.M, ^c.Y, ^c.K) // package jpeg inverts them; a PDF leaves that to /Decode
			}
		}
	}
	return data
}
