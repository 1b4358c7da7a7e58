package stages

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

// ErrIncomplete says that not everything was read: see [Summary.Complete].
var ErrIncomplete = errors.New("not everything could be read")

// A Summary adds up what a run found. The zero value is ready for use.
type Summary struct {
	// Pages is the number of pages read.
	Pages int
	// NeedOCR lists the pages that show text which could not be given. Empty means none.
	NeedOCR []PageRange

	verdicts [block.Undecodable + 1]int
	notices  []Notice
	index    map[pdfobj.Diagnostic]int // of notices, by severity, cause and message
}

// A Notice stands for all the diagnostics of a run that have one message.
type Notice struct {
	Severity pdfobj.Severity
	Cause    pdfobj.Cause
	Message  string
	Pages    []PageRange // empty if it is about the whole document
	Object   int         // the object's number, if all are about the same one
	Count    int         // the sum of their counts
	Quote    string      // that of the first
}

// AddPage counts a page, with its verdict and diagnostics. Pages must be added in order.
func (s *Summary) AddPage(page *block.PageInfo) {
	s.Pages++
	if int(page.Verdict) < len(s.verdicts) && !page.OCR.Done { // a stage may have set any value
		s.verdicts[page.Verdict]++
	}
	s.Add(page.Diagnostics...)
	if page.Unread() {
		s.NeedOCR = PageSet(s.NeedOCR).extended(PageRange{page.Number, page.Number})
	}
}

// Add counts diagnostics, such as those of [pdfobj.Document.Diagnostics].
func (s *Summary) Add(diagnostics ...pdfobj.Diagnostic) {
	for _, d := range diagnostics {
		key := pdfobj.Diagnostic{Severity: d.Severity, Cause: d.Cause, Message: d.Message}
		at, seen := s.index[key]
		if !seen {
			if s.index == nil {
				s.index = map[pdfobj.Diagnostic]int{}
			}
			at = len(s.notices)
			s.index[key] = at
			s.notices = append(s.notices, Notice{Severity: d.Severity, Cause: d.Cause, Message: d.Message, Object: d.Object, Quote: d.Quote})
		}
		n := &s.notices[at]
		n.Count += d.Count
		if n.Object != d.Object {
			n.Object = 0
		}
		if d.Page > 0 {
			n.Pages = PageSet(n.Pages).extended(PageRange{d.Page, d.Page})
		}
	}
}

// Notices returns the diagnostics summed up: the most severe first, and then in order of appearance.
// The first is of severity [pdfobj.Lost] exactly if the run was not complete.
func (s *Summary) Notices() []Notice {
	notices := slices.Clone(s.notices)
	lost := Notice{Severity: pdfobj.Lost, Pages: s.NeedOCR}
	switch {
	case s.onlyScans():
		notices = slices.DeleteFunc(notices, func(n Notice) bool { return n.Cause == pdfobj.Scanned && !n.lost() })
		lost.Cause, lost.Message = pdfobj.Scanned, "only scans, with no text to read: use --ocr"
		notices = append(notices, lost)
	case s.verdicts[block.Undecodable] > 0 && !slices.ContainsFunc(notices, Notice.lost):
		lost.Cause, lost.Message = pdfobj.NoUnicode, "the text cannot be decoded: it needs OCR"
		notices = append(notices, lost)
	}
	slices.SortStableFunc(notices, func(a, b Notice) int { return cmp.Compare(b.Severity, a.Severity) })
	return notices
}

func (s *Summary) onlyScans() bool {
	return s.verdicts[block.Scan] > 0 && s.verdicts[block.Scan]+s.verdicts[block.Blank] == s.Pages
}

// Complete reports whether everything was read. It was not if all or part of a page or stream was
// lost, if a page is mostly undecodable, or if the pages are only scans. Repaired damage, a few glyphs
// without Unicode and a scan among pages of text leave it true.
func (s *Summary) Complete() bool { return !slices.ContainsFunc(s.Notices(), Notice.lost) }

// Err returns nil if everything was read, and otherwise [ErrIncomplete] with the first reason.
func (s *Summary) Err() error {
	if s.Complete() {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrIncomplete, s.Notices()[0])
}

func (n Notice) lost() bool { return n.Severity == pdfobj.Lost }

// maxListedRanges keeps a notice about scattered pages to one readable line.
const maxListedRanges = 12

// String returns the notice as one line, such as "pages 3-5,9: object 12: the stream is cut short".
func (n Notice) String() string {
	var b strings.Builder
	if pages := PageSet(n.Pages); len(pages) > 0 {
		b.WriteString("page")
		if pages.count(LastPage) > 1 {
			b.WriteByte('s')
		}
		listed := min(len(pages), maxListedRanges)
		fmt.Fprintf(&b, " %s", pages[:listed])
		if listed < len(pages) {
			fmt.Fprintf(&b, " and %d more", pages[listed:].count(LastPage))
		}
		b.WriteString(": ")
	}
	b.WriteString(pdfobj.Diagnostic{Object: n.Object, Count: n.Count, Message: n.Message, Quote: n.Quote}.Error())
	return b.String()
}
