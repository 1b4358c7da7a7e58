package pdfobj

import (
	"fmt"
	"slices"
	"strconv"
)

// Raw returns the value as it is written; of a stream, the dictionary. Strings are not decrypted.
func (v Value) Raw() []byte { return slices.Clip(v.data[:v.size()]) }

// AppendSyntax appends the value in PDF syntax, as one line of printable ASCII. Strings are
// decrypted, references are not followed, and of a stream it appends the dictionary.
//
// If renumber is not nil, it gives the new number of each object referred to, or 0 to write null.
// Whatever is nested past [Limits].Nesting is written as null, and the error is a [Diagnostic].
func (v Value) AppendSyntax(dst []byte, renumber func(object int) int) ([]byte, error) {
	w := syntaxWriter{out: dst, renumber: renumber, limit: v.doc.Limits().Nesting}
	w.write(v, 0)
	return w.out, v.withObject(w.err)
}

type syntaxWriter struct {
	out      []byte
	renumber func(int) int
	limit    int
	err      error
}

func (w *syntaxWriter) write(v Value, depth int) {
	if depth > w.limit {
		v, w.err = Value{}, overLimit("an object is nested deeper than the limit of %d", w.limit)
	}
	switch v.kind {
	case Null:
		w.out = append(w.out, "null"...)
	case Bool:
		w.out = strconv.AppendBool(w.out, v.Bool())
	case Integer, Real:
		w.out = strconv.AppendFloat(w.out, v.Float(), 'f', -1, 64)
	case String:
		w.out = appendString(w.out, v.Bytes())
	case Name:
		w.out = AppendName(w.out, v.nameBytes())
	case Reference:
		w.writeReference(v)
	case Array:
		w.out = append(w.out, '[')
		separator := ""
		for item := range v.eachItem {
			w.out, separator = append(w.out, separator...), " "
			w.write(item, depth+1)
		}
		w.out = append(w.out, ']')
	case Dict, Stream:
		w.out = append(w.out, "<< "...)
		for key, value := range v.eachEntry {
			w.out = append(AppendName(w.out, key), ' ')
			w.write(value, depth+1)
			w.out = append(w.out, ' ')
		}
		w.out = append(w.out, ">>"...)
	}
}

func (w *syntaxWriter) writeReference(v Value) {
	num, end := scanUint(v.data, 0)
	generation, _ := scanUint(v.data, skipSpace(v.data, end))
	if w.renumber != nil {
		num, generation = w.renumber(v.Object()), 0
	}
	if num == 0 {
		w.out = append(w.out, "null"...)
		return
	}
	w.out = fmt.Appendf(w.out, "%d %d R", num, generation)
}

// AppendName appends a name in PDF syntax, with its slash.
func AppendName(dst, name []byte) []byte {
	dst = append(dst, '/')
	for _, c := range name {
		if isRegular(c) && isPrintable(c) && c != '#' {
			dst = append(dst, c)
		} else {
			dst = fmt.Appendf(dst, "#%02X", c)
		}
	}
	return dst
}

func isPrintable(c byte) bool { return ' ' <= c && c <= '~' }

func appendString(dst, s []byte) []byte {
	if slices.ContainsFunc(s, func(c byte) bool { return !isPrintable(c) }) {
		return fmt.Appendf(dst, "<%X>", s)
	}
	dst = append(dst, '(')
	for _, c := range s {
		if c == '(' || c == ')' || c == '\\' {
			dst = append(dst, '\\')
		}
		dst = append(dst, c)
	}
	return append(dst, ')')
}
