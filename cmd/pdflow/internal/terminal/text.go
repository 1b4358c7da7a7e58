// Package terminal holds what the command knows of terminals: what is safe to show, styles, keys, and
// drawing in the lower part of the screen.
package terminal

import (
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Printable replaces what a terminal would obey instead of showing.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if isTerminalControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// PrintableLines is as [Printable], but keeps tabs and newlines.
func PrintableLines(s string) string {
	return strings.Map(func(r rune) rune {
		if isTerminalControl(r) && r != '\t' && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

func isTerminalControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// Capable reports whether f is a terminal that obeys escape sequences. On Windows it asks it to.
func Capable(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" && enableSequences(f)
}

// A Style is the parameters of a "select graphic rendition" sequence.
type Style string

// The styles.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Faint   Style = "2"
	Reverse Style = "7"
	Red     Style = "31"
	Green   Style = "32"
	Magenta Style = "35"
	Cyan    Style = "36"
	BoldRed Style = "1;31"
)

// Append appends text in the style.
func (s Style) Append(dst []byte, text string) []byte {
	if s == Plain || text == "" {
		return append(dst, text...)
	}
	dst = append(append(append(dst, "\x1b["...), s...), 'm')
	return append(append(dst, text...), "\x1b[m"...)
}
