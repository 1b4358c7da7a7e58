package render

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/mend"
)

// Rows returns the texts of a table's cells; nil for any other block. A cell that spans has its text
// at its top left.
func Rows(table *block.Block) [][]string {
	if table = mend.Block(table); table.Grid == nil {
		return nil
	}
	rows := make([][]string, table.Grid.Rows)
	for i := range rows {
		rows[i] = make([]string, table.Grid.Columns)
	}
	for _, cell := range table.Grid.Cells {
		rows[cell.Row][cell.Column] = table.Text[cell.Start:cell.End]
	}
	return rows
}

// WriteCSV writes a table for a spreadsheet: a number stays a number, and text that would be taken for
// a formula gets a leading apostrophe.
func WriteCSV(w io.Writer, table *block.Block) error {
	rows := Rows(table)
	for _, row := range rows {
		for i := range row {
			row[i] = spreadsheetCell(row[i])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// The characters that start a formula. Excel takes their full-width forms too.
const (
	minusSigns    = "-−–－"
	formulaStarts = "=+-@＝＋－＠"
)

func spreadsheetCell(text string) string {
	text = strings.TrimSpace(text)
	first, size := utf8.DecodeRuneInString(text)
	switch rest := text[size:]; {
	case strings.ContainsRune(minusSigns, first) && isNumber(rest):
		return "-" + rest
	case first == '+' && isNumber(rest), first == '-' && rest == "":
		return text
	case strings.ContainsRune(formulaStarts, first):
		return "'" + text
	}
	return text
}

// isNumber reports whether s is an unsigned amount, such as 1,234.5, $3, 12% or 1.5e-3.
func isNumber(s string) bool {
	for _, currency := range [...]string{"$", "€", "£", "¥"} {
		s = strings.TrimPrefix(s, currency)
	}
	s = strings.TrimSuffix(s, "%")
	if at := strings.IndexAny(s, "eE"); at >= 0 {
		exponent := strings.TrimPrefix(strings.TrimPrefix(s[at+1:], "+"), "-")
		if exponent == "" || strings.Trim(exponent, decimalDigits) != "" {
			return false
		}
		s = s[:at]
	}
	return strings.ContainsAny(s, decimalDigits) && strings.Trim(s, decimalDigits+".,") == ""
}

const decimalDigits = "0123456789"
