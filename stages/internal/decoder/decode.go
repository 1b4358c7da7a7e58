// Package decoder is the second stage. It decrypts and unfilters a page's content streams.
package decoder

import (
	"fmt"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/decode"
	"github.com/pdflow/pdflow/stages/internal/recycle"
	"github.com/pdflow/pdflow/stages/internal/tokenizer"
	"github.com/pdflow/pdflow/stages/tokenize"
)

var pages recycle.Pool[decode.Page]

// A large buffer that a small page has inherited is not kept: in a long batch, every pooled page
// would come to hold the largest that there was.
const largeBuffer, wastefulRatio = 256 << 10, 16

// Release gives up the page and its Content.
func Release(p *decode.Page) {
	if cap(p.Content) > max(largeBuffer, wastefulRatio*len(p.Content)) {
		p.Content = nil
	}
	*p = decode.Page{Content: p.Content[:0]}
	pages.Put(p)
}

// Process decodes the page's content and releases in. Of a damaged stream it keeps what decodes.
func Process(in *tokenize.Page) *decode.Page {
	p := pages.Get()
	p.PageInfo, p.Setting = in.PageInfo, in.Setting
	const usualContent = 64 << 10
	p.Content = recycle.Room(p.Content, usualContent)
	for _, stream := range in.Contents {
		content, suspect, err := stream.AppendChecked(p.Content)
		if p.Content, p.Suspect = content, p.Suspect || suspect; err != nil {
			d := pdfobj.AsDiagnostic(err)
			if p.Report(d); d.Cause == pdfobj.OverLimit {
				break // finding that out is costly, and the page may list the stream many times
			}
		}
		if len(p.Content) > p.Limits.PageWork {
			p.Content = p.Content[:0]
			p.Report(OverWork(p.Limits))
			break
		}
		// An operator's operands may lie in the part before it, but no token spans two (ISO 32000-2 §7.7.3.3).
		p.Content = append(p.Content, '\n')
	}
	tokenizer.Release(in)
	return p
}

// OverWork returns the diagnostic for a page that is past limits.PageWork.
func OverWork(limits pdfobj.Limits) pdfobj.Diagnostic {
	return pdfobj.Diagnostic{
		Severity: pdfobj.Lost, Cause: pdfobj.OverLimit,
		Message: fmt.Sprintf("the page's content, with its forms, is over the limit of %d bytes", limits.PageWork),
	}
}
