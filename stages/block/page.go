package block

import "github.com/pdflow/pdflow/pdfobj"

// A Page holds the blocks that start on one page, in reading order.
type Page struct {
	PageInfo
	Blocks []Block
	// Lines is what is printed on the page and where, furniture included. It is carried only on request.
	Lines []Line
	// Reasons explain the page's rows, in reading order. Only a page that is inspected has them.
	Reasons []Reason
}

// A Reason says why a row of a page opens a block or carries one on. Its wording is for people, and may change.
type Reason struct {
	Text string
	Box  Box
	// Break names the evidence that decided, and Measures gives the lengths that it weighed.
	Break, Measures string
	Joined          bool
	// Kind and Why say what the block is, and why. Omitted is as for the block.
	Kind    Kind
	Why     string
	Omitted bool
}

// PageInfo is what is known of a page apart from its text. It travels through every stage.
type PageInfo struct {
	Number        int     // from 1
	Label         string  // the printed page number, if the file gives one
	Width, Height float32 // in points, as the page is displayed
	Verdict       Verdict
	OCR           Recognition
	Diagnostics   []pdfobj.Diagnostic
}

// Recognition says what OCR made of a page.
type Recognition struct {
	Done       bool
	Confidence float32 // the engine's, from 0 to 1, averaged over the characters; 0 if it found none
}

// Unread reports whether the page needs OCR, and has not had it.
func (p *PageInfo) Unread() bool { return p.Verdict.NeedsOCR() && !p.OCR.Done }

// Info returns p. It lets generic code reach the PageInfo that each stage's page embeds.
func (p *PageInfo) Info() *PageInfo { return p }

// Report adds a diagnostic about this page.
func (p *PageInfo) Report(d pdfobj.Diagnostic) {
	d.Page = p.Number
	p.Diagnostics = append(p.Diagnostics, d)
}

// Verdict says what kind of page it is. It never suppresses text.
type Verdict uint8

// The verdicts.
const (
	Text        Verdict = iota
	Blank               // nothing to read
	Scan                // pictures or outlines with no text to speak of: it needs OCR
	OCRLayer            // a scan with invisible text over it
	Undecodable         // most glyphs have no Unicode, or the page could not be read: it needs OCR
)

func (v Verdict) String() string {
	names := [...]string{"text", "blank", "scan", "ocr-layer", "undecodable"}
	if int(v) >= len(names) {
		return "unknown"
	}
	return names[v]
}

// NeedsOCR reports whether the page shows text that only OCR can give.
func (v Verdict) NeedsOCR() bool { return v == Scan || v == Undecodable }

// A Line is a stretch of words on one baseline with no wide gap in it. A row of a table, or of
// two columns, is several lines.
type Line struct {
	Text   string // in logical order
	Box    Box
	Size   float32 // font size in points
	Angle  int     // writing direction in degrees, clockwise: 0 is horizontal and 90 vertical
	Ruby   bool    // a reading set beside another line
	Hidden bool    // not visible to a reader
}
