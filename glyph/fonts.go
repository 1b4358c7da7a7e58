package glyph

import (
	"slices"
	"sync"

	"github.com/pdflow/pdflow/glyph/internal/cmap"
	"github.com/pdflow/pdflow/glyph/internal/program"
	"github.com/pdflow/pdflow/glyph/internal/span"
	"github.com/pdflow/pdflow/pdfobj"
)

//go:generate go run ./internal/gen
//go:generate go run ./internal/genshapes

// Fonts builds each font of one document once, and likewise the parts that fonts may share.
// It is safe for concurrent use.
type Fonts struct {
	fonts    pdfobj.Cache[pdfobj.ID, *Font]
	cmaps    pdfobj.Cache[cmapKey, loadedCMap]
	widths   pdfobj.Cache[widthsKey, span.Map]
	glyphs   pdfobj.Cache[pdfobj.ID, []byte] // CIDToGIDMap streams
	programs pdfobj.Cache[pdfobj.ID, *program.Program]
	outlines pdfobj.Cache[pdfobj.ID, *program.Outlines]
	shapes   shapeCache
}

// NewFonts returns an empty set of fonts.
func NewFonts() *Fonts { return new(Fonts) }

// LimitGrowth sets the [pdfobj.Cache.Growth] of the caches. It must be called before any font is loaded.
func (fs *Fonts) LimitGrowth(bytes int) {
	fs.fonts.Growth, fs.cmaps.Growth, fs.widths.Growth = bytes, bytes, bytes
	fs.glyphs.Growth, fs.programs.Growth, fs.outlines.Growth = bytes, bytes, bytes
}

// CacheStats counts the calls of Load that found their font, and those that built it.
func (fs *Fonts) CacheStats() (hits, misses int) { return fs.fonts.Stats() }

// Load returns the font of a font dictionary. For one that is missing or broken it returns a
// stand-in, whose Diagnostics say so.
func (fs *Fonts) Load(dict pdfobj.Value) *Font {
	return fs.fonts.Get(dict.ID(), func() (*Font, int) {
		const simpleSize, compositeSize = 5 << 10, 64 << 10 // with the tables that text will fill
		f, d := &Font{Object: dict.Object(), EmScale: 1}, readFontDict(dict)
		f.decoder.font, f.decoder.shapeCache, f.decoder.toUnicode = f, &fs.shapes, fs.toUnicode(f, &d)
		if d.subtype.Is("Type0") || !d.descendants.IsNull() {
			fs.loadComposite(f, &d)
			return f, compositeSize + f.decoder.toUnicode.Size() + f.encoding.Size()
		}
		fs.loadSimple(f, &d)
		return f, simpleSize + f.decoder.toUnicode.Size()
	})
}

// A fontDict is what is used of a font or CIDFont dictionary.
type fontDict struct {
	subtype, baseFont, descriptor, encoding, toUnicode, descendants pdfobj.Value
	firstChar, widths, matrix, box                                  pdfobj.Value
	systemInfo, cidToGID, w, dw, w2, dw2                            pdfobj.Value

	charProcs, resources pdfobj.Value // not resolved, as they are seldom needed
}

func readFontDict(dict pdfobj.Value) (d fontDict) {
	for key, value := range dict.RawEntries() {
		if field := d.field(key); field != nil {
			*field = value.Resolve()
		} else if string(key) == "CharProcs" {
			d.charProcs = value
		} else if string(key) == "Resources" {
			d.resources = value
		}
	}
	return d
}

func (d *fontDict) field(key []byte) *pdfobj.Value {
	switch string(key) {
	case "Subtype":
		return &d.subtype
	case "BaseFont":
		return &d.baseFont
	case "FontDescriptor":
		return &d.descriptor
	case "Encoding":
		return &d.encoding
	case "ToUnicode":
		return &d.toUnicode
	case "DescendantFonts":
		return &d.descendants
	case "FirstChar":
		return &d.firstChar
	case "Widths":
		return &d.widths
	case "FontMatrix":
		return &d.matrix
	case "FontBBox":
		return &d.box
	case "CIDSystemInfo":
		return &d.systemInfo
	case "CIDToGIDMap":
		return &d.cidToGID
	case "W":
		return &d.w
	case "DW":
		return &d.dw
	case "W2":
		return &d.w2
	case "DW2":
		return &d.dw2
	}
	return nil
}

func (f *Font) warn(cause pdfobj.Cause, message string) {
	f.Diagnostics = append(f.Diagnostics, pdfobj.Diagnostic{Severity: pdfobj.Warning, Cause: cause, Object: f.Object, Message: message})
}

// scratch holds buffers for the streams that are read once and dropped.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// withData calls use with as much of a stream's data as can be decoded.
func withData(stream pdfobj.Value, use func(data []byte)) (err error) {
	buffer := scratch.Get().(*[]byte)
	*buffer, err = stream.AppendDecoded((*buffer)[:0])
	use(*buffer)
	const maxKept = 1 << 20
	if cap(*buffer) <= maxKept {
		scratch.Put(buffer)
	}
	return err
}

type cmapKey struct {
	cmap      pdfobj.ID
	toUnicode bool
}

type loadedCMap struct {
	*cmap.CMap
	damaged bool // part of a stream is lost
	unknown bool // it is, or uses, a predefined CMap that does not exist
}

// cmap loads a CMap, given as a name or a stream, after those that it builds on.
func (fs *Fonts) cmap(v pdfobj.Value, toUnicode bool) loadedCMap {
	return fs.cmaps.Get(cmapKey{v.ID(), toUnicode}, func() (c loadedCMap, size int) {
		const maxChain = 8
		var chain []pdfobj.Value
		for ; !v.IsNull() && len(chain) < maxChain; v = v.Get("UseCMap") {
			chain = append(chain, v)
		}
		p := cmap.Parser{ToUnicode: toUnicode}
		for _, link := range slices.Backward(chain) {
			if name := link.Name(); name != "" {
				c.unknown = !p.Use(name)
			} else if withData(link, p.Parse) != nil {
				c.damaged = true
			}
		}
		c.CMap = p.CMap()
		if len(chain) > 0 && chain[0].Get("WMode").Int() == 1 {
			c.Vertical = true
		}
		return c, c.Size()
	})
}

var noCMap cmap.CMap

func (fs *Fonts) toUnicode(f *Font, d *fontDict) *cmap.CMap {
	if d.toUnicode.IsNull() {
		return &noCMap
	}
	// If one CMap serves as the encoding too, its CIDs are no characters.
	c := fs.cmap(d.toUnicode, d.toUnicode.ID() != d.encoding.ID())
	if c.damaged {
		f.warn(pdfobj.Damaged, "a font's map to Unicode is damaged")
	}
	return c.CMap
}

// lazyProgram returns a function that opens an embedded program when it is first called.
// A program that is absent or unreadable knows no glyph, which then counts as Unknown.
func (fs *Fonts) lazyProgram(reference pdfobj.Value) func() *program.Program {
	return sync.OnceValue(func() *program.Program {
		stream := reference.Resolve()
		return fs.programs.Get(stream.ID(), func() (p *program.Program, size int) {
			_ = withData(stream, func(data []byte) { p = program.Parse(data) })
			return p, p.Size()
		})
	})
}
