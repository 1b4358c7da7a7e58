package program

import "slices"

// The Top DICT operators that are read (Adobe Technical Note 5176, table 9).
const (
	opEscape      = 12
	opCharset     = 15
	opEncoding    = 16
	opCharStrings = 17
	opROS         = opEscape<<8 | 30 // marks a CID-keyed font
)

// Offsets below these stand for predefined charsets and encodings.
const firstCustomCharset, firstCustomEncoding = 3, 2

func (p *Program) readCFF(data []byte) {
	_, rest := readIndex(from(data, number(data, 2, 1))) // the font's name
	dicts, rest := readIndex(rest)
	strs, _ := readIndex(rest)
	if len(dicts) == 0 {
		return
	}
	top := readDict(dicts[0])
	ids := readCharset(data, top[opCharset], number(data, top[opCharStrings], 2))
	if _, cidKeyed := top[opROS]; cidKeyed {
		p.byCID = make(map[int]uint16, len(ids))
		for glyph, cid := range ids {
			p.byCID[cid] = uint16(glyph)
		}
		return
	}
	if expert := top[opCharset] > 0 && top[opCharset] < firstCustomCharset; expert {
		return
	}
	own := make([]string, len(strs))
	for i, s := range strs {
		own[i] = string(s)
	}
	p.names = make([]string, len(ids))
	for glyph, sid := range ids {
		if sid < len(standardStrings) {
			p.names[glyph] = standardStrings[sid]
		} else if sid -= len(standardStrings); sid < len(own) {
			p.names[glyph] = own[sid]
		}
	}
	p.standard = top[opEncoding] == 0
	if top[opEncoding] >= firstCustomEncoding {
		p.readEncoding(from(data, top[opEncoding]), ids)
	}
}

// readIndex returns the items of an INDEX, as far as they are sound, and what follows it.
func readIndex(b []byte) (items [][]byte, rest []byte) {
	count, size := number(b, 0, 2), number(b, 2, 1)
	if count == 0 || size > 4 {
		return nil, from(b, 2)
	}
	body := from(b, 2+(count+1)*size) // offsets count from the byte before the items
	start := 1
	for i := 1; i <= count; i++ {
		end := number(b, 3+i*size, size)
		if end < start || end > len(body) {
			return items, nil
		}
		items, start = append(items, body[start:end]), end
	}
	return items, body[start:]
}

// readDict returns the last integer operand of each operator.
func readDict(b []byte) map[int]int {
	dict, operand := map[int]int{}, 0
	for len(b) > 0 {
		size := 1
		switch b0 := int(b[0]); {
		case b0 == opEscape:
			dict[number(b, 0, 2)], size = operand, 2
		case b0 < 28:
			dict[b0] = operand
		case b0 == 28:
			operand, size = int(int16(number(b, 1, 2))), 3
		case b0 == 29:
			operand, size = int(int32(number(b, 1, 4))), 5
		case b0 == 30: // a real, which ends with the nibble 15
			for size < len(b) && b[size]&15 != 15 {
				size++
			}
			size++
		case b0 < 247:
			operand = b0 - 139
		case b0 < 251:
			operand, size = (b0-247)<<8+number(b, 1, 1)+108, 2
		default:
			operand, size = -(b0-251)<<8-number(b, 1, 1)-108, 2
		}
		b = from(b, size)
	}
	return dict
}

// readCharset returns the string id or CID of each glyph.
func readCharset(data []byte, offset, glyphs int) []int {
	ids := []int{0}
	if offset < firstCustomCharset {
		for len(ids) < glyphs {
			ids = append(ids, len(ids))
		}
		return ids
	}
	countSize := number(data, offset, 1) // the format is the number of bytes that count a range
	for b := from(data, offset+1); len(ids) < glyphs && len(b) >= 2 && countSize <= 2; b = from(b, 2+countSize) {
		for i := range min(1+number(b, 2, countSize), glyphs-len(ids)) {
			ids = append(ids, number(b, 0, 2)+i)
		}
	}
	return ids
}

func (p *Program) readEncoding(b []byte, ids []int) {
	const hasSupplement = 0x80
	format, count := number(b, 0, 1), number(b, 1, 1)
	countSize := format & 1 // as in a charset
	b, glyph := from(b, 2), uint16(1)
	for ; count > 0 && len(b) > 0; count, b = count-1, from(b, 1+countSize) {
		for i := range 1 + number(b, 1, countSize) {
			p.byCode[b[0]+byte(i)] = glyph
			glyph++
		}
	}
	if format&hasSupplement == 0 {
		return
	}
	for i := range number(b, 0, 1) {
		if found := slices.Index(ids, number(b, 2+3*i, 2)); found > 0 {
			p.byCode[number(b, 1+3*i, 1)] = uint16(found)
		}
	}
}
