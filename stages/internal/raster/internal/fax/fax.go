// Package fax decodes the CCITTFaxDecode filter (ISO 32000-2 §7.4.6; ITU-T T.4 and T.6).
//
// golang.org/x/image/ccitt reads Group 3 only in one dimension, with an end-of-line code after each
// row and no fill bits. PDF files have all the other kinds too.
package fax

// Params are the filter's parameters.
type Params struct {
	K             int // negative for Group 4; 0 for Group 3; positive for Group 3 with two-dimensional rows
	Columns, Rows int
	ByteAligned   bool
	BlackIs1      bool
}

// Decode returns up to p.Rows rows of one bit a pixel, each padded to a whole byte. It stops where the
// data ends, or is corrupt with no end-of-line code to resume from. damaged says that it resumed.
func Decode(data []byte, p Params) (rows []byte, damaged bool) {
	d := decoder{Params: p, data: data, runs: [2]*runTable{newRunTable(whiteCodes), newRunTable(blackCodes)}}
	hasEndOfLine := d.peek(endOfLineZeros) == 0
	for range p.Rows {
		if hasEndOfLine {
			d.passEndOfLine()
		} else if p.ByteAligned {
			d.position = (d.position + 7) &^ 7
		}
		if !d.readRow() {
			if !hasEndOfLine || len(d.row) == 0 {
				break
			}
			damaged = true
		}
		rows = d.appendRow(rows)
		d.above, d.row = d.row, d.above[:0]
	}
	return rows, damaged
}

// A decoder holds a row as the columns at which its colour changes, starting from white.
type decoder struct {
	Params
	data       []byte
	position   int // in bits
	runs       [2]*runTable
	row, above []int
}

// peek returns the next n ≤ 16 bits, with zeros past the end.
func (d *decoder) peek(n int) int {
	window := 0
	for i := d.position / 8; i < d.position/8+3; i++ {
		if window <<= 8; i < len(d.data) {
			window |= int(d.data[i])
		}
	}
	return window >> (24 - n - d.position%8) & (1<<n - 1)
}

// take passes over the next n bits if they are the given code.
func (d *decoder) take(n, code int) bool {
	if d.peek(n) != code {
		return false
	}
	d.position += n
	return true
}

// endOfLineZeros is how many zeros, at least, come before the one that ends a line.
const endOfLineZeros = 11

func (d *decoder) passEndOfLine() {
	for d.position < 8*len(d.data) && !d.take(endOfLineZeros+1, 1) {
		d.position++
	}
}

func (d *decoder) readRow() bool {
	oneDimensional := d.K == 0
	if d.K > 0 {
		oneDimensional = d.peek(1) == 1
		d.position++
	}
	if !oneDimensional {
		return d.readChanges()
	}
	at, ok := 0, true
	for ok && at < d.Columns {
		at, ok = d.readRun(at)
	}
	return ok
}

// readRun reads a run of the next colour, and returns where it ends.
func (d *decoder) readRun(from int) (end int, ok bool) {
	for end = from; ; {
		code := d.runs[len(d.row)%2][d.peek(longestCode)]
		if code.bits == 0 {
			return end, false
		}
		d.position += int(code.bits)
		if end = min(end+int(code.run), d.Columns); code.run < makeUpRun {
			d.change(end)
			return end, true
		}
	}
}

// change records a change of colour. Two in one column undo each other.
func (d *decoder) change(column int) {
	if last := len(d.row) - 1; last >= 0 && d.row[last] == column {
		d.row = d.row[:last]
	} else {
		d.row = append(d.row, column)
	}
}

// readChanges reads a row that is coded against the one above (T.4 §4.2.1.3).
func (d *decoder) readChanges() bool {
	above := func(i int) int {
		if i < len(d.above) {
			return d.above[i]
		}
		return d.Columns
	}
	for a0, next := -1, 0; a0 < d.Columns; {
		for above(next) <= a0 {
			next++
		}
		b1 := next + (next+len(d.row))%2 // the first change past a0 to the other colour
		switch offset, vertical := d.readVertical(); {
		case vertical:
			a0 = min(max(above(b1)+offset, a0, 0), d.Columns)
			d.change(a0)
		case d.take(4, 0b0001): // pass
			a0 = above(b1 + 1)
		case d.take(3, 0b001): // horizontal
			for range 2 {
				var ok bool
				if a0, ok = d.readRun(max(a0, 0)); !ok {
					return false
				}
			}
		default:
			return false
		}
	}
	return true
}

// readVertical reads how far a change is from the one above it, if that is what comes next.
func (d *decoder) readVertical() (offset int, ok bool) {
	if d.take(1, 0b1) {
		return 0, true
	}
	for i, bits := range [...]int{3, 6, 7} {
		if d.take(bits, 0b11) {
			return i + 1, true
		}
		if d.take(bits, 0b10) {
			return -i - 1, true
		}
	}
	return 0, false
}

func (d *decoder) appendRow(dst []byte) []byte {
	dst = append(dst, make([]byte, (d.Columns+7)/8)...)
	row := dst[len(dst)-(d.Columns+7)/8:]
	from, ones := 0, !d.BlackIs1
	for _, to := range append(d.row, d.Columns) {
		for x := from; ones && x < to; x++ {
			row[x/8] |= 0x80 >> (x % 8)
		}
		from, ones = to, !ones
	}
	return dst
}
