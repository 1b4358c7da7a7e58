package pdfobj

import (
	"bytes"
	"math"
)

// Kind is the type of a [Value].
type Kind uint8

// The kinds of ISO 32000-2 §7.3.
const (
	Null Kind = iota
	Bool
	Integer
	Real
	String
	Name
	Array
	Dict
	Stream
	Reference // only from GetRaw, RawEntries and RawItems
)

// A Value is a PDF object. It is only a view of the bytes where the object is written: nothing is
// parsed until asked for, and nothing is remembered. References are followed unasked, and an
// accessor of the wrong kind yields zero, so look-ups chain without checks. The zero Value is null.
//
// Values are safe for concurrent use. They, and the bytes they return, are read-only and valid
// until the document is closed.
type Value struct {
	doc   *Document // nil where references cannot be followed
	data  []byte    // from the value's first byte to the end of the file or object stream
	owner int32     // the indirect object that is or contains the value
	kind  Kind      // Integer stands for Real too, and Dict for Stream, until Kind looks closer
	flags valueFlags
	fault fault
}

type valueFlags uint8

const (
	indirect  valueFlags = 1 << iota // the value is the whole of its owner
	encrypted                        // strings and stream data need decrypting
	shallow                          // references do not lead into object streams
	embedded                         // the stream is an embedded file, whether or not its /Type says so
)

// A fault is the reason why a reference led to null.
type fault uint8

const (
	faultMissing fault = iota + 1
	faultLoop
	faultObjectStream
)

// An ID identifies a value within its document, whether the value is direct or indirect. It is
// comparable. Null has the zero ID, and the IDs of values from [ParseValue] mean nothing.
type ID struct{ owner, remaining int }

// ParseValue returns the direct object at the start of b. References in it lead to null.
func ParseValue(b []byte) Value { return Value{data: b}.at(skipSpace(b, 0)).Resolve() }

// Detached returns a value from [ParseValue] with bytes of its own, so that those it was parsed from
// may be reused. It returns a document's value as it is.
func (v Value) Detached() Value {
	if v.doc == nil {
		v.data = bytes.Clone(v.Raw())
	}
	return v
}

// at returns the value that begins at v.data[i], without following a reference.
func (v Value) at(i int) Value {
	data := v.data[i:]
	return Value{doc: v.doc, data: data, owner: v.owner, kind: kindOf(data), flags: v.flags &^ indirect}
}

func kindOf(data []byte) Kind {
	switch c := byteAt(data, 0); {
	case c == '/':
		return Name
	case classes[c]&numeric != 0:
		if referenceEnd(data, 0) > 0 {
			return Reference
		}
		return Integer
	case c == '[':
		return Array
	case c == '<' && byteAt(data, 1) == '<':
		return Dict
	case c == '<', c == '(':
		return String
	case hasPrefixAt(data, 0, "true"), hasPrefixAt(data, 0, "false"):
		return Bool
	}
	return Null
}

// referenceEnd returns the end of the "12 0 R" at i, or 0 if there is none.
func referenceEnd(data []byte, i int) int {
	for range 2 {
		start := i
		for uint(i) < uint(len(data)) && isDigit(data[i]) {
			i++
		}
		if i == start {
			return 0
		}
		for uint(i) < uint(len(data)) && isSpace(data[i]) {
			i++
		}
	}
	if byteAt(data, i) != 'R' {
		return 0
	}
	return i + 1
}

// skipValue passes over the value at i: at least one byte, if any is left.
func skipValue(data []byte, i int) int {
	switch c := byteAt(data, i); {
	case c == '[', c == '<' && byteAt(data, i+1) == '<':
		return skipNested(data, i)
	case c == '<':
		return min(scanHex(data, i)+1, len(data))
	case c == '(':
		end, _ := scanLiteral(data, i+1)
		return min(end+1, len(data))
	case isDigit(c):
		if end := referenceEnd(data, i); end > 0 {
			return end
		}
	}
	return min(skipRegular(data, i+1), len(data))
}

// size returns how many bytes the value takes up.
func (v Value) size() int { return skipValue(v.data, 0) }

// Resolve follows a [Reference], and returns any other value as it is.
func (v Value) Resolve() Value {
	if v.kind != Reference {
		return v
	}
	return v.doc.resolve(v.Object(), v.flags&shallow)
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	switch {
	case v.kind == Integer && bytes.IndexByte(v.data[:v.size()], '.') >= 0:
		return Real
	case v.streamStart() > 0:
		return Stream
	}
	return v.kind
}

// IsNull reports whether the value is null, absent or unreadable.
func (v Value) IsNull() bool { return v.kind == Null }

// Err returns a [Diagnostic] if the value is null because a reference led nowhere, and
// [ErrClosed] if its document is closed.
func (v Value) Err() error {
	switch v.fault {
	case faultMissing:
		return lost(int(v.owner), "the object is missing from the file")
	case faultLoop:
		return lost(int(v.owner), "references form a loop")
	case faultObjectStream:
		return lost(int(v.owner), "the object stream that holds the object cannot be read")
	}
	return v.doc.Err()
}

// Object returns the number of the indirect object that the value is or, for a [Reference], refers
// to. It is 0 for a direct object.
func (v Value) Object() int {
	switch {
	case v.kind == Reference:
		n, _ := scanUint(v.data, 0)
		return min(n, maxObject+1)
	case v.flags&indirect != 0:
		return int(v.owner)
	}
	return 0
}

// ID returns the value's identity, the key for caching what is built from it.
func (v Value) ID() ID {
	if v.kind == Null {
		return ID{}
	}
	return ID{int(v.owner), len(v.data)}
}

// Bool reports whether the value is true.
func (v Value) Bool() bool { return v.kind == Bool && v.data[0] == 't' }

// Float returns a number's value, which is always finite.
func (v Value) Float() float64 {
	if v.kind != Integer {
		return 0
	}
	l := Lexer{Data: v.data}
	l.Next()
	return l.Number
}

// Int returns a number's value, rounded toward zero. Huge numbers are clamped, to a size that
// leaves room for adding a few of them.
func (v Value) Int() int { return int(max(-maxInt, min(v.Float(), maxInt))) }

const maxInt = min(1<<53, math.MaxInt>>2)

// scanUint reads the digits at i, clamped as [Value.Int] does. Without any, end is i.
func scanUint(data []byte, i int) (value, end int) {
	n, end := scanDigits(data, i, 0)
	if end-i > maxDigits || n > maxInt {
		return maxInt, end
	}
	return int(n), end
}

// Name returns a name without its slash.
func (v Value) Name() string { return string(v.nameBytes()) }

// Is reports whether the value is the given name. It does not allocate.
func (v Value) Is(name string) bool { return v.kind == Name && string(v.nameBytes()) == name }

func (v Value) nameBytes() []byte {
	if v.kind != Name {
		return nil
	}
	name, _ := readName(v.data, 0)
	return name
}

// readName decodes the name whose slash is at i.
func readName(data []byte, i int) (name []byte, end int) {
	end, escaped := scanName(data, i+1)
	if name = data[i+1 : end : end]; escaped {
		name = appendName(nil, name)
	}
	return name, end
}

// Bytes returns a string's bytes, decrypted.
func (v Value) Bytes() []byte {
	if v.kind != String {
		return nil
	}
	l := Lexer{Data: v.data}
	l.Next()
	s := l.Bytes()
	if v.flags&encrypted != 0 {
		return v.doc.decrypt(nil, s, v.doc.crypt.strings, int(v.owner))
	}
	return s[:len(s):len(s)]
}

// Text returns a text string as valid UTF-8.
func (v Value) Text() string { return DecodeText(v.Bytes()) }
