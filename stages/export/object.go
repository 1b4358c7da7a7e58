package export

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
)

// AppendObject appends a value in PDF syntax, a dictionary with an entry a line. Strings are decrypted,
// and text that has to be written in hexadecimal is repeated in a comment. The result is safe to show on
// a terminal. The error is a [pdfobj.Diagnostic] about what is nested too deep to write.
func AppendObject(dst []byte, v pdfobj.Value) (_ []byte, err error) {
	if v.Kind() != pdfobj.Dict && v.Kind() != pdfobj.Stream {
		return appendLine(dst, v)
	}
	dst = append(dst, "<<\n"...)
	for key, value := range v.RawEntries() {
		var tooDeep error
		dst, tooDeep = appendLine(append(pdfobj.AppendName(append(dst, "  "...), key), ' '), value)
		err = cmp.Or(err, tooDeep)
	}
	return append(dst, ">>\n"...), err
}

func appendLine(dst []byte, v pdfobj.Value) ([]byte, error) {
	dst, err := v.AppendSyntax(dst, nil)
	if text, ok := asText(v); ok && v.Kind() == pdfobj.String && dst[len(dst)-1] == '>' {
		dst = AppendReadable(append(dst, " % "...), []byte(strings.Join(strings.Fields(text), " ")))
	}
	return append(dst, '\n'), err
}

// asText returns a string's text, unless it seems to be data.
func asText(v pdfobj.Value) (string, bool) {
	data := v.Bytes()
	for _, mark := range [...]string{"\xfe\xff", "\xff\xfe", "\xef\xbb\xbf"} {
		if bytes.HasPrefix(data, []byte(mark)) {
			return pdfobj.DecodeText(data), true
		}
	}
	unusual := 0
	for _, c := range data {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' {
			return "", false
		}
		if c > '~' {
			unusual++
		}
	}
	const lettersPerAccent = 3 // half the bytes of random data are past ASCII
	return pdfobj.DecodeText(data), unusual*lettersPerAccent <= len(data)
}

// AppendReadable appends a stream's data in a form that is safe to show on a terminal. Line ends become
// line feeds, and each byte that is not part of printable UTF-8 is written as in a PDF string: \033.
func AppendReadable(dst, data []byte) []byte {
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		switch {
		case bytes.HasPrefix(data, []byte("\r\n")):
		case r == '\r':
			dst = append(dst, '\n')
		case r == '\n', r == '\t', unicode.IsGraphic(r) && r != utf8.RuneError:
			dst = append(dst, data[:size]...)
		default:
			for _, c := range data[:size] {
				dst = append(dst, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
			}
		}
		data = data[size:]
	}
	return dst
}

// maxJSONDepth is what readers of JSON commonly accept.
const maxJSONDepth = 200

// JSONValue returns a value for package json to encode. Names are "/Name", references "12 0 R", and
// strings "u:text" or, if they seem to be data, "b:" and hexadecimal digits. Of a stream it gives the dictionary.
func JSONValue(v pdfobj.Value) any { return jsonValue(v, 0) }

func jsonValue(v pdfobj.Value, depth int) any {
	switch kind := v.Kind(); {
	case kind == pdfobj.Null, depth > maxJSONDepth:
		return nil
	case kind == pdfobj.Bool:
		return v.Bool()
	case kind == pdfobj.Integer, kind == pdfobj.Real:
		return v.Float()
	case kind == pdfobj.String:
		if text, ok := asText(v); ok {
			return "u:" + text
		}
		return fmt.Sprintf("b:%x", v.Bytes())
	case kind == pdfobj.Name, kind == pdfobj.Reference:
		syntax, _ := v.AppendSyntax(nil, nil) // nothing is nested
		return string(syntax)
	case kind == pdfobj.Array:
		items := []any{}
		for item := range v.RawItems() {
			items = append(items, jsonValue(item, depth+1))
		}
		return items
	}
	entries := map[string]any{}
	for key, value := range v.RawEntries() {
		entries[string(pdfobj.AppendName(nil, key))] = jsonValue(value, depth+1)
	}
	return entries
}
