package export

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/raster"
)

// An Image is an image that a page draws, as files.
type Image struct {
	Page   int
	Object int // 0 for an inline image
	// Files are named like page3-001.png. There are several if a JPEG alone would look wrong, if a mask
	// cannot be merged, or if raw data needs a description.
	Files []File
}

// Images calls visit for each image that the selected pages draw, in order and once a page, until that
// returns an error. The summary says what could not be read or converted on those pages.
func Images(ctx context.Context, doc *stages.Document, pages stages.PageSet, visit func(Image) error) (*stages.Summary, error) {
	pdf, encoder, done := doc.PDF(), new(raster.Encoder), new(pdfobj.Cache[pdfobj.ID, conversion])
	s := doc.With(stages.Options{Pages: pages, Mode: stages.Legacy}).Stages() // that mode reads no neighbours
	content := pipeline.Parallel(pipeline.Parallel(s.Source, s.Tokenize), s.Decode)
	found := pipeline.InOrder(content, pipeline.OrderedStage[*decode.Page, *imageJob]{
		Name: "find",
		NewWorker: func(context.Context) pipeline.OrderedWorker[*decode.Page, *imageJob] {
			return pipeline.OrderedWorker[*decode.Page, *imageJob]{Add: imageFinder{interpreter.NewWorker(interpreter.NewShared(pdf))}.find}
		},
		Size: (*imageJob).size,
	})
	converted := pipeline.Parallel(found, pipeline.Stage[*imageJob, *imageJob]{
		Name: "convert",
		NewWorker: func(ctx context.Context) pipeline.Worker[*imageJob, *imageJob] {
			c := converter{ctx, encoder, pdf.Limits(), done}
			return pipeline.Worker[*imageJob, *imageJob]{Process: c.process, Recover: (*imageJob).abandon}
		},
		Size: (*imageJob).size,
	})
	summary, budget := new(stages.Summary), imageBudget{limit: raster.WorkLimit(pdf), paid: map[int]bool{}}
	for job, err := range converted.All(ctx, pipeline.Config{}) {
		if err = cmp.Or(pdf.Err(), err); err != nil {
			return summary, err
		}
		if !budget.admits(job) {
			summary.Add(raster.OverWork(budget.limit, job.Page))
			break
		}
		if summary.Add(job.diagnostics...); len(job.Files) > 0 {
			if err := visit(job.Image); err != nil {
				return summary, err
			}
		}
	}
	return summary, nil
}

// An imageBudget bounds the work on a document's images. It is spent in the order of the output, so where
// it runs out does not depend on the workers.
type imageBudget struct {
	limit, spent int64
	paid         map[int]bool // by object
}

func (b *imageBudget) admits(j *imageJob) bool {
	if j.Object == 0 || !b.paid[j.Object] {
		b.spent, b.paid[j.Object] = b.spent+j.work, true
	}
	return b.spent <= b.limit
}

// An imageJob is an image on its way to files or, if it has no name, only a page's diagnostics.
type imageJob struct {
	Image
	name        string
	source      interpreter.Image
	work        int64
	diagnostics []pdfobj.Diagnostic
}

func (j *imageJob) size() int { return len(j.source.Data) + sizeOf(j.Files) }

func sizeOf(files []File) (size int) {
	for _, file := range files {
		size += len(file.Data)
	}
	return size
}

func (j *imageJob) report(d pdfobj.Diagnostic) {
	d.Page, d.Object = j.Page, j.Object
	j.diagnostics = append(j.diagnostics, d)
}

func (j *imageJob) abandon(e *pipeline.PanicError) *imageJob {
	j.report(pdfobj.Diagnostic{Severity: pdfobj.Lost, Cause: pdfobj.Internal, Message: e.Error()})
	return j
}

// maxPageImages is several times what a page has when a printer driver cuts its pictures into tiles.
const maxPageImages = 100_000

type imageFinder struct{ worker *interpreter.Worker }

func (f imageFinder) find(in *decode.Page) ([]*imageJob, error) {
	type identity struct {
		object, space pdfobj.ID
		dict, data    string
	}
	page := &imageJob{Image: Image{Page: in.Number}}
	jobs, seen, tooMany := []*imageJob{page}, map[identity]bool{}, false
	f.worker.OnImage = func(image interpreter.Image) {
		id := identity{object: image.Dict.ID()}
		if image.Data != nil {
			id = identity{dict: string(image.Dict.Raw()), data: string(image.Data)}
			if image.ColorSpace.Object() != 0 {
				id.space = image.ColorSpace.ID()
			}
		}
		if tooMany = tooMany || !seen[id] && len(seen) == maxPageImages; seen[id] || tooMany {
			return
		}
		seen[id] = true
		jobs = append(jobs, &imageJob{
			Image: Image{Page: page.Page, Object: image.Dict.Object()},
			name:  fmt.Sprintf("page%d-%03d", page.Page, len(seen)), source: image.Detached(),
		})
	}
	out := f.worker.Process(in)
	defer interpreter.Release(out)
	for _, d := range out.Diagnostics {
		if d.Severity == pdfobj.Lost && d.Cause != pdfobj.NoUnicode {
			page.diagnostics = append(page.diagnostics, d)
		}
	}
	if tooMany {
		page.report(pdfobj.Diagnostic{
			Severity: pdfobj.Lost, Cause: pdfobj.OverLimit, Message: fmt.Sprintf("the page is over the limit of %d images", maxPageImages),
		})
	}
	return jobs, nil
}
