package pdfobj

import "slices"

// hexDigits holds one more than the value of each hexadecimal digit, and 0 for other bytes.
var hexDigits = [256]uint8{
	'0': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10,
	'A': 11, 'B': 12, 'C': 13, 'D': 14, 'E': 15, 'F': 16,
	'a': 11, 'b': 12, 'c': 13, 'd': 14, 'e': 15, 'f': 16,
}

// appendHex decodes hexadecimal digits, ignoring other bytes. A last odd digit is followed by 0.
func appendHex(dst, src []byte) []byte {
	for i := 0; i < len(src); {
		high := hexDigits[src[i]]
		if i++; high == 0 {
			continue
		}
		var low uint8
		for ; low == 0 && i < len(src); i++ {
			low = hexDigits[src[i]]
		}
		dst = append(dst, (high-1)<<4|(max(low, 1)-1)) // a missing last digit is 0
	}
	return dst
}

// appendName decodes #xx (ISO 32000-2 §7.3.5). Any other # stands for itself, as in PDF 1.1.
func appendName(dst, src []byte) []byte {
	for i := 0; i < len(src); i++ {
		c := src[i]
		if high, low := hexDigits[byteAt(src, i+1)], hexDigits[byteAt(src, i+2)]; c == '#' && high != 0 && low != 0 {
			c = (high-1)<<4 | (low - 1)
			i += 2
		}
		dst = append(dst, c)
	}
	return dst
}

// appendLiteral decodes the escapes and line ends of a literal string (ISO 32000-2 §7.3.4.2).
func appendLiteral(dst, src []byte) []byte {
	dst = slices.Grow(dst, len(src))
	for i := 0; i < len(src); i++ {
		c := src[i]
		if c == '\r' {
			c, i = '\n', skipEOL(src, i)-1
		} else if c == '\\' {
			if i++; i == len(src) {
				break
			}
			switch c = src[i]; c {
			case 'n':
				c = '\n'
			case 'r':
				c = '\r'
			case 't':
				c = '\t'
			case 'b':
				c = '\b'
			case 'f':
				c = '\f'
			case '\r', '\n':
				i = skipEOL(src, i) - 1
				continue
			case '0', '1', '2', '3', '4', '5', '6', '7':
				c -= '0'
				for last := i + 2; i < last && byteAt(src, i+1)-'0' < 8; i++ {
					c = c<<3 | (src[i+1] - '0')
				}
			}
		}
		dst = append(dst, c)
	}
	return dst
}

// skipEOL passes over one CR, LF or CR LF.
func skipEOL(data []byte, i int) int {
	if byteAt(data, i) == '\r' {
		i++
	}
	if byteAt(data, i) == '\n' {
		i++
	}
	return i
}
