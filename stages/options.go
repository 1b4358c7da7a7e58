package stages

import (
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/ocr"
	"github.com/pdflow/pdflow/stages/render"
)

// A Mode is a way of finding a page's blocks and their order.
type Mode uint8

// The modes.
const (
	Tagged   Mode = iota // the structure tree where it is sound and geometry elsewhere, page by page
	Geometry             // geometry alone
	Legacy               // a block for each line, in stream order, with nothing removed or joined
)

// Options say how a document is read and written. The zero value gives all pages as plain text.
type Options struct {
	// Password is tried if the empty one does not open the file.
	Password string
	Limits   pdfobj.Limits

	Mode  Mode
	Pages PageSet
	// KeepHeaders keeps running heads, feet, page numbers and watermarks. [Document.Pages] and the JSON
	// formats always have them, labelled.
	KeepHeaders bool
	// KeepHidden keeps the text that no reader sees: off the page, clipped away, in a layer that is off,
	// covered, of the colour behind it, too small, or unpainted where nothing shows it.
	KeepHidden bool
	// PageBreaks joins nothing across pages, and marks the end of each in written output.
	PageBreaks bool

	// OCR, if not nil, reads the pages whose verdict says that they need it.
	OCR ocr.Engine
	// Comments adds reviewers' notes and highlights.
	Comments bool

	// Format, Ruby, Footnotes and ChunkSize apply to written output, as in [render.Options].
	Format    render.Format
	Ruby      bool
	Footnotes bool
	ChunkSize int
	// Images, if set, is a folder that gets the pictures of figures when Markdown or chunks are written. The
	// links start with it as it is given or, if OutputDir is set, lead to it from there.
	Images, OutputDir string

	// Links, Labels and Lines ask for what takes extra work: the targets of links, printed page numbers,
	// and the place of each line. Each is implied by a Format that needs it.
	Links, Labels, Lines bool
	// Words gives each block its words, with their places and fonts.
	Words bool
	// IgnoreOutline saves reading the outline, which helps to find headings and their levels but never
	// changes the text. Writing a Format that shows no headings implies it.
	IgnoreOutline bool

	// Engine sets the number of workers, the bounds and timing. It never changes the result.
	Engine pipeline.Config
	// Progress, if not nil, is called after each page on the goroutine that receives the pages.
	Progress func(done, total int)
}
