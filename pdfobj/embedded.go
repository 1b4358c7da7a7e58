package pdfobj

import (
	"cmp"
	"errors"
)

// An EmbeddedFile is a file that a document carries (ISO 32000-2 §7.11.4). Its strings are as the document
// has them: the name may be a path, or hold control characters.
type EmbeddedFile struct {
	Name         string `json:"name"`
	Description  string `json:"description,omitempty"`
	MediaType    string `json:"media_type,omitempty"`
	Relationship string `json:"relationship,omitempty"` // to the document, such as Source, Data or Alternative
	Modified     string `json:"modified,omitempty"`     // ISO 8601
	Page         int    `json:"page,omitempty"`         // 0 if it belongs to no one page
	Object       int    `json:"object"`                 // of its data

	doc    *Document
	stream Value
}

// Attachments returns the names of the files embedded in the document as a whole. It reads no page.
func (d *Document) Attachments() []string {
	var names []string
	for _, f := range d.documentFiles().files {
		names = append(names, f.Name)
	}
	return names
}

// EmbeddedFiles lists each embedded file once: those of the whole document, which are what a portfolio holds,
// then those of each page, its annotations and its XObjects, and last those of the structure tree.
func (d *Document) EmbeddedFiles() []EmbeddedFile {
	l := d.documentFiles()
	for ref := range d.Pages(1) {
		page, err := ref.Load()
		if err != nil {
			d.note(AsDiagnostic(err))
		}
		l.page = page.Number
		l.addAssociated(page.Dict)
		for annotation := range l.unseen(page.Dict.Get("Annots")).Items() {
			if annotation.Get("Subtype").Is("FileAttachment") {
				l.add(annotation.Get("FS"), Value{}, annotation.Get("Contents"))
			}
			l.addAssociated(annotation)
		}
		for _, object := range l.unseen(page.Resources.Get("XObject")).Entries() {
			l.addAssociated(object)
		}
	}
	l.page = 0
	l.addStructure(d.catalog.Get("StructTreeRoot"), 0)
	return l.files
}

// A fileList collects embedded files.
type fileList struct {
	doc   *Document
	page  int
	files []EmbeddedFile
	seen  map[ID]bool // what many objects share is read once
	added map[fileKey]bool
}

// A fileKey is the same for two specifications of one file. Equal files may share their data under other names.
type fileKey struct {
	object int
	name   string
}

func (d *Document) documentFiles() *fileList {
	l := &fileList{doc: d, seen: map[ID]bool{}, added: map[fileKey]bool{}}
	for key, spec := range treeEntries(d.catalog.Get("Names").Get("EmbeddedFiles"), "Names") {
		l.add(spec.Resolve(), key, Value{})
	}
	l.addAssociated(d.catalog)
	return l
}

// unseen returns v the first time, and then null.
func (l *fileList) unseen(v Value) Value {
	if v.IsNull() || l.seen[v.ID()] {
		return Value{}
	}
	l.seen[v.ID()] = true
	return v
}

// addAssociated adds an object's associated files (ISO 32000-2 §14.13).
func (l *fileList) addAssociated(object Value) {
	specs := object.Get("AF")
	if specs.kind == Array {
		specs = l.unseen(specs)
	}
	for spec := range specs.oneOrMany {
		l.add(spec.Resolve(), Value{}, Value{})
	}
}

func (l *fileList) addStructure(element Value, depth int) {
	if element.kind != Dict && element.kind != Array || depth > l.doc.limits.Nesting || l.unseen(element).IsNull() {
		return
	}
	for kid := range element.Items() {
		l.addStructure(kid, depth+1)
	}
	l.addAssociated(element)
	l.addStructure(element.Get("K"), depth+1)
}

// add takes a file specification, and the name and description that stand in for those that it lacks. One that
// only refers to a file elsewhere is passed over.
func (l *fileList) add(spec, name, description Value) {
	if err := spec.Err(); err != nil {
		l.doc.note(lost(spec.Object(), "an attached file is missing"))
	}
	spec = l.unseen(spec)
	var raw, ownName Value
	for _, key := range [...]string{"DOS", "Mac", "Unix", "F", "UF"} { // the best last
		if v := spec.Get("EF").GetRaw(key); !v.IsNull() {
			raw = v
		}
		if v := spec.Get(key); v.Text() != "" {
			ownName = v
		}
	}
	stream := raw.Resolve()
	f := EmbeddedFile{
		Name: cmp.Or(ownName.Text(), name.Text()), Description: cmp.Or(spec.Get("Desc").Text(), description.Text()),
		MediaType: stream.Get("Subtype").Name(), Relationship: spec.Get("AFRelationship").Name(),
		Modified: isoDate(stream.Get("Params").Get("ModDate").Text()),
		Page:     l.page, Object: raw.Object(), doc: l.doc, stream: stream,
	}
	if key := (fileKey{f.Object, f.Name}); !raw.IsNull() && !l.added[key] {
		l.added[key] = true
		l.files = append(l.files, f)
	}
}

// Data returns the file's bytes. If only part of them can be had, it returns that, and the error is a [Diagnostic].
// A document in which only the embedded files are encrypted opens without a password, and the error is then
// [ErrPasswordNeeded] or [ErrWrongPassword].
func (f EmbeddedFile) Data() ([]byte, error) {
	if f.doc != nil && f.doc.filesLocked != nil {
		return nil, f.doc.filesLocked
	}
	stream := f.stream
	stream.flags |= embedded
	data, _, err := stream.appendStream(nil, true) // a JPEG may be its own filter, and stays as it is
	if errors.Is(err, errChecksum) {
		stream.doc.note(Diagnostic{Severity: Warning, Cause: Damaged, Object: f.Object, Message: "an attached file fails its checksum"})
	}
	return data, stream.withObject(withoutChecksum(err))
}
