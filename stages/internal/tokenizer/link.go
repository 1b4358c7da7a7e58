package tokenizer

import (
	"bytes"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/tokenize"
)

const (
	maxTarget = 16 << 10 // bytes; twice what web servers commonly accept
	maxLinks  = 4 << 10  // areas on a page
)

// LinksLeftOut returns the diagnostic for a page whose links or struck areas are past a limit.
func LinksLeftOut() pdfobj.Diagnostic {
	return pdfobj.Diagnostic{
		Severity: pdfobj.Warning, Cause: pdfobj.OverLimit,
		Message: "links or strike-outs are too long or too many, so some text is written without them",
	}
}

func (w *Worker) addLink(list *annotationList, dict pdfobj.Value) {
	uri := dict.Get("A").Get("URI")
	if uri.Kind() != pdfobj.String {
		return
	}
	if w.overlong[uri.ID()] || list.areas >= maxAreas {
		list.overLimit = true
		return
	}
	target := resolve(w.base(), targetOf(uri))
	if len(target) > maxTarget {
		w.overlong[uri.ID()], list.overLimit = true, true
	} else if target != "" {
		for _, area := range list.areasOf(dict) {
			list.addArea(area, target)
		}
	}
}

// addArea joins an area to the one before it if it carries that on, as where each letter has a link.
func (l *annotationList) addArea(area pdfobj.Rect, target string) {
	const gap = 0.5 // in units of user space
	if n := len(l.links); n > 0 && l.links[n-1].URI == target {
		last := &l.links[n-1].Rect
		if last.Y0 == area.Y0 && last.Y1 == area.Y1 && last.X0 <= area.X0 && area.X0 <= last.X1+gap {
			last.X1 = max(last.X1, area.X1)
			return
		}
	}
	if len(l.links) == maxLinks {
		l.overLimit = true
		return
	}
	l.links = append(l.links, tokenize.Link{Rect: area, URI: target})
}

// targetOf reads a URI, which is UTF-8 (ISO 32000-2 §12.6.4.8). Some writers make it a text string.
func targetOf(uri pdfobj.Value) string {
	b := uri.Bytes()
	if !utf8.Valid(b) {
		return pdfobj.DecodeText(b)
	}
	return string(bytes.TrimRight(bytes.TrimPrefix(b, []byte("\ufeff")), "\x00"))
}

// baseOf returns the URI that the document's relative links start from, or nil.
func baseOf(catalog pdfobj.Value) *url.URL {
	text := targetOf(catalog.Get("URI").Get("Base"))
	if base, err := url.Parse(text); err == nil && base.IsAbs() && len(text) <= maxTarget {
		return base
	}
	return nil
}

// resolve makes a relative target absolute (RFC 3986 §5.2), and leaves any other as it is written.
func resolve(base *url.URL, target string) string {
	if base == nil || target == "" {
		return target
	}
	reference, err := url.Parse(strings.TrimSpace(target))
	if err != nil || reference.IsAbs() {
		return target
	}
	return base.ResolveReference(reference).String()
}
