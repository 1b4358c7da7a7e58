package picture

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/pdflow/pdflow/stages/block"
)

// A file is named after its content. So documents and runs can share a folder, and a picture is stored once.
type file struct {
	name string
	data []byte
	box  block.Box
}

func newFile(data []byte, extension string, box block.Box) file {
	return file{digest(data) + extension, data, box}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:10])
}

var linkedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/([0-9a-f]{20}\.(?:png|jpg))\)`) })

// HasAll reports whether dir has each file that some output links to.
func HasAll(dir string, output []byte) bool {
	for _, match := range linkedName().FindAllSubmatch(output, -1) {
		if _, err := os.Stat(filepath.Join(dir, string(match[1]))); err != nil {
			return false
		}
	}
	return true
}

type folder struct {
	dir  string
	link string // the start of a URI reference, up to a file's name
}

func newFolder(dir, from string) folder {
	link := dir
	if from != "" {
		link, _ = filepath.Abs(dir) // without a working folder, nothing can be written either
		from, _ = filepath.Abs(from)
		if relative, err := filepath.Rel(from, link); err == nil {
			link = relative
		}
	}
	// Markdown escapes the rest, but takes these for the parts of a URI.
	escaper := strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F", ":", "%3A")
	return folder{dir, strings.TrimSuffix(escaper.Replace(path.Clean(filepath.ToSlash(link))), "/") + "/"}
}

// write writes a file whole or not at all, unless it is there.
func (f folder) write(file file) error {
	target := filepath.Join(f.dir, file.name)
	if info, err := os.Stat(target); err == nil && info.Size() == int64(len(file.data)) {
		return nil
	}
	temporary := filepath.Join(f.dir, fmt.Sprintf(".pdflow-%016x", rand.Uint64()))
	defer os.Remove(temporary)
	err := os.MkdirAll(f.dir, 0o777)
	if err == nil {
		err = os.WriteFile(temporary, file.data, 0o666)
	}
	if err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		// Without its own path, which callers would take for the document's.
		return fmt.Errorf("a picture cannot be written into %s: %w", f.dir, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}
