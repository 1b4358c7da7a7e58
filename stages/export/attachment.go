package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
)

// An Attachment is an embedded file, with its bytes.
type Attachment struct {
	pdfobj.EmbeddedFile
	Size int `json:"size"`
	// Damaged says that Content is only what could be read.
	Damaged bool   `json:"damaged,omitempty"`
	Content []byte `json:"-"`
}

// Attachments reads each of some files of [pdfobj.Document.EmbeddedFiles] and calls visit, until that returns an error.
// The summary says what could not be read. Files past [pdfobj.Document.WorkLimit], in all, come empty.
func Attachments(ctx context.Context, doc *stages.Document, files []pdfobj.EmbeddedFile, visit func(Attachment) error) (*stages.Summary, error) {
	summary, left := new(stages.Summary), doc.PDF().WorkLimit()
	for _, file := range files {
		if err := context.Cause(ctx); err != nil {
			return summary, err
		}
		a := Attachment{EmbeddedFile: file}
		var err error = pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.OverLimit, Message: "not read: the attached files before are over the document's limit"}
		if left >= 0 {
			a.Content, err = file.Data()
		}
		a.Size, left = len(a.Content), left-int64(len(a.Content))
		if d, ok := errors.AsType[pdfobj.Diagnostic](err); ok {
			if d.Cause == pdfobj.OverLimit {
				left -= int64(doc.PDF().Limits().DecodedBytes) // decoded, only to be refused
			}
			d.Message = fmt.Sprintf("attachment %.100q: %s", file.Name, d.Message)
			summary.Add(d)
			a.Damaged = true
		} else if err != nil {
			return summary, err
		}
		if err := visit(a); err != nil {
			return summary, err
		}
	}
	return summary, doc.PDF().Err()
}

// A Folder saves attachments as new files. It is not safe for concurrent use.
type Folder struct {
	Path string // which is made if need be

	taken map[string]int // for each name in small letters, how many numbers are known to be in use
}

// Save writes an attachment directly into the folder, and returns its path. It never replaces a file or follows a
// link: if a.txt exists, it writes a+2.txt. Of the name that the document gives, it keeps only the last
// element, with "_" for each character that a file system or a terminal would take for more than a letter.
func (f *Folder) Save(a Attachment) (path string, err error) {
	if err := os.MkdirAll(filepath.Clean(f.Path), 0o777); err != nil {
		return "", err
	}
	file, err := f.create(safeName(a.Name))
	if err != nil {
		return "", err
	}
	_, err = file.Write(a.Content)
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

func (f *Folder) create(stem, extension string) (*os.File, error) {
	if f.taken == nil {
		f.taken = map[string]int{}
	}
	key := strings.ToLower(stem + extension) // as Windows and macOS compare names
	for {
		name := stem + extension
		if f.taken[key]++; f.taken[key] > 1 {
			name = fmt.Sprintf("%s+%d%s", stem, f.taken[key], extension)
		}
		// O_EXCL refuses a link too, even one that leads nowhere.
		file, err := os.OpenFile(filepath.Join(f.Path, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// safeName returns a name that is no path, hidden file, option or device. Unlike fileStem it keeps the letters of
// all scripts, since people chose these names.
func safeName(name string) (stem, extension string) {
	const maxStem, maxExtension = 200, 20 // bytes; file systems allow 255
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || r == unicode.ReplacementChar || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	if name = strings.TrimRight(strings.TrimLeft(name, " "), ". "); name == "" { // Windows drops what is trimmed
		return "attachment", ""
	}
	base, _, _ := strings.Cut(name, ".")
	if base == "" || base[0] == '-' || !filepath.IsLocal(base) {
		name = "_" + name
	}
	if extension = filepath.Ext(name); len(extension) > maxExtension {
		extension = ""
	}
	stem = strings.TrimSuffix(name, extension)
	return strings.ToValidUTF8(stem[:min(len(stem), maxStem)], ""), extension
}
