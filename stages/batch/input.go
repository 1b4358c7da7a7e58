package batch

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/pdflow/pdflow/stages"
)

// An Input is a document that has not been opened yet, or the failure to find one. One from an archive
// can be used only until the sequence that gave it moves on.
type Input struct {
	// Path names the document in its record. For a member of an archive it is like "papers.zip/a.pdf".
	// If an earlier record of the run has the same, [Run] adds "#2", "#3" and so on.
	Path string
	// Name is its place in the tree that [Options.Dir] mirrors, with slashes. Any name is safe.
	Name string

	content content
}

// content is where a document's bytes are.
type content interface {
	// hold keeps the content usable until release, after its sequence has moved on.
	hold() error
	release()
	// version differs if the bytes may have changed.
	version() string
	open(context.Context, stages.Options) (*stages.Document, error)
}

var errNoContent = errors.New("the input was not made by package batch")

// Bytes returns the input for a document in memory, which must not change during the run.
func Bytes(name string, data []byte) Input {
	return Input{Path: name, Name: name, content: &buffer{data: data}}
}

// Paths gives the documents at the paths. A folder stands for the PDFs in and below it, in the order of
// their names, and a zip or tar archive for those in it. Names start below the deepest folder or
// archive that holds them all.
func Paths(paths ...string) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for i, name := range namesBelowCommonFolder(paths) {
			if !expand(paths[i], name, yield) {
				return
			}
		}
	}
}

// namesBelowCommonFolder returns each path without what all share. That leaves nothing of a single one.
func namesBelowCommonFolder(paths []string) []string {
	elements := make([][]string, len(paths))
	shared := 0
	for i, p := range paths {
		elements[i] = strings.Split(filepath.ToSlash(absolute(p)), "/")
		same := 0
		for same < len(elements[i]) && (i == 0 || same < shared && elements[i][same] == elements[0][same]) {
			same++
		}
		shared = same
	}
	names := make([]string, len(paths))
	for i := range paths {
		names[i] = path.Join(elements[i][shared:]...)
	}
	return names
}

func absolute(p string) string {
	if abs, err := filepath.Abs(p); err == nil {
		return abs
	}
	return p
}

// expand yields the documents at a path, and reports whether more are wanted.
func expand(at, name string, yield func(Input) bool) bool {
	info, err := os.Stat(at)
	lower := strings.ToLower(filepath.Base(at))
	switch {
	case err != nil:
		return yield(failed(at, err))
	case info.IsDir():
		return expandFolder(at, name, yield)
	case strings.HasSuffix(lower, ".zip"):
		return expandZip(at, name, yield)
	case strings.HasSuffix(lower, ".tar"), strings.HasSuffix(lower, ".tgz"),
		!isPDF(lower) && strings.HasSuffix(strings.TrimSuffix(lower, path.Ext(lower)), ".tar"):
		return expandTarFile(at, name, yield)
	case name == "":
		name = filepath.Base(at)
	}
	return yield(Input{Path: at, Name: name, content: file{path: at}})
}

func expandFolder(folder, name string, yield func(Input) bool) bool {
	for at, err := range Walk(folder) {
		below, _ := filepath.Rel(folder, at) // at starts with folder
		in := Input{Path: at, Name: path.Join(name, filepath.ToSlash(below)), content: file{path: at}}
		if err != nil {
			in = failed(at, err)
		}
		if !yield(in) {
			return false
		}
	}
	return true
}

// noHold is embedded by content that needs no holding.
type noHold struct{}

func (noHold) hold() error { return nil }
func (noHold) release()    {}

type file struct {
	noHold
	path string
}

func (f file) open(ctx context.Context, o stages.Options) (*stages.Document, error) {
	return stages.OpenContext(ctx, f.path, o)
}

func (f file) version() string {
	info, err := os.Stat(f.path)
	if err != nil {
		return "" // open will report it
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

type failure struct {
	noHold
	err error
}

func failed(at string, err error) Input { return Input{Path: at, content: failure{err: err}} }

func (failure) version() string                                                  { return "" }
func (f failure) open(context.Context, stages.Options) (*stages.Document, error) { return nil, f.err }
