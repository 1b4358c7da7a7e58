package batch

import (
	"fmt"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pdflow/pdflow/stages/render"
)

// maxElement leaves room for a suffix and an extension within the 255 bytes that file systems allow.
const maxElement = 224

func extensionOf(f render.Format) string {
	switch f {
	case render.Markdown:
		return ".md"
	case render.JSON, render.JSONL:
		return "." + f.String()
	case render.Chunks:
		return ".jsonl"
	}
	return ".txt"
}

// outputStem returns the path of an input's file, without the extension. It stays within the tree, and
// none of its folders can have the name of a file there.
func outputStem(name, extension string) string {
	elements := strings.Split(path.Clean("/" + name)[1:], "/")
	last := len(elements) - 1
	if ext := path.Ext(elements[last]); strings.EqualFold(ext, pdfExtension) {
		elements[last] = strings.TrimSuffix(elements[last], ext)
	}
	for i, element := range elements {
		element = escaped(element)
		isTaken := strings.EqualFold(path.Ext(element), extension) || strings.EqualFold(element, stateFolder)
		// IsLocal refuses "", ".." and Windows' devices, such as NUL.
		if !filepath.IsLocal(element) || i < last && isTaken {
			element += "_"
		}
		elements[i] = element
	}
	return strings.Join(elements, "/")
}

// escaped writes as %XX what a file system would refuse or a terminal obey, and cuts a long name short.
func escaped(element string) string {
	var b strings.Builder
	for element != "" && b.Len() < maxElement {
		r, size := utf8.DecodeRuneInString(element)
		if r == utf8.RuneError && size == 1 || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) ||
			runtime.GOOS == "windows" && strings.ContainsRune(`<>:"\|?*`, r) {
			for _, c := range []byte(element[:size]) {
				fmt.Fprintf(&b, "%%%02X", c)
			}
		} else {
			b.WriteRune(r)
		}
		element = element[size:]
	}
	return b.String()
}

// folded is the same for names that some file system takes for the same.
func folded(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }
