package batch

import (
	"errors"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
)

var errNotAFile = errors.New("not a file, or a link to none")

// Walk gives the path of each PDF in and below a folder, in the order of their names. What cannot be
// read comes with an error. It follows links to files, but not those to folders, which could form a cycle.
func Walk(folder string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) { walk(folder, yield) }
}

func walk(folder string, yield func(string, error) bool) bool {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		at, more := filepath.Join(folder, entry.Name()), true
		switch {
		case entry.IsDir():
			more = walk(at, yield)
		case !isPDF(entry.Name()):
		case entry.Type().IsRegular() || leadsToFile(at):
			more = yield(at, nil)
		default: // opening a pipe could wait for ever
			more = yield(at, errNotAFile)
		}
		if !more {
			return false
		}
	}
	return err == nil || yield(folder, err)
}

func leadsToFile(link string) bool {
	info, err := os.Stat(link)
	return err == nil && info.Mode().IsRegular()
}

// isPDF goes by a file's name. Beside "a.pdf", macOS may keep its attributes in "._a.pdf".
func isPDF(base string) bool {
	return strings.EqualFold(path.Ext(base), pdfExtension) && !strings.HasPrefix(base, "._")
}

const pdfExtension = ".pdf"
