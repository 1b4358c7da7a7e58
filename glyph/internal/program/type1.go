package program

import (
	"bytes"
	"strconv"
)

// readType1 reads the encoding from the clear text at the start of a Type 1 program. It is either
// StandardEncoding or an array filled by lines such as "dup 65 /A put". Glyphs are numbered by code.
func (p *Program) readType1(data []byte) {
	data, _, _ = bytes.Cut(data, []byte("currentfile eexec"))
	_, data, found := bytes.Cut(data, []byte("/Encoding"))
	if !found {
		return
	}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("StandardEncoding")) {
		p.standard = true
		return
	}
	p.names = make([]string, len(p.byCode)+1)
	for entry := range bytes.SplitSeq(data, []byte("dup")) {
		digits, rest, _ := bytes.Cut(entry, []byte("/"))
		base := 10
		digits, octal := bytes.CutPrefix(bytes.TrimSpace(digits), []byte("8#"))
		if octal {
			base = 8
		}
		code, err := strconv.ParseUint(string(digits), base, 8)
		end := bytes.IndexAny(rest, " \t\r\n")
		if err != nil || end < 0 {
			continue
		}
		glyph := uint16(code)
		if glyph == 0 { // which is .notdef elsewhere
			glyph = uint16(len(p.byCode))
		}
		p.byCode[code], p.names[glyph] = glyph, string(rest[:end])
	}
}
