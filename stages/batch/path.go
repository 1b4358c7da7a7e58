package batch

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A pathSet counts how often each path of a run was wanted, as JSON spells it.
type pathSet map[digest]int

// unique returns path, with a number after it if it is taken. An archive may hold a name twice.
func (s pathSet) unique(path string) string {
	for {
		key := digestOf(inUTF8(path))
		if s[key]++; s[key] == 1 {
			return path
		}
		path = fmt.Sprintf("%s#%d", path, s[key])
	}
}

// inUTF8 writes each byte that is not UTF-8 as %XX. JSON would make U+FFFD of them all.
func inUTF8(path string) string {
	var b strings.Builder
	for path != "" {
		r, size := utf8.DecodeRuneInString(path)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&b, "%%%02X", path[0])
		} else {
			b.WriteRune(r)
		}
		path = path[size:]
	}
	return b.String()
}
