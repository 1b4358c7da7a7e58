package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/search"
)

const outputBuffer = 64 << 10

// A matchPrinter writes grep's results. Its writer keeps the first error, for the caller's Flush.
type matchPrinter struct {
	*grepFlags
	painter
	out *bufio.Writer
}

var errEnough = errors.New("one match is enough")

// printFile returns no summary if the search stopped early.
func (p *matchPrinter) printFile(name string, file *search.File) (matches int, summary *stages.Summary, err error) {
	label := p.paint(nil, terminal.Magenta, terminal.Printable(name))
	interactive := isTerminal(os.Stdout)
	summary, err = file.Each(func(hit search.Hit) (err error) {
		matches += len(hit.Matches)
		switch {
		case p.list:
			return errEnough
		case p.json:
			err = p.printJSON(name, hit)
		case !p.count:
			err = p.printLines(label, hit)
		}
		if interactive {
			return p.out.Flush()
		}
		return err
	})
	switch {
	case errors.Is(err, errEnough):
		_, err = fmt.Fprintf(p.out, "%s\n", label)
	case err == nil && p.count:
		_, err = fmt.Fprintf(p.out, "%s:%d\n", label, matches)
	}
	return matches, summary, err
}

// printLines gives each match a line, but for one that starts on the same page in the context of the last.
func (p *matchPrinter) printLines(label []byte, hit search.Hit) error {
	text, line := hit.Block.Text, p.out.AvailableBuffer()
	for matches := hit.Matches; len(matches) > 0; {
		page := hit.Block.PageAt(matches[0].Start)
		line = append(append(line, label...), ':')
		line = append(p.paint(line, terminal.Green, strconv.Itoa(page)), ':')
		done := p.contextStart(text, matches[0])
		for end := matches[0].Start + 1; len(matches) > 0 && matches[0].Start < end && hit.Block.PageAt(matches[0].Start) == page; {
			m := matches[0]
			line = append(line, oneLine(text[done:m.Start])...)
			line = p.paint(line, terminal.BoldRed, oneLine(text[m.Start:m.End]))
			done, end, matches = m.End, p.contextEnd(text, m), matches[1:]
		}
		line = append(append(line, oneLine(text[done:p.contextEnd(text, search.Range{End: done})])...), '\n')
	}
	_, err := p.out.Write(line)
	return err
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
		Before string `json:"before"`
		Match  string `json:"match"`
		After  string `json:"after"`
	}
	text := hit.Block.Text
	for _, m := range hit.Matches {
		r := record{name, hit.Block.PageAt(m.Start), text[p.contextStart(text, m):m.Start], text[m.Start:m.End], text[m.End:p.contextEnd(text, m)]}
		if err := terminal.WriteJSON(p.out, r); err != nil {
			return err
		}
	}
	return nil
}
