package excerpt

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
)

// A copier copies objects into a new file, with all that they need.
type copier struct {
	*Source
	file        *fileWriter
	numbers     map[pdfobj.ID]int
	queue       []original
	scope       pdfobj.Value // the resources of the content that led to the object in hand
	layers      []pdfobj.ID  // the optional content groups among the originals
	keepImages  bool         // as they are stored, since compressing a scan anew takes as long as drawing it
	diagnostics []pdfobj.Diagnostic
}

// An original waits to be copied.
type original struct {
	number       int // of the copy
	value, scope pdfobj.Value
}

func newCopier(page *Source) *copier {
	return &copier{Source: page, file: newFileWriter(), numbers: map[pdfobj.ID]int{}}
}

func (c *copier) report(err error) {
	if err != nil {
		c.diagnostics = append(c.diagnostics, pdfobj.AsDiagnostic(err))
	}
}

// add returns the number that a value's copy will have, or 0 for what must not be followed.
func (c *copier) add(v, scope pdfobj.Value) int {
	number, known := c.numbers[v.ID()]
	if known {
		return number
	}
	kind := v.Get("Type").Name()
	// A stray reference to one of these would bring the whole document along.
	if !v.IsNull() && !slices.Contains([]string{"Catalog", "Pages", "Page", "StructTreeRoot", "StructElem", "Annot"}, kind) {
		number = c.file.reserve()
		c.queue = append(c.queue, original{number, v, scope})
	}
	if c.numbers[v.ID()] = number; kind == "OCG" {
		c.layers = append(c.layers, v.ID())
	}
	return number
}

// finish copies what has been added, and what that leads to.
func (c *copier) finish() {
	for len(c.queue) > 0 {
		next := c.queue[0]
		c.queue, c.scope = c.queue[1:], next.scope
		switch v := next.value; v.Kind() {
		case pdfobj.Stream:
			c.copyStream(next.number, v)
		case pdfobj.Dict:
			c.file.put(next.number, "<< "+c.entries(v, c.glyphContent(v))+">>")
		default:
			c.file.put(next.number, c.syntax(v))
		}
	}
}

func (c *copier) syntax(v pdfobj.Value) string {
	syntax, err := v.AppendSyntax(nil, func(object int) int { return c.add(c.pdf.Object(object), c.scope) })
	c.report(err)
	return string(syntax)
}

// entry returns a dictionary's entry, or nothing for a null.
func (c *copier) entry(key string, v pdfobj.Value) string {
	if v.IsNull() {
		return ""
	}
	return fmt.Sprintf("%s %s ", pdfobj.AppendName(nil, []byte(key)), c.syntax(v))
}

// entries copies those of a dictionary that bear on how it looks. If it has content, it gets resources
// for the names in that.
func (c *copier) entries(dict pdfobj.Value, content names, omit ...string) string {
	var b strings.Builder
	done := map[string]bool{"Resources": content != nil}
	for _, key := range append(omit, "PieceInfo", "Metadata", "StructParent", "StructParents", "AF", "PTEX.FileName", "PTEX.InfoDict") {
		done[key] = true
	}
	if content != nil {
		b.WriteString(c.resources(dict, content))
	}
	for key, value := range dict.RawEntries() {
		if !done[string(key)] {
			done[string(key)] = true
			b.WriteString(c.entry(string(key), value))
		}
	}
	return b.String()
}

func (c *copier) copyStream(number int, stream pdfobj.Value) {
	pack := c.pack
	if c.keepImages && stream.Get("Subtype").Is("Image") {
		pack = stored
	}
	packed := pack(stream)
	c.report(packed.err)
	if packed.asStored {
		c.file.putStream(number, c.entries(stream, nil, "Length"), packed.data)
		return
	}
	entries := c.entries(stream, packed.content, "Length", "Filter", "DecodeParms", "DP", "DL")
	if stream.Get("Subtype").Is("Form") && stream.GetRaw("BBox").IsNull() {
		entries += "/BBox " + rectSyntax(c.MediaBox()) + " "
	}
	c.file.putStream(number, entries+"/Filter /"+packed.codec.Name+" "+c.entry("DecodeParms", packed.codec.Params), packed.data)
}

// names are those that content may use for resources.
type names map[string]bool

// collect takes whatever follows a slash, even in a string. A name too many does no harm, while a lexer
// could be led astray by the data of an inline image.
func (n names) collect(content []byte) {
	for {
		slash := bytes.IndexByte(content, '/')
		if slash < 0 {
			return
		}
		n[pdfobj.ParseValue(content[slash:]).Name()] = true
		content = content[slash+1:]
	}
}

// glyphContent returns the names in a Type 3 font's glyphs, and nil for any other dictionary.
func (c *copier) glyphContent(font pdfobj.Value) names {
	if !font.Get("Subtype").Is("Type3") {
		return nil
	}
	content, seen := names{}, map[pdfobj.ID]bool{}
	for _, glyph := range font.Get("CharProcs").Entries() {
		if !seen[glyph.ID()] {
			seen[glyph.ID()] = true
			data, _ := glyph.AppendDecoded(nil) // damage is reported when the glyph is copied
			content.collect(data)
		}
	}
	return content
}

// resources returns the entry for the resources that content uses, its own or inherited. Copying the
// whole dictionary, which all pages may share, would give away their pictures and text.
func (c *copier) resources(owner pdfobj.Value, content names) string {
	if own := owner.Get("Resources"); !own.IsNull() {
		c.scope = own
	}
	own, inherited := c.directory(c.scope), c.directory(c.page.Resources)
	used := slices.AppendSeq([]string{"DefaultGray", "DefaultRGB", "DefaultCMYK"}, maps.Keys(content)) // used without being named
	slices.Sort(used)
	used = slices.Compact(used)
	var dict []byte
	for i, category := range categories {
		var list []byte
		for _, name := range used {
			raw := own[i][name]
			if raw.IsNull() {
				raw = inherited[i][name]
			}
			resource := raw.Resolve()
			c.report(resource.Err())
			if number := c.add(resource, c.scope); number > 0 {
				list = fmt.Appendf(pdfobj.AppendName(list, []byte(name)), " %d 0 R ", number)
			}
		}
		if list != nil {
			dict = fmt.Appendf(dict, "/%s << %s>> ", category, list)
		}
	}
	return fmt.Sprintf("/Resources << %s>> ", dict)
}
