package render

import (
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"
)

func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		dst = append(dst, ',')
	}
	return dst
}

// appendOptional appends a member unless its value is empty, as do appendCount and appendFlag.
func appendOptional(dst []byte, opening, value string) []byte {
	if value == "" {
		return dst
	}
	return AppendJSONString(append(dst, opening...), value)
}

func appendCount(dst []byte, opening string, value int) []byte {
	if value == 0 {
		return dst
	}
	return appendInt(append(dst, opening...), value)
}

func appendFlag(dst []byte, member string, set bool) []byte {
	if set {
		dst = append(dst, member...)
	}
	return dst
}

// maxPoints is far off any page, and keeps hundredths of a point within an integer.
const maxPoints = 1e12

// appendPoints appends a length to a hundredth of a point, several times faster than strconv would.
func appendPoints(dst []byte, points float32) []byte {
	size := math.Abs(float64(points))
	if !(size < maxPoints) { // NaN too
		size = maxPoints
	}
	hundredths := int64(size*100 + 0.5)
	if points < 0 && hundredths > 0 {
		dst = append(dst, '-')
	}
	dst = strconv.AppendInt(dst, hundredths/100, 10)
	if fraction := byte(hundredths % 100); fraction > 0 {
		if dst = append(dst, '.', '0'+fraction/10); fraction%10 > 0 {
			dst = append(dst, '0'+fraction%10)
		}
	}
	return dst
}

// plainInJSON has a 1 for each byte that stands for itself in a string, and is a whole character.
const plainInJSON = "" +
	"00000000000000000000000000000000" + "11011111111111111111111111111111" +
	"11111111111111111111111111110111" + "11111111111111111111111111111110" +
	"00000000000000000000000000000000" + "00000000000000000000000000000000" +
	"00000000000000000000000000000000" + "00000000000000000000000000000000"

// AppendJSONString appends any bytes as a string of the JSON formats: valid UTF-8, with nothing that a
// terminal would obey or a reader of lines would split at.
func AppendJSONString(dst []byte, s string) []byte {
	dst, _ = appendStringNoting(dst, s)
	return dst
}

// appendStringNoting is like [AppendJSONString], and notes whether the bytes were all ASCII.
func appendStringNoting(dst []byte, s string) (_ []byte, ascii bool) {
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
