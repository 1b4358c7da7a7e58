package stages_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pipeline"
	"github.com/pdflow/pdflow/stages"
)

// textHandler answers a PDF with its text. Its requests together keep to about the given bytes of memory, if
// GOMEMLIMIT is set to the same: without that, garbage may double them.
func textHandler(deadline time.Duration, memory int) http.HandlerFunc {
	const perRequest = 256 << 20
	turns := make(chan struct{}, max(memory/perRequest, 1))
	options := stages.Options{
		Limits: pdfobj.Limits{
			BufferedBytes: perRequest / 16, DecodedBytes: perRequest / 32, PageWork: perRequest / 32,
			PageGlyphs: 200_000, PageLines: 20_000,
		},
		Engine: pipeline.Config{Workers: 1, MaxBytes: perRequest / 32},
	}
	return func(w http.ResponseWriter, r *http.Request) {
		end := time.Now().Add(deadline)
		ctx, cancel := context.WithDeadline(r.Context(), end)
		defer cancel()
		// A slow client must not keep its turn. A recorder has no deadlines, and fails these.
		_ = http.NewResponseController(w).SetReadDeadline(end)
		_ = http.NewResponseController(w).SetWriteDeadline(end.Add(time.Second))
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
		case <-ctx.Done():
			http.Error(w, ctx.Err().Error(), statusOf(ctx.Err()))
			return
		}

		doc, err := stages.OpenReaderContext(ctx, r.Body, options)
		if err != nil {
			http.Error(w, err.Error(), statusOf(err))
			return
		}
		defer doc.Close()
		// The text streams, so only a trailer can say whether it is whole.
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Trailer", "Complete")
		summary, err := doc.Write(ctx, w)
		w.Header().Set("Complete", fmt.Sprint(err == nil && summary.Complete()))
	}
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, pdfobj.ErrTooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded):
		return http.StatusServiceUnavailable
	}
	return http.StatusUnprocessableEntity
}

// A server gives each request a deadline, and all of them together one bound on memory.
func ExampleOpenReaderContext() {
	sample, err := os.ReadFile("../testdata/sample.pdf")
	if err != nil {
		log.Fatal(err)
	}
	post := func(deadline time.Duration, body io.Reader) {
		w := httptest.NewRecorder()
		textHandler(deadline, 1<<30)(w, httptest.NewRequest(http.MethodPost, "/text", body))
		first, _, _ := strings.Cut(w.Body.String(), "\n")
		fmt.Printf("%d %q %s\n", w.Code, w.Result().Trailer.Get("Complete"), first)
	}
	post(time.Minute, bytes.NewReader(sample))
	post(time.Minute, strings.NewReader("a letter"))
	post(time.Minute, bytes.NewReader(make([]byte, 17<<20)))
	stalled, client := io.Pipe()
	defer client.Close()
	post(200*time.Millisecond, stalled)
	// Output:
	// 200 "true" A Walk at Low Tide
	// 422 "" not a PDF file
	// 413 "" the input is too large to hold in memory: the limit is 16777216 bytes
	// 503 "" context deadline exceeded
}
