package raster

import (
	"fmt"

	"github.com/pdflow/pdflow/pdfobj"
)

// WorkLimit returns the bound on the [Source.Work] of all a document's images.
func WorkLimit(pdf *pdfobj.Document) int64 {
	const (
		spareStreams = 8    // in units of the limit on a decoded stream
		perFileByte  = 4096 // Flate shrinks a blank image a thousand times, and a mask adds to its pixels
	)
	return spareStreams*int64(pdf.Limits().DecodedBytes) + perFileByte*int64(pdf.Size())
}

// OverWork returns the diagnostic for the page on which that limit is passed.
func OverWork(limit int64, page int) pdfobj.Diagnostic {
	return pdfobj.Diagnostic{
		Severity: pdfobj.Lost, Cause: pdfobj.OverLimit, Page: page,
		Message: fmt.Sprintf("the images are over the limit of %d bytes of pixels for a file of this size, and the rest are left out", limit),
	}
}
