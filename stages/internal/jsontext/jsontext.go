// Package jsontext appends the pieces of JSON that the output formats share with the records of a batch.
package jsontext

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
)

// plainInJSON has a 1 for each byte that stands for itself in a string, and is a whole character.
const plainInJSON = "" +
	"00000000000000000000000000000000" + "11011111111111111111111111111111" +
	"11111111111111111111111111110111" + "11111111111111111111111111111110" +
	"00000000000000000000000000000000" + "00000000000000000000000000000000" +
	"00000000000000000000000000000000" + "00000000000000000000000000000000"

// AppendString appends any bytes as a string of the JSON formats: valid UTF-8, with nothing that a
// terminal would obey or a reader of lines would split at.
func AppendString(dst []byte, s string) []byte {
	dst, _ = AppendStringNoting(dst, s)
	return dst
}

// AppendStringNoting is like [AppendString], and notes whether the bytes were all ASCII.
func AppendStringNoting(dst []byte, s string) (_ []byte, ascii bool) {
	dst, ascii = append(dst, '"'), true
	done := 0
	for i := 0; i < len(s); {
		if plainInJSON[s[i]] == '1' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		ascii = ascii && r < utf8.RuneSelf
		if size == 1 || isObeyed(r) {
			dst, done = appendEscape(append(dst, s[done:i]...), r), i+size
		}
		i += size
	}
	return append(append(dst, s[done:]...), '"'), ascii
}

// isObeyed reports whether r is a control, a separator of lines or paragraphs, or a change of direction.
func isObeyed(r rune) bool {
	const lastBidiControl = '\u2069' // spares CJK text the search
	return unicode.IsControl(r) || r <= lastBidiControl && (r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r))
}

func appendEscape(dst []byte, r rune) []byte {
	switch r {
	case '"', '\\':
		return append(dst, '\\', byte(r))
	case '\n':
		return append(dst, `\n`...)
	case '\t':
		return append(dst, `\t`...)
	}
	return append(dst, '\\', 'u', hexDigits[r>>12&15], hexDigits[r>>8&15], hexDigits[r>>4&15], hexDigits[r&15])
}

const hexDigits = "0123456789ABCDEF"

// AppendOptional appends a member unless its value is empty.
func AppendOptional(dst []byte, opening, value string) []byte {
	if value == "" {
		return dst
	}
	return AppendString(append(dst, opening...), value)
}

// AppendMetadata appends the "metadata" object of the JSON format.
func AppendMetadata(dst []byte, m pdfobj.Metadata) []byte {
	dst = strconv.AppendBool(append(dst, `{"tagged":`...), m.Tagged)
	for _, member := range [...][2]string{
		{"title", m.Title}, {"author", m.Author}, {"subject", m.Subject}, {"keywords", m.Keywords},
		{"creator", m.Creator}, {"producer", m.Producer}, {"created", m.Created}, {"modified", m.Modified},
		{"language", m.Language}, {"version", m.Version}, {"encryption", m.Encryption},
	} {
		dst = AppendOptional(dst, `,"`+member[0]+`":`, member[1])
	}
	return append(dst, '}')
}
