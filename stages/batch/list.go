package batch

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// List gives the documents at the paths that r lists, one a line or each ended by a NUL. Each is treated
// as by [Paths], but its whole path is its name.
func List(name string, r io.Reader) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		paths := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		paths.Split(new(listSplitter).split)
		for paths.Scan() {
			if at := paths.Text(); at != "" && !expand(at, filepath.ToSlash(at), yield) {
				return
			}
		}
		if err := paths.Err(); err != nil {
			yield(failed(name, fmt.Errorf("not a list of paths, one a line: %w", err)))
		}
	}
}

const (
	lineEnds = "\n\r"
	// maxPath is the longest path that Linux takes, and so the furthest that a list's first NUL can be.
	maxPath = 4096
)

// A listSplitter splits at NULs if the first path ends with one, as from "find -print0". Such paths may
// hold line ends and end in blanks. Otherwise it splits at any line end.
type listSplitter struct{ decided, byNUL bool }

func (s *listSplitter) split(data []byte, atEOF bool) (advance int, path []byte, err error) {
	if !s.decided {
		s.byNUL = bytes.IndexByte(data, 0) >= 0
		if s.decided = s.byNUL || atEOF || len(data) > maxPath || startsWithPath(data); !s.decided {
			return 0, nil, nil
		}
	}
	separators, padding := lineEnds+"\x00", " \t"
	if s.byNUL {
		separators, padding = "\x00", ""
	}
	if end := bytes.IndexAny(data, separators); end >= 0 {
		return end + 1, data[:len(bytes.TrimRight(data[:end], padding))], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data[:len(bytes.TrimRight(data, padding+lineEnds))], nil
	}
	return 0, nil, nil
}

// startsWithPath reports whether the first line names a file. A list that comes slowly through a pipe
// is then read without waiting for more.
func startsWithPath(data []byte) bool {
	end := bytes.IndexAny(data, lineEnds)
	_, err := os.Lstat(string(data[:max(end, 0)]))
	return err == nil
}
