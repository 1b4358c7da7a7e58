package ocr

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pdflow/pdflow/stages/internal/program"
	"github.com/pdflow/pdflow/stages/ocr/internal/scan"
)

const (
	dotsPerInch = 300
	// maxPixels is a sheet of A2. A larger page is drawn more coarsely, as is one that is longer than Tesseract takes.
	maxPixels, maxSide = 36e6, 30_000
	// maxPageTime is far above the seconds that a page takes. A file can make a renderer work without end.
	maxPageTime = 5 * time.Minute
	// sureConfidence is passed by any fair print, and not by text that is upside down or in another script.
	sureConfidence = 0.7
)

// Tesseract is the built-in [Engine]. It runs the programs pdftoppm and tesseract, and talks to them through
// pipes, so that nothing of the document is on a command line or a disk.
type Tesseract struct {
	languages []string
	turns     chan struct{} // holds a token for each page that is being read
	installed func() (installed, error)
}

// NewTesseract returns an engine for languages as Tesseract names them, such as "jpn+eng". A language's model
// for vertical writing is used where it is installed. With no languages, a page is English unless it turns out
// to be in the script of another one that is installed. The engine reads at most workers pages at once,
// however many documents share it; 0 is one for each core.
func NewTesseract(languages string, workers int) *Tesseract {
	t := &Tesseract{
		languages: strings.FieldsFunc(languages, func(r rune) bool { return r == '+' || r == ',' }),
		turns:     make(chan struct{}, cmp.Or(max(workers, 0), runtime.GOMAXPROCS(0))),
	}
	t.installed = sync.OnceValues(t.findPrograms)
	return t
}

func (t *Tesseract) findPrograms() (installed, error) {
	if err := cmp.Or(program.Tesseract.Check(), program.Pdftoppm.Check()); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxPageTime)
	defer cancel()
	models, err := listInstalled(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return models, models.check(t.firstLanguages())
}

func (t *Tesseract) firstLanguages() []string {
	if len(t.languages) == 0 {
		return []string{defaultLanguage}
	}
	return t.languages
}

// Check returns [ErrUnavailable], with what to install, if a program or a language is missing.
func (t *Tesseract) Check() error {
	_, err := t.installed()
	return err
}

// String names the engine and the models that it may use, so that a batch is made again when one is installed.
func (t *Tesseract) String() string {
	models, _ := t.installed() // without them nothing is read
	if len(t.languages) == 0 {
		return fmt.Sprint("tesseract:", models)
	}
	level, vertical := models.models(t.languages)
	return "tesseract:" + level + "," + vertical
}

// Workers implements [Engine].
func (t *Tesseract) Workers() int { return cap(t.turns) }

// Recognize implements [Engine].
func (t *Tesseract) Recognize(ctx context.Context, page Page) (Result, error) {
	models, err := t.installed()
	if err != nil {
		return Result{}, err
	}
	select {
	case t.turns <- struct{}{}:
		defer func() { <-t.turns }()
	case <-ctx.Done():
		return Result{}, context.Cause(ctx)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxPageTime, fmt.Errorf("the page took more than %v", maxPageTime))
	defer cancel()
	picture, err := draw(ctx, page)
	if err != nil {
		return Result{}, err
	}
	return t.readBest(ctx, newReader(picture, page, models))
}

// readBest asks which way up a page is, and in what script, only if it reads badly: that takes a third as long as reading it.
func (t *Tesseract) readBest(ctx context.Context, r *reader) (best Result, err error) {
	bestConfidence := float32(-1)
	try := func(languages []string, quarters int) {
		if err != nil {
			return
		}
		var found Result
		found, err = r.read(ctx, languages, quarters)
		if confidence, _ := Confidence(found.Lines...); confidence > bestConfidence {
			best, bestConfidence = found, confidence
		}
	}
	if r.marks.IsEmpty() {
		return Result{}, nil
	}
	if try(t.firstLanguages(), 0); err != nil || bestConfidence >= sureConfidence {
		return best, err
	}
	quarters, script := r.orientation(ctx)
	if quarters != 0 {
		try(t.firstLanguages(), quarters)
	}
	if len(t.languages) == 0 && bestConfidence < sureConfidence {
		for _, language := range r.models.forScript(script) {
			if try([]string{language}, quarters); isJapanese(best.Lines) {
				break
			}
		}
	}
	return best, cmp.Or(err, context.Cause(ctx))
}

func draw(ctx context.Context, page Page) (*scan.Page, error) {
	width, height := float64(page.Width), float64(page.Height)
	scale := min(dotsPerInch/72.0, math.Sqrt(maxPixels/(width*height)), maxSide/max(width, height))
	longer := strconv.Itoa(int(math.Round(scale * max(width, height))))
	pgm, err := program.Pdftoppm.Run(ctx, page.PDF, "-gray", "-scale-to", longer, "-")
	if err != nil {
		return nil, err
	}
	picture, err := scan.Decode(pgm)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program.Pdftoppm.Name, err)
	}
	return picture, nil
}
