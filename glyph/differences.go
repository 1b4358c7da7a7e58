package glyph

import (
	"github.com/pdflow/pdflow/glyph/internal/charset"
	"github.com/pdflow/pdflow/pdfobj"
)

// differences holds the glyph names that an encoding dictionary gives.
type differences struct {
	index      [256]uint16 // by code, of names
	names      []string    // the first is ""
	meaningful bool        // false if the names are serial numbers, of which some may happen to be words
}

var noDifferences = differences{names: []string{""}}

func (d *differences) of(code uint32) string { return d.names[d.index[byte(code)]] }

func readDifferences(array pdfobj.Value, isType3 bool) *differences {
	if array.IsNull() {
		return &noDifferences
	}
	d, code := &differences{names: make([]string, 1, 64), meaningful: true}, 0
	for item := range array.Items() {
		name := item.Name()
		switch {
		case name == "" && item.Kind() != pdfobj.Name:
			code = item.Int()
			continue
		case code < 0 || code >= len(d.index):
		case name == ".notdef":
			d.index[code] = 0
		case d.index[code] != 0:
			d.names[d.index[code]] = name
		case len(d.names) <= 2*len(d.index):
			d.index[code], d.names = uint16(len(d.names)), append(d.names, name)
		}
		code++
	}
	if isType3 {
		known := 0
		for _, name := range d.names[1:] {
			if charset.Text(name) != "" {
				known++
			}
		}
		d.meaningful = 2*known >= len(d.names)-1
	}
	return d
}
