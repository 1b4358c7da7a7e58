package pdfobj

import (
	"bytes"
	"errors"
	"sync"
)

// streamStart returns where in v.data a stream's data begins, or 0 if v is no stream.
func (v Value) streamStart() int {
	if v.kind != Dict || v.flags&indirect == 0 {
		return 0
	}
	i := skipSpace(v.data, v.size())
	if !hasPrefixAt(v.data, i, "stream") {
		return 0
	}
	i += len("stream")
	blank := i
	for byteAt(v.data, blank) == ' ' {
		blank++
	}
	if end := skipEOL(v.data, blank); end > blank {
		return end
	}
	return i
}

// confirmsLength reports whether a stream's data ends after length bytes.
func confirmsLength(data []byte, length Value) bool {
	const maxPadding = 32
	n := length.Int()
	if length.kind != Integer || n < 0 || n > len(data) {
		return false
	}
	rest := data[n:min(len(data), n+maxPadding)]
	i := skipSpace(rest, 0)
	return hasPrefixAt(rest, i, "endstream") || hasPrefixAt(rest, i, "endobj")
}

// storedData returns a stream's bytes as they are in the file, and whether their end was found.
func (v Value) storedData(start int, length Value) (data []byte, whole bool) {
	data = v.data[start:]
	if confirmsLength(data, length) {
		return data[:length.Int()], true
	}
	next := v.doc.nextDictionary(data)
	end := endKeyword(data[:next])
	if end == len(data) {
		return data, false
	}
	if v.flags&shallow == 0 { // else the length may be sound, but out of reach
		v.doc.note(repaired("a stream's /Length is wrong"))
	}
	return bytes.TrimSuffix(bytes.TrimSuffix(data[:end], []byte("\n")), []byte("\r")), true
}

// nextDictionary returns the offset of the first indirect dictionary or stream, or else len(data). A stream
// that is never closed ends there, so that it neither takes in the others nor makes their reading quadratic.
func (d *Document) nextDictionary(data []byte) int {
	for i := 0; ; {
		offset, ok := d.nextHeader(data, i)
		if !ok {
			return len(data)
		}
		h, _ := readHeader(data, offset)
		quoted := offset > 0 && data[offset-1] == '(' // as on a page that explains the format
		if i = h.body; !quoted && hasPrefixAt(data, skipSpace(data, i), "<<") {
			return offset
		}
	}
}

// endKeyword returns the offset of the first endstream or endobj, or else len(data).
func endKeyword(data []byte) int {
	for i := 0; ; i += len("end") {
		n := bytes.Index(data[i:], []byte("end"))
		if n < 0 {
			return len(data)
		}
		if i += n; hasPrefixAt(data, i, "endstream") || hasPrefixAt(data, i, "endobj") {
			return i
		}
	}
}

// A Codec is an image compression that the package leaves to its caller.
type Codec struct {
	Name   string // DCTDecode, JPXDecode, CCITTFaxDecode or JBIG2Decode; empty for none
	Params Value  // its /DecodeParms
}

// AppendDecoded appends a stream's data, decrypted and unfiltered. If part of it cannot be had, it
// appends what it could decode, and the error is a [Diagnostic].
func (v Value) AppendDecoded(dst []byte) ([]byte, error) {
	dst, _, err := v.AppendChecked(dst)
	return dst, err
}

// AppendChecked is like AppendDecoded, and also reports whether the data fails its checksum. That alone
// is no error, since some writers get it wrong: only a caller that knows what the data should be can tell.
func (v Value) AppendChecked(dst []byte) (out []byte, suspect bool, err error) {
	out, codec, err := v.appendStream(dst, true)
	if codec.Name != "" {
		return out[:len(dst)], false, v.withObject(unsupportedFilter(codec.Name))
	}
	return out, errors.Is(err, errChecksum), v.withObject(withoutChecksum(err))
}

// AppendImage is like AppendDecoded, but stops at an image codec, which it returns.
func (v Value) AppendImage(dst []byte) ([]byte, Codec, error) {
	dst, codec, err := v.appendStream(dst, true)
	return dst, codec, v.withObject(withoutChecksum(err))
}

// AppendRaw appends a stream's data, decrypted but still filtered.
func (v Value) AppendRaw(dst []byte) ([]byte, error) {
	dst, _, err := v.appendStream(dst, false)
	return dst, v.withObject(err)
}

// AppendInlineImage is like AppendImage for the data of an inline image, whose dictionary v is.
func (v Value) AppendInlineImage(dst, data []byte) ([]byte, Codec, error) {
	either := func(short, long string) Value {
		if value := v.Get(short); !value.IsNull() {
			return value
		}
		return v.Get(long)
	}
	var list filterList
	n := list.read(either("F", "Filter"), either("DP", "DecodeParms"))
	dst, codec, err := v.doc.unfilter(dst, data, list[:n])
	return dst, codec, withoutChecksum(err)
}

func (v Value) appendStream(dst []byte, unfilter bool) ([]byte, Codec, error) {
	start := v.streamStart()
	if start == 0 {
		if err := v.Err(); err != nil {
			return dst, Codec{}, err
		}
		return dst, Codec{}, lost(0, "a stream was expected")
	}
	var length, names, params, kind, file Value
	for key, value := range v.eachEntry {
		switch string(key) {
		case "Length":
			length = value.Resolve()
		case "Filter":
			names = value
		case "DecodeParms", "DP":
			params = value
		case "Type":
			kind = value
		case "F":
			file = value
		}
	}
	var list filterList
	filters := list[:list.read(names, params)]
	data, whole := v.storedData(start, length)
	if len(data) == 0 && !file.Resolve().IsNull() { // as in viewers, data that is here takes precedence
		return dst, Codec{}, Diagnostic{Severity: Lost, Cause: Unsupported, Message: "a stream's data is in another file, which is not read"}
	}
	if v.flags&encrypted != 0 {
		buffer := buffers.Get().(*[]byte)
		defer releaseBuffer(buffer)
		*buffer = v.doc.decrypt((*buffer)[:0], data, v.doc.crypt.forStream(kind, filters, v.flags&embedded != 0), int(v.owner))
		data = *buffer
	}
	if !unfilter {
		filters = nil
	}
	dst, codec, err := v.doc.unfilter(dst, data, filters)
	if !whole && (withoutChecksum(err) != nil || len(data) < length.Int() || length.IsNull()) {
		err = lost(0, "the file ends within a stream")
	}
	return dst, codec, err
}

// withObject names v in an error. A stream that was read while the document closed fails in any case.
func (v Value) withObject(err error) error {
	if closed := v.doc.Err(); closed != nil {
		return closed
	}
	if err == nil {
		return nil
	}
	diagnostic := AsDiagnostic(err)
	diagnostic.Object = v.Object()
	return diagnostic
}

// buffers holds scratch space for the steps between a stream's bytes and its data.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

func releaseBuffer(buffer *[]byte) {
	const maxKept = 4 << 20
	if cap(*buffer) <= maxKept {
		buffers.Put(buffer)
	}
}
