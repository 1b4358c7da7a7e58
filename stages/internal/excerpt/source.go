package excerpt

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zlib"

	"github.com/pdflow/pdflow/pdfobj"
)

// A Source is the page that excerpts are taken from, with what is worked out once for them all: thousands of
// forms may share one dictionary of resources, or one large font. It is safe for concurrent use.
type Source struct {
	pdf   *pdfobj.Document
	page  *pdfobj.Page
	group pdfobj.Value

	layerStates func() *layerStates
	directories pdfobj.Cache[pdfobj.ID, directory]
	indexes     pdfobj.Cache[pdfobj.ID, index]
	streams     pdfobj.Cache[pdfobj.ID, packedStream]
	compressors sync.Pool
}

// NewSource returns the source for a page of pdf.
func NewSource(pdf *pdfobj.Document, page *pdfobj.Page) *Source {
	return &Source{
		pdf: pdf, page: page, group: page.Dict.GetRaw("Group"),
		layerStates: sync.OnceValue(func() *layerStates { return readLayerStates(pdf.Catalog().Get("OCProperties")) }),
	}
}

// MediaBox returns the page's media box, or US Letter.
func (p *Source) MediaBox() pdfobj.Rect {
	if box := p.page.MediaBox; box.X0 < box.X1 && box.Y0 < box.Y1 {
		return box
	}
	return pdfobj.Rect{X1: 612, Y1: 792}
}

var categories = [...]string{"ColorSpace", "ExtGState", "Font", "Pattern", "Properties", "Shading", "XObject"}

// A directory indexes a resource dictionary by category and name.
type directory [len(categories)]index

// An index holds the entries of a dictionary. References are not yet followed.
type index map[string]pdfobj.Value

// entrySize is about what a name in a map takes, in bytes.
const entrySize = 80

func (p *Source) directory(resources pdfobj.Value) directory {
	return p.directories.Get(resources.ID(), func() (d directory, size int) {
		for i, category := range categories {
			d[i] = p.index(resources.Get(category))
		}
		return d, 0 // the indexes count in their own cache
	})
}

func (p *Source) index(dict pdfobj.Value) index {
	return p.indexes.Get(dict.ID(), func() (index, int) {
		entries := index{}
		for name, value := range dict.RawEntries() {
			if _, repeated := entries[string(name)]; !repeated {
				entries[string(name)] = value
			}
		}
		return entries, entrySize * len(entries)
	})
}

// A packedStream is a stream's data as a copy has it.
type packedStream struct {
	data     []byte
	codec    pdfobj.Codec // the one filter that data has, unless it is as stored
	asStored bool
	content  names // nil unless the stream is content
	err      error
}

// pack compresses a stream anew, which leaves encryption and damage behind.
func (p *Source) pack(stream pdfobj.Value) packedStream {
	return p.streams.Get(stream.ID(), func() (s packedStream, size int) {
		s.data, s.codec, s.err = stream.AppendImage(nil)
		if s.err != nil && pdfobj.AsDiagnostic(s.err).Cause == pdfobj.OverLimit && stream.Get("Subtype").Is("Image") {
			s = stored(stream)
			return s, len(s.data)
		}
		if stream.Get("Subtype").Is("Form") || stream.Get("PatternType").Int() == 1 {
			s.content = names{}
			s.content.collect(s.data)
		}
		if s.codec.Name == "" {
			s.data, s.codec = p.compressed(s.data), pdfobj.Codec{Name: "FlateDecode"}
		}
		return s, len(s.data) + entrySize*len(s.content)
	})
}

// stored decrypts a stream, and leaves its filters.
func stored(stream pdfobj.Value) packedStream {
	data, err := stream.AppendRaw(nil)
	return packedStream{data: data, asStored: true, err: err}
}

func (p *Source) compressed(data []byte) []byte {
	compressor, reused := p.compressors.Get().(*zlib.Writer)
	if !reused {
		compressor = zlib.NewWriter(nil)
	}
	defer p.compressors.Put(compressor)
	var out bytes.Buffer
	compressor.Reset(&out)
	_, _ = compressor.Write(data) // a buffer takes everything
	_ = compressor.Close()
	return out.Bytes()
}
