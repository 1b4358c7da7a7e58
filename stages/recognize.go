package stages

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/filter"
	"github.com/pdflow/pdflow/stages/internal/approx"
	"github.com/pdflow/pdflow/stages/internal/excerpt"
	"github.com/pdflow/pdflow/stages/internal/glyphfilter"
	"github.com/pdflow/pdflow/stages/internal/textlayer"
	"github.com/pdflow/pdflow/stages/ocr"
)

// What the engine's confidence in a page means.
const (
	doubtfulConfidence = 0.7 // some words are wrong
	failedConfidence   = 0.5 // most are, as in a language that the engine was not told of
	// minFailedCharacters is more than an engine imagines in a photograph.
	minFailedCharacters = 100
)

// maxSkew is halfway to the next right angle, in degrees.
const maxSkew = 45

// recognizeStage returns the stage that gives the pages which need OCR the text that the engine finds.
func (d *Document) recognizeStage() pipeline.Stage[*filter.Page, *filter.Page] {
	stage := pipeline.Stage[*filter.Page, *filter.Page]{Name: "ocr", Size: (*filter.Page).Size}
	if d.options.OCR != nil {
		if stage.Workers = d.options.OCR.Workers(); stage.Workers <= 0 {
			stage.Workers = runtime.GOMAXPROCS(0)
		}
	}
	stage.NewWorker = func(ctx context.Context) pipeline.Worker[*filter.Page, *filter.Page] {
		return pipeline.Worker[*filter.Page, *filter.Page]{
			Process: func(p *filter.Page) (*filter.Page, error) { return p, d.recognize(ctx, p) },
			Recover: func(p *filter.Page, e *pipeline.PanicError) *filter.Page {
				out := new(filter.Page)
				out.PageInfo = lostTo(e, p.PageInfo)
				return out
			},
		}
	}
	return stage
}

// isAboutUnreadText reports whether a diagnostic is one that OCR answers.
func isAboutUnreadText(d pdfobj.Diagnostic) bool {
	return d.Cause == pdfobj.Scanned || d.Cause == pdfobj.NoUnicode
}

func (d *Document) recognize(ctx context.Context, p *filter.Page) error {
	// A page that was lost to damage or a limit would show no more to a renderer. The neighbours of selected
	// pages are only evidence, which is not worth seconds.
	if d.options.OCR == nil || !p.Unread() || !slices.ContainsFunc(p.Diagnostics, isAboutUnreadText) || !d.options.Pages.Contains(p.Number) {
		return nil
	}
	tracePage(ctx, p.Number)
	file, problems := d.pageAlone(p.Number, p.Verdict == block.Scan)
	if err := d.pdf.Err(); err != nil {
		return err
	}
	found, err := d.options.OCR.Recognize(ctx, ocr.Page{Number: p.Number, Width: p.Width, Height: p.Height, PDF: file, Ruby: d.options.Ruby})
	switch {
	case ctx.Err() != nil || errors.Is(err, ocr.ErrUnavailable):
		return err
	case err != nil:
		p.Report(pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.Scanned, Message: "OCR failed: " + glyph.Clean(err.Error())})
		return nil
	}
	p.Diagnostics = slices.DeleteFunc(p.Diagnostics, isAboutUnreadText)
	for _, problem := range problems {
		if !slices.Contains(p.Diagnostics, problem) {
			p.Report(problem)
		}
	}
	reportConfidence(&p.PageInfo, found)
	glyphfilter.AddLayer(p, func() { textlayer.Add(&p.Page, found) })
	reconcileRuns(&p.Page)
	if p.Skew = 0; approx.Abs(found.Skew) < maxSkew {
		p.Skew = float32(math.Tan(float64(found.Skew) * math.Pi / 180))
	}
	return nil
}

// pageAlone returns a page as a file of its own. Of a scan it leaves the stamps unpainted: they have been read,
// and would spoil the words under them.
func (d *Document) pageAlone(number int, scan bool) ([]byte, []pdfobj.Diagnostic) {
	prologue := ""
	if scan {
		prologue = "3 Tr\n"
	}
	for ref := range d.pdf.Pages(number) {
		return excerpt.Page(d.pdf, ref, prologue)
	}
	return nil, nil
}

func reportConfidence(p *block.PageInfo, found ocr.Result) {
	confidence, characters := ocr.Confidence(found.Lines...)
	if !(confidence > 0) { // an engine may give any number
		confidence = 0
	}
	p.OCR = block.Recognition{Done: true, Confidence: min(confidence, 1)}
	switch {
	case confidence < failedConfidence && characters >= minFailedCharacters:
		p.Report(pdfobj.Diagnostic{
			Severity: pdfobj.Lost, Cause: pdfobj.Scanned, Message: "OCR could not read most of the words; name their language with --ocr=LANGS",
		})
	case confidence < doubtfulConfidence && characters > 0:
		p.Report(pdfobj.Diagnostic{Severity: pdfobj.Warning, Cause: pdfobj.Scanned, Message: "OCR is unsure of the words"})
	}
}
