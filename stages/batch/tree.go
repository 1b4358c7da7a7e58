package batch

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/internal/picture"
)

// What a tree holds beside the documents.
const (
	stateFolder = ".pdflow"
	journalFile = stateFolder + "/journal"
	tempFolder  = stateFolder + "/drafts"
)

// A tree is the folder that gets a file for each document. All access goes through root, so not even
// a link leads out of it.
type tree struct {
	root      *os.Root
	journal   *journal
	extension string
	options   string // all that a file depends on, apart from its input
	images    string // the folder that the files link to, if any
	workDir   string

	// Used only by assign.
	claims      map[digest]nameClaim // by folded name
	occurrences map[digest]int       // by absolute path
}

// A destination is where one input's file goes.
type destination struct {
	name  string
	owner digest // stands for the input
	entry int64  // where the journal tells of the file; 0 if nowhere

	stamp    digest // stands for the input's version, the program and the options
	checksum uint32 // of the file
}

func openTree(dir string, o stages.Options) (t *tree, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	t = &tree{
		extension: extensionOf(o.Format), options: describe(o), images: o.Images, workDir: absolute("."),
		occurrences: map[digest]int{},
	}
	if t.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	if err = t.root.MkdirAll(tempFolder, 0o777); err == nil {
		t.journal, t.claims, err = openJournal(t.root)
	}
	if err != nil {
		t.root.Close()
		return nil, err
	}
	return t, nil
}

// describe returns all that a file depends on apart from its input, in words that every run gives alike.
func describe(o stages.Options) string {
	// Within the options, an engine without a String method would be given by its address.
	outside := fmt.Sprintf("%s %T %+[2]v", thisProgram(), o.OCR)
	if o.Images != "" {
		outside += fmt.Sprint(absolute(o.Images), picture.CanDraw())
	}
	o.Password, o.Engine, o.OCR, o.OutputDir = "", stages.Options{}.Engine, nil, ""
	return fmt.Sprintf("%s %+v", outside, o)
}

// thisProgram identifies the code that runs. Any change to it may change the output, and a version
// number would miss the changes that nobody remembered to count.
var thisProgram = sync.OnceValue(func() string {
	info, _ := debug.ReadBuildInfo()
	path, _ := os.Executable()
	checksum, _ := checksumOf(os.Open(path)) // a program that may not read itself goes by info alone
	return fmt.Sprint(checksum, info)
})

// close also removes the temporary files that a killed run has left.
func (t *tree) close() {
	_ = t.root.RemoveAll(tempFolder) // the next run tries again
	t.journal.file.Close()
	t.root.Close()
}

// assign gives an input a name that no other has, in this run or an earlier one. It must see the
// inputs in order.
func (t *tree) assign(in Input) *destination {
	origin := filepath.Clean(in.Path)
	if !filepath.IsAbs(origin) {
		origin = filepath.Join(t.workDir, origin)
	}
	key := digestOf(origin)
	t.occurrences[key]++ // an archive may hold a name twice
	p := &destination{owner: digestOf(origin, t.occurrences[key])}
	if _, hopeless := in.content.(failure); hopeless {
		return p
	}

	stem := outputStem(in.Name, t.extension)
	p.name = stem + t.extension
	for suffix := p.owner; ; suffix = digestOf(suffix) {
		key := digestOf(folded(p.name))
		if c, taken := t.claims[key]; !taken || c.owner == p.owner {
			p.entry, t.claims[key] = c.entry, nameClaim{p.owner, c.entry}
			return p
		}
		p.name = fmt.Sprintf("%s~%x%s", stem, suffix[:4], t.extension)
	}
}

// finished returns the record of the earlier run that wrote the input's file, or nil if that is
// missing or out of date. It stamps the place before the input is read, so a later change is noticed.
func (t *tree) finished(p *destination, in Input) *Record {
	p.stamp = digestOf(in.content.version(), t.options)
	if p.entry == 0 {
		return nil
	}
	e, err := t.journal.read(p.entry)
	if err != nil || e.Stamp != p.stamp || slices.ContainsFunc(e.Record.Diagnostics, isFailureOfOCR) || !t.isIntact(p.name, e.Checksum) {
		return nil
	}
	e.Record.Path, e.Record.Output, e.Record.Skipped = in.Path, p.name, true
	return &e.Record
}

// isFailureOfOCR reports whether a page was lost to the engine, which may do better another time.
func isFailureOfOCR(n stages.Notice) bool { return strings.HasPrefix(n.Message, "OCR failed") }

// isIntact reads a file, since one that was renamed may still be lost when the power fails.
func (t *tree) isIntact(name string, checksum uint32) bool {
	found, err := checksumOf(t.root.Open(name))
	if err != nil || found != checksum || t.images == "" {
		return err == nil && found == checksum
	}
	text, err := t.root.ReadFile(name)
	return err == nil && picture.HasAll(t.images, text)
}

// checksumOf takes the results of opening a file, and closes it.
func checksumOf(f *os.File, err error) (uint32, error) {
	if err != nil {
		return 0, err
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, f)
	return sum.Sum32(), err
}

// A tempFile holds a document's output until it is complete.
type tempFile struct {
	name string

	mu       sync.Mutex // a document that has timed out may still write
	file     *os.File
	checksum uint32
	err      error
}

func (t *tree) newTempFile() (d *tempFile, err error) {
	// Not os.CreateTemp, whose files only their owner may read.
	d = &tempFile{name: fmt.Sprintf("%s/%016x", tempFolder, rand.Uint64())}
	d.file, err = t.root.OpenFile(d.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return d, err
}

func (d *tempFile) Write(p []byte) (n int, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.checksum = crc32.Update(d.checksum, crc32.IEEETable, p)
	n, err = d.file.Write(p)
	d.err = cmp.Or(d.err, err)
	return n, err
}

// commit moves a temporary file to its destination, or drops it if the document failed. A name that cannot be used
// fails that document. Failure to write is returned, since a full disk would fail them all.
func (t *tree) commit(d *tempFile, p *destination, record *Record) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := cmp.Or(d.err, d.file.Close()); err != nil {
		return err
	}
	if record.Err == nil {
		err := t.root.MkdirAll(path.Dir(p.name), 0o777)
		if err == nil {
			err = t.root.Rename(d.name, p.name)
		}
		if err == nil {
			record.Output, p.checksum = p.name, d.checksum
			return nil
		}
		*record = *failedRecord(record.Path, fmt.Errorf("its file cannot be written: %w", err))
	}
	return t.root.Remove(d.name)
}

// log notes a new file in the journal. It sees the records in order, so an interrupted run leaves the
// start of an unbroken one's journal.
func (t *tree) log(p *destination, record *Record) error {
	if record.Output == "" || record.Skipped {
		return nil
	}
	return t.journal.add(digestOf(folded(p.name)), p.owner, entry{p.stamp, p.checksum, *record})
}
