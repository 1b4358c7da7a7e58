package picture

import (
	"context"
	"math"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/pdflow/pdflow/glyph"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/excerpt"
	"github.com/pdflow/pdflow/stages/internal/program"
	"github.com/pdflow/pdflow/stages/internal/raster"
)

const (
	// A figure is drawn at dotsPerInch, or more coarsely if a side would have over maxSide pixels.
	dotsPerInch, maxSide = 200, 2400
	// margin keeps the strokes at the edge of a figure whole, in points.
	margin = 2
	// maxPageTime is far above what a page's figures take. A file can make a renderer work without end.
	maxPageTime = time.Minute
)

// turns holds a token for each page whose pictures are being made. A batch has a pipeline for each core,
// and would otherwise start as many programs as the square of their number.
var turns = sync.OnceValue(func() chan struct{} { return make(chan struct{}, runtime.GOMAXPROCS(0)) })

// CanDraw reports whether the program is installed that draws what no single image shows.
func CanDraw() bool { return program.Pdftoppm.Check() == nil }

// convert gives each figure its file: the image that it is, or else a drawing of it. Failing that, each of its images has one.
func (a *Album) convert(ctx context.Context, j *job) error {
	if len(j.figures) == 0 {
		return nil
	}
	select {
	case turns() <- struct{}{}:
		defer func() { <-turns() }()
	case <-ctx.Done():
		return ctx.Err()
	}
	limited, cancel := context.WithTimeout(ctx, maxPageTime)
	defer cancel()
	alone := sync.OnceValue(func() []byte {
		file, _ := excerpt.Page(a.pdf, j.ref, "") // what cannot be copied is not drawn
		return file
	})
	for _, f := range j.figures {
		if a.spent.Load() || j.work > raster.WorkLimit(a.pdf) {
			break
		}
		if f.isImage() && a.addImages(ctx, j, f) {
			continue
		}
		message := "a figure is not one JPEG or PNG image: to draw it, install pdftoppm (Debian: poppler-utils)"
		if a.canDraw() {
			data, pixels, err := draw(limited, alone(), &j.PageInfo, f.box)
			if j.work += pixels; err == nil {
				f.files = []file{newFile(data, ".png", f.box)}
				continue
			}
			message = "a figure cannot be drawn: " + glyph.Clean(err.Error())
		}
		if f.diagnostics = append(f.diagnostics, pdfobj.Diagnostic{Severity: pdfobj.Warning, Cause: pdfobj.Unsupported, Message: message}); !f.isImage() {
			a.addImages(ctx, j, f)
		}
	}
	return ctx.Err()
}

// addImages gives a file to each of a figure's large images that a browser can show, and reports whether there is any.
func (a *Album) addImages(ctx context.Context, j *job, f *figure) bool {
	for _, image := range f.images {
		if !isLarge(image.Box) && len(f.images) > 1 || j.work > raster.WorkLimit(a.pdf) {
			continue
		}
		source := raster.Read(image.Image, a.pdf.Limits())
		mask := source.ReadMask(a.pdf.Limits())
		if source.Codec.Name == "DCTDecode" && source.JPEGSuffices() {
			f.files = append(f.files, newFile(source.Data, ".jpg", image.Box))
		} else if data, merged, err := a.encoder.Merged(ctx, source, mask); err == nil && (merged || mask == nil) {
			f.files = append(f.files, newFile(data, ".png", image.Box))
		}
		if j.work += source.Work; mask != nil {
			j.work += mask.Work
		}
	}
	return len(f.files) > 0
}

// draw returns a part of a page as a PNG file. The page goes through a pipe, and is never on a disk.
func draw(ctx context.Context, page []byte, info *block.PageInfo, box block.Box) (png []byte, pixels int64, err error) {
	box = block.Box{X0: max(box.X0-margin, 0), Y0: max(box.Y0-margin, 0), X1: min(box.X1+margin, info.Width), Y1: min(box.Y1+margin, info.Height)}
	scale := min(dotsPerInch/72.0, maxSide/max(box.Width(), box.Height(), 1))
	dots := func(points float32) string { return strconv.Itoa(max(int(math.Round(float64(points*scale))), 1)) }
	png, err = program.Pdftoppm.Run(ctx, page, "-png", "-scale-to", dots(max(info.Width, info.Height)),
		"-x", dots(box.X0), "-y", dots(box.Y0), "-W", dots(box.Width()), "-H", dots(box.Height()), "-")
	return png, int64(max(area(box)*scale*scale, 0)), err
}
