package pdfobj

import (
	"bytes"
	"compress/lzw"
	"encoding/ascii85"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dsnet/compress/brotli"
	tifflzw "golang.org/x/image/tiff/lzw"
)

// A filter is one step of a stream's encoding (ISO 32000-2 §7.4).
type filter struct{ name, params Value }

// maxFilters is far more than any writer chains. Each may cost a whole Limits.DecodedBytes.
const maxFilters = 8

// A filterList has room to show that a stream has too many.
type filterList [maxFilters + 1]filter

// read pairs the raw values of /Filter and /DecodeParms, and returns how many filters there are.
func (l *filterList) read(names, params Value) (n int) {
	names, params = names.Resolve(), params.Resolve()
	if names.kind == Array {
		n = min(names.Len(), len(l))
	} else if names.kind != Null || names.Err() != nil {
		n = 1
	}
	for i := range n {
		l[i] = filter{names, params}
		if names.kind == Array {
			l[i].name = names.Index(i)
		}
		if params.kind == Array {
			l[i].params = params.Index(i)
		}
	}
	return n
}

func (f filter) codec() string {
	switch string(f.name.nameBytes()) {
	case "DCTDecode", "DCT":
		return "DCTDecode"
	case "CCITTFaxDecode", "CCF":
		return "CCITTFaxDecode"
	case "JPXDecode":
		return "JPXDecode"
	case "JBIG2Decode":
		return "JBIG2Decode"
	}
	return ""
}

// unfilter appends src as decoded by each filter in turn, up to an image codec. After a failure it
// goes on with what it has, and returns the first error.
func (d *Document) unfilter(dst, src []byte, filters []filter) (_ []byte, codec Codec, err error) {
	if len(filters) > maxFilters {
		return dst, codec, overLimit("a stream has more than %d filters", maxFilters)
	}
	if i := slices.IndexFunc(filters, func(f filter) bool { return f.codec() != "" }); i >= 0 {
		filters, codec = filters[:i], Codec{filters[i].codec(), filters[i].params}
	}
	if len(filters) == 0 {
		return append(dst, src...), codec, nil
	}
	last := len(filters) - 1
	if last > 0 {
		buffer := buffers.Get().(*[]byte)
		defer releaseBuffer(buffer)
		*buffer, _, err = d.unfilter((*buffer)[:0], src, filters[:last])
		src = *buffer
	}
	out, lastErr := d.apply(filters[last], dst, src)
	if limit := d.Limits().DecodedBytes; len(out)-len(dst) > limit {
		return dst, codec, overLimit("a stream decodes to more than the limit of %d bytes", limit)
	}
	return out, codec, worseError(err, lastErr)
}

// apply runs one filter. It stops soon after the output has passed the limit.
func (d *Document) apply(f filter, dst, src []byte) (out []byte, err error) {
	end := len(dst) + d.Limits().DecodedBytes
	switch string(f.name.nameBytes()) {
	case "FlateDecode", "Fl":
		out, err = d.appendFlate(dst, src, end)
	case "LZWDecode", "LZW":
		out, err = appendLZW(dst, src, end, f.params.Get("EarlyChange"))
	case "BrotliDecode":
		out, err = appendBrotli(dst, src, end)
	case "ASCII85Decode", "A85":
		return appendASCII85(dst, src, end)
	case "ASCIIHexDecode", "AHx":
		return appendHex(dst, src[:scanHex(src, 0)]), nil
	case "RunLengthDecode", "RL":
		return appendRunLength(dst, src, end)
	case "Crypt", "": // the first is done before any filter, and the second is null
		return append(dst, src...), f.name.Err()
	default:
		return dst, unsupportedFilter(f.name.Name())
	}
	if f.params.kind == Dict && len(out) <= end {
		n, predictorErr := unpredict(out[len(dst):], f.params)
		out, err = out[:len(dst)+n], worseError(err, predictorErr)
	}
	return out, err
}

func unsupportedFilter(name string) Diagnostic {
	return Diagnostic{Severity: Lost, Cause: Unsupported, Message: fmt.Sprintf("the filter %.40q is not supported here", name)}
}

// appendAll reads r, which decodes input, straight into dst, until r ends or dst is longer than end.
// It sizes dst by how the input has expanded so far: doubling would copy a large stream twice over.
// Each step of growth is bounded, since the start of a stream may compress far better than the rest.
func appendAll(dst []byte, r io.Reader, input *bytes.Reader, end int) ([]byte, error) {
	const usualRatio, longestGuess, greatestLeap, margin = 6, 256 << 10, 16, 1.6
	const readAhead = 32 << 10 // what a decoder may hold back
	for start := len(dst); len(dst) <= end; {
		if len(dst) == cap(dst) {
			more := min(usualRatio*input.Len(), longestGuess)
			if read := input.Size() - int64(input.Len()); read > 0 {
				made := len(dst) - start
				ahead := min(made, readAhead)
				left := float64(made+ahead) * float64(input.Len()) / float64(read)
				more = ahead + int(min(margin*left, float64(max(greatestLeap*made, usualRatio*input.Len()))))
			}
			dst = append(make([]byte, 0, min(len(dst)+max(more, len(dst)/2)+bytes.MinRead, end+1)), dst...)
		}
		n, err := r.Read(dst[len(dst):cap(dst)])
		if dst = dst[:len(dst)+n]; errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return dst, err
		}
	}
	return dst, nil
}

func appendLZW(dst, src []byte, end int, earlyChange Value) ([]byte, error) {
	const literalBits = 8
	input := bytes.NewReader(src)
	var r io.Reader
	if earlyChange.kind == Integer && earlyChange.Int() == 0 {
		r = lzw.NewReader(input, lzw.MSB, literalBits)
	} else {
		r = tifflzw.NewReader(input, tifflzw.MSB, literalBits)
	}
	dst, err := appendAll(dst, r, input, end)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) { // writers often leave out the end code
		return dst, lost(0, "a stream's LZW data is corrupt")
	}
	return dst, nil
}

// appendBrotli decodes RFC 7932 data. The library is one that does not bring net/http, and its start-up, with it.
func appendBrotli(dst, src []byte, end int) ([]byte, error) {
	const largeWindow = 0x11 // the first byte, in RFC 9841's extension
	if len(src) == 0 {
		return dst, nil
	}
	if src[0] == largeWindow {
		return dst, Diagnostic{Severity: Lost, Cause: Unsupported, Message: "Brotli data with a large window is not supported"}
	}
	input := bytes.NewReader(src)
	r, err := brotli.NewReader(input, nil)
	if err == nil {
		dst, err = appendAll(dst, r, input, end)
	}
	if err != nil {
		return dst, lost(0, "a stream's Brotli data is corrupt or cut short")
	}
	return dst, nil
}

func appendASCII85(dst, src []byte, end int) ([]byte, error) {
	src = bytes.TrimPrefix(bytes.TrimSpace(src), []byte("<~"))
	src, _, _ = bytes.Cut(src, []byte("~"))
	input := bytes.NewReader(src)
	dst, err := appendAll(dst, ascii85.NewDecoder(input), input, end)
	if err != nil {
		return dst, lost(0, "a stream's ASCII85 data is corrupt")
	}
	return dst, nil
}

func appendRunLength(dst, src []byte, end int) ([]byte, error) {
	const endOfData = 128
	for len(src) > 1 && src[0] != endOfData && len(dst) <= end {
		n := int(src[0])
		switch {
		case n > endOfData:
			for range 257 - n {
				dst = append(dst, src[1])
			}
			src = src[2:]
		case n+2 > len(src):
			return append(dst, src[1:]...), lost(0, "a stream's run-length data is cut short")
		default:
			dst, src = append(dst, src[1:n+2]...), src[n+2:]
		}
	}
	return dst, nil
}
