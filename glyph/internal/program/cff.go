package program

import (
	"math"
	"slices"
	"strconv"
)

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

// readCFFHead returns the Top DICT, which is nil if there is none, the strings, and what follows them.
func readCFFHead(data []byte) (top dict, strs [][]byte, rest []byte) {
	_, rest = readIndex(from(data, number(data, 2, 1))) // the font's name
	dicts, rest := readIndex(rest)
	strs, rest = readIndex(rest)
	if len(dicts) > 0 {
		top = readDict(dicts[0])
	}
	return top, strs, rest
}

func (p *Program) readCFF(data []byte) {
	top, strs, _ := readCFFHead(data)
	if top == nil {
		return
	}
	ids := readCharset(data, top.int(opCharset), number(data, top.int(opCharStrings), 2))
	if _, cidKeyed := top[opROS]; cidKeyed {
		p.byCID = make(map[int]uint16, len(ids))
		for glyph, cid := range ids {
			p.byCID[cid] = uint16(glyph)
		}
		return
	}
	if expert := top.int(opCharset) > 0 && top.int(opCharset) < firstCustomCharset; expert {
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
	p.standard = top.int(opEncoding) == 0
	if top.int(opEncoding) >= firstCustomEncoding {
		p.readEncoding(from(data, top.int(opEncoding)), ids)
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

// A dict holds the operands of each operator of a DICT.
type dict map[int][]float64

// int returns an operator's last operand, or 0.
func (d dict) int(op int) int {
	if operands := d[op]; len(operands) > 0 {
		return int(int32(operands[len(operands)-1]))
	}
	return 0
}

func readDict(b []byte) dict {
	d := dict{}
	var operands []float64
	for len(b) > 0 {
		short, size := shortNumber(b)
		value := float64(short)
		switch {
		case size > 0:
		case b[0] == 28:
			value, size = float64(int16(number(b, 1, 2))), 3
		case b[0] == 29:
			value, size = float64(int32(number(b, 1, 4))), 5
		case b[0] == 30:
			value, size = readReal(b)
		default:
			op, size := operator(b)
			d[op], operands, b = operands, operands[len(operands):], from(b, size)
			continue
		}
		operands, b = append(operands, value), from(b, size)
	}
	return d
}

// readReal decodes a number that is written with a character in each half of a byte.
func readReal(b []byte) (value float64, size int) {
	nibbles := [16]string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ".", "e", "e-", "", "-", ""}
	const end = 15
	text := make([]byte, 0, 32)
	for size = 1; size < len(b); size++ {
		if text = append(append(text, nibbles[b[size]>>4]...), nibbles[b[size]&15]...); b[size]&15 == end {
			break
		}
	}
	value, _ = strconv.ParseFloat(string(text), 64)
	return min(max(value, math.MinInt32), math.MaxInt32), size + 1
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
