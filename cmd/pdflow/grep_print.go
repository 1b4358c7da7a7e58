package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/search"
)

const outputBuffer = 64 << 10

// A matchPrinter writes grep's results. Its writer keeps the first error, for the caller's Flush.
type matchPrinter struct {
	*grepFlags
	painter
	out *bufio.Writer
}

var errEnough = errors.New("enough matches")

// limit returns how many matches of a file are wanted.
func (p *matchPrinter) limit() int {
	limit := p.maxCount
	if limit < 0 {
		limit = math.MaxInt
	}
	if p.quiet || p.listMatching || p.listOthers {
		return min(limit, 1)
	}
	return limit
}

// printFile returns no summary if the search stopped early.
func (p *matchPrinter) printFile(name string, file *search.File) (matches int, summary *stages.Summary, err error) {
	label := p.paint(nil, terminal.Magenta, terminal.Printable(name))
	var prefix []byte
	if !p.noFilename {
		prefix = fmt.Appendf(nil, "%s:", label)
	}
	interactive, limit := isTerminal(os.Stdout), p.limit()
	summary, err = file.Each(func(hit search.Hit) (err error) {
		hit.Matches = hit.Matches[:min(len(hit.Matches), limit-matches)]
		if err = p.printHit(name, prefix, hit); err == nil && interactive {
			err = p.out.Flush()
		}
		if matches += len(hit.Matches); matches == limit {
			return cmp.Or(err, errEnough)
		}
		return err
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	switch {
	case err != nil, p.quiet:
	case p.listMatching && matches > 0, p.listOthers && matches == 0:
		_, err = fmt.Fprintf(p.out, "%s\n", label)
	case p.count:
		_, err = fmt.Fprintf(p.out, "%s%d\n", prefix, matches)
	}
	return matches, summary, err
}

func (p *matchPrinter) printHit(name string, prefix []byte, hit search.Hit) error {
	switch {
	case p.quiet, p.count, p.listMatching, p.listOthers:
		return nil
	case p.json:
		return p.printJSON(name, hit)
	}
	lines := p.out.AvailableBuffer()
	for i := 0; i < len(hit.Matches); {
		m := hit.Matches[i]
		if p.onlyMatching && (p.search.Invert || m.Start == m.End) { // as in grep, these count but do not show
			i++
			continue
		}
		shared := p.onLineOfFirst(hit.Block, hit.Matches[i:])
		lines = p.appendPage(append(lines, prefix...), hit, i)
		lines = append(p.appendMatches(lines, hit.Block.Text, shared), '\n')
		i += len(shared)
	}
	_, err := p.out.Write(lines)
	return err
}

// onLineOfFirst returns the first match, and each next that starts on the same page in the context of the last.
func (p *matchPrinter) onLineOfFirst(b *block.Block, matches []search.Range) []search.Range {
	n, page := 1, b.PageAt(matches[0].Start)
	for n < len(matches) && matches[n].Start < p.contextEnd(b.Text, matches[n-1]) && b.PageAt(matches[n].Start) == page {
		n++
	}
	return matches[:n]
}

// appendPage appends the page of a hit's ith match, if that is wanted.
func (p *matchPrinter) appendPage(line []byte, hit search.Hit, i int) []byte {
	if p.noFilename && !p.pageNumber && !p.printedNumber {
		return line
	}
	page := strconv.Itoa(hit.Block.PageAt(hit.Matches[i].Start))
	if p.printedNumber {
		page = cmp.Or(shownOnALine(hit.Labels[i]), page)
	}
	return append(p.paint(line, terminal.Green, page), ':')
}

func (p *matchPrinter) appendMatches(line []byte, text string, matches []search.Range) []byte {
	style := terminal.BoldRed
	if p.search.Invert {
		style = terminal.Plain
	}
	done := p.contextStart(text, matches[0])
	for _, m := range matches {
		line = append(line, oneLine(text[done:m.Start])...)
		line, done = p.paint(line, style, oneLine(text[m.Start:m.End])), m.End
	}
	return append(line, oneLine(text[done:p.contextEnd(text, search.Range{End: done})])...)
}

// oneLine keeps the lines of code and the rows of a table from passing for results.
func oneLine(text string) string {
	return terminal.PrintableLines(strings.ReplaceAll(text, "\n", " "))
}

func (p *matchPrinter) contextStart(text string, m search.Range) int {
	for n := uint(0); n < p.context && m.Start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(text[:m.Start])
		m.Start -= size
	}
	return m.Start
}

func (p *matchPrinter) contextEnd(text string, m search.Range) int {
	for n := uint(0); n < p.context && m.End < len(text); n++ {
		_, size := utf8.DecodeRuneInString(text[m.End:])
		m.End += size
	}
	return m.End
}

func (p *matchPrinter) printJSON(name string, hit search.Hit) error {
	type record struct {
		File   string `json:"file"`
		Page   int    `json:"page"`
		Label  string `json:"label,omitempty"`
		Before string `json:"before"`
		Match  string `json:"match"`
		After  string `json:"after"`
		Rects  []rect `json:"rects"`
	}
	text := hit.Block.Text
	for i, m := range hit.Matches {
		r := record{
			File: name, Page: hit.Block.PageAt(m.Start), Label: hit.Labels[i], Rects: rectsOf(hit.Block, m),
			Before: text[p.contextStart(text, m):m.Start], Match: text[m.Start:m.End], After: text[m.End:p.contextEnd(text, m)],
		}
		if err := terminal.WriteJSON(p.out, r); err != nil {
			return err
		}
	}
	return nil
}

// A rect is a place as the JSON formats write it.
type rect struct {
	Page int        `json:"page"`
	BBox [4]float64 `json:"bbox"`
}

func rectsOf(b *block.Block, m search.Range) []rect {
	hundredths := func(points float32) float64 { return math.Round(float64(points)*100) / 100 }
	rects := []rect{}
	for _, r := range b.Rects(m.Start, m.End) {
		rects = append(rects, rect{r.Page, [4]float64{hundredths(r.Box.X0), hundredths(r.Box.Y0), hundredths(r.Box.X1), hundredths(r.Box.Y1)}})
	}
	return rects
}
