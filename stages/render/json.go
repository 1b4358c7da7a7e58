package render

import (
	"slices"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/jsontext"
)

// A jsonEncoder writes JSON and JSON Lines by hand: encoding/json would cost more than all the stages.
type jsonEncoder struct {
	Options
	started  bool
	headings []string // those of the last block
	path     []byte   // and the same encoded
	section  []string // those above what follows the last page
}

func (e *jsonEncoder) page(dst []byte, p *block.Page) []byte {
	if e.Format == JSONL {
		if p.Unread() {
			dst = e.endLine(e.unread(dst, p))
		}
		for i := range p.Blocks {
			dst = e.endLine(e.block(dst, &p.Blocks[i], p))
		}
		if n := len(p.Blocks); n > 0 {
			e.section = append(e.section[:0], e.headings...)
			if last := &p.Blocks[n-1]; last.Kind == block.Heading {
				e.section = append(e.section, last.Text)
			}
		}
		return dst
	}
	if e.started {
		dst = append(dst, ',')
	}
	dst = appendInt(append(e.start(dst), "\n"+`{"number":`...), p.Number)
	dst = jsontext.AppendOptional(dst, `,"label":`, p.Label)
	dst = appendPoints(append(dst, `,"width":`...), p.Width)
	dst = appendPoints(append(dst, `,"height":`...), p.Height)
	dst = appendRecognition(appendVerdict(dst, p.Verdict), p.OCR)
	dst = append(appendDiagnostics(dst, p.Diagnostics), `,"blocks":[`...)
	for i := range p.Blocks {
		dst = append(e.block(append(appendComma(dst, i), '\n'), &p.Blocks[i], p), '}')
	}
	return append(dst, "]}"...)
}

func (e *jsonEncoder) endLine(dst []byte) []byte {
	return append(jsontext.AppendOptional(dst, `,"file":`, e.File), "}\n"...)
}

// unread appends the record that stands for a page whose text is missing, and leaves it open. It has the members
// that every block has, so that a reader of blocks need not know it.
func (e *jsonEncoder) unread(dst []byte, p *block.Page) []byte {
	dst = appendPlace(append(dst, `{"kind":"unread","text":"",`...), p.Number, block.Box{X1: p.Width, Y1: p.Height})
	dst = append(jsontext.AppendOptional(dst, `,"label":`, p.Label), e.headingPath(e.section)...)
	return appendVerdict(dst, p.Verdict)
}

func appendVerdict(dst []byte, v block.Verdict) []byte {
	return appendAll(dst, `,"verdict":"`, v.String(), `"`)
}

func appendRecognition(dst []byte, r block.Recognition) []byte {
	if !r.Done {
		return dst
	}
	return append(appendPoints(append(dst, `,"ocr":{"confidence":`...), r.Confidence), '}')
}

func (e *jsonEncoder) start(dst []byte) []byte {
	if e.started {
		return dst
	}
	e.started = true
	dst = jsontext.AppendMetadata(append(dst, `{"metadata":`...), e.Metadata)
	return append(jsontext.AppendOptional(dst, `,"file":`, e.File), `,"pages":[`...)
}

func (e *jsonEncoder) end(dst []byte, diagnostics []pdfobj.Diagnostic) []byte {
	if e.Format == JSONL {
		return dst
	}
	return append(appendDiagnostics(append(e.start(dst), "\n]"...), diagnostics), "}\n"...)
}

// block appends a block's object, and leaves it open.
func (e *jsonEncoder) block(dst []byte, b *block.Block, p *block.Page) []byte {
	dst = appendAll(dst, `{"kind":"`, b.Kind.String(), `","text":`)
	dst, ascii := jsontext.AppendStringNoting(dst, b.Text)
	offsets := characterOffsets{text: b.Text, ascii: ascii}
	dst = appendPlace(append(dst, ','), b.Page, b.Box)
	dst = jsontext.AppendOptional(dst, `,"label":`, p.Label)
	dst = appendRecognition(append(dst, e.headingPath(b.Headings)...), p.OCR)
	dst = appendCount(dst, `,"level":`, b.Level)
	dst = appendCount(dst, `,"marker":`, offsets.at(b.Marker))
	dst = appendFlag(dst, `,"kept":true`, b.Kept)
	dst = appendFlag(dst, `,"linked":true`, b.Linked)
	dst = appendFlag(dst, `,"continued":true`, b.Continued)
	if len(b.Parts) > 0 {
		dst = append(dst, `,"parts":[`...)
		for i, part := range b.Parts {
			dst = appendPlace(append(appendComma(dst, i), '{'), part.Page, part.Box)
			dst = append(appendInt(append(dst, `,"offset":`...), offsets.at(part.Offset)), '}')
		}
		dst = append(dst, ']')
	}
	if len(b.Spans) > 0 {
		dst = append(dst, `,"spans":[`...)
		for i, span := range b.Spans {
			dst = appendSpan(appendComma(dst, i), span, &offsets)
		}
		dst = append(dst, ']')
	}
	if b.Grid != nil {
		dst = appendGrid(dst, b)
	}
	if len(b.Words) > 0 {
		dst = appendWords(dst, b, &offsets)
	}
	return appendDetails(dst, b)
}

// appendDetails appends what figures, formulas, comments and fields have beside their text.
func appendDetails(dst []byte, b *block.Block) []byte {
	if p := b.Picture; p != nil {
		dst = jsontext.AppendOptional(jsontext.AppendOptional(dst, `,"caption":`, p.Caption), `,"alt":`, p.Alt)
	}
	if m := b.Math; m != nil {
		dst = jsontext.AppendOptional(jsontext.AppendOptional(dst, `,"latex":`, m.LaTeX), `,"number":`, m.Number)
	}
	if r := b.Remark; r != nil {
		dst = jsontext.AppendString(append(dst, `,"comment":{"type":`...), r.Type)
		dst = jsontext.AppendOptional(jsontext.AppendOptional(dst, `,"author":`, r.Author), `,"date":`, r.Date)
		dst = jsontext.AppendOptional(jsontext.AppendOptional(dst, `,"marked":`, r.Marked), `,"contents":`, r.Contents)
		dst = append(dst, '}')
	}
	if len(b.Fields) == 0 {
		return dst
	}
	dst = append(dst, `,"fields":[`...)
	for i, f := range b.Fields {
		dst = jsontext.AppendString(append(appendComma(dst, i), `{"label":`...), f.Label)
		dst = jsontext.AppendString(append(dst, `,"value":`...), f.Value)
		dst = append(jsontext.AppendOptional(dst, `,"name":`, f.Name), '}')
	}
	return append(dst, ']')
}

// headingPath returns the "headings" member, which most blocks share with the one before.
func (e *jsonEncoder) headingPath(headings []string) []byte {
	if e.path == nil || !slices.Equal(headings, e.headings) {
		e.headings = append(e.headings[:0], headings...)
		e.path = append(e.path[:0], `,"headings":[`...)
		for i, heading := range headings {
			e.path = jsontext.AppendString(appendComma(e.path, i), heading)
		}
		e.path = append(e.path, ']')
	}
	return e.path
}

func appendPlace(dst []byte, page int, box block.Box) []byte {
	dst = append(appendInt(append(dst, `"page":`...), page), `,"bbox":[`...)
	for i, edge := range [...]float32{box.X0, box.Y0, box.X1, box.Y1} {
		dst = appendPoints(appendComma(dst, i), edge)
	}
	return append(dst, ']')
}

// styleMembers are in the order of the bits of [block.Style].
var styleMembers = [...]string{
	`,"bold":true`, `,"italic":true`, `,"monospace":true`, `,"raised":true`, `,"lowered":true`, `,"struck":true`,
}

func appendSpan(dst []byte, s block.Span, offsets *characterOffsets) []byte {
	dst = appendInt(append(dst, `{"start":`...), offsets.at(s.Start))
	dst = appendInt(append(dst, `,"end":`...), offsets.at(s.End))
	for bit, member := range &styleMembers {
		dst = appendFlag(dst, member, s.Style>>bit&1 != 0)
	}
	if a := s.Annotation; a != nil {
		dst = jsontext.AppendOptional(dst, `,"ruby":`, a.Ruby)
		dst = jsontext.AppendOptional(dst, `,"link":`, a.Link)
		dst = jsontext.AppendOptional(dst, `,"note":`, a.Note)
		dst = jsontext.AppendOptional(dst, `,"latex":`, a.LaTeX)
	}
	return append(dst, '}')
}

func appendGrid(dst []byte, b *block.Block) []byte {
	dst = appendInt(append(dst, `,"table":{"rows":`...), b.Grid.Rows)
	dst = append(appendInt(append(dst, `,"columns":`...), b.Grid.Columns), `,"cells":[`...)
	for i, cell := range b.Grid.Cells {
		dst = appendInt(append(appendComma(dst, i), `{"row":`...), cell.Row)
		dst = appendInt(append(dst, `,"column":`...), cell.Column)
		if cell.RowSpan > 1 || cell.ColumnSpan > 1 {
			dst = appendCount(appendCount(dst, `,"row_span":`, cell.RowSpan), `,"column_span":`, cell.ColumnSpan)
		}
		dst = append(jsontext.AppendString(append(dst, `,"text":`...), b.Text[cell.Start:cell.End]), '}')
	}
	return append(dst, "]}"...)
}

func appendDiagnostics(dst []byte, diagnostics []pdfobj.Diagnostic) []byte {
	dst = append(dst, `,"diagnostics":[`...)
	for i, d := range diagnostics {
		dst = appendAll(appendComma(dst, i), `{"severity":"`, d.Severity.String(), `","cause":`)
		dst = jsontext.AppendString(dst, string(d.Cause))
		dst = jsontext.AppendString(append(dst, `,"message":`...), d.Message)
		if d.Quote != "" {
			dst = jsontext.AppendString(append(dst, `,"quote":`...), d.Quote)
		}
		dst = appendCount(dst, `,"page":`, d.Page)
		dst = appendCount(dst, `,"object":`, d.Object)
		dst = append(appendCount(dst, `,"count":`, d.Count), '}')
	}
	return append(dst, ']')
}

// characterOffsets converts offsets in bytes to offsets in code points, which mean the same in every
// language. Rising offsets cost one pass over the text in all.
type characterOffsets struct {
	text              string
	ascii             bool
	bytes, characters int // the last answer
}

func (c *characterOffsets) at(offset int) int {
	if c.ascii {
		return offset
	}
	if offset < c.bytes {
		c.bytes, c.characters = 0, 0
	}
	c.characters += utf8.RuneCountInString(c.text[c.bytes:offset])
	c.bytes = offset
	return c.characters
}
