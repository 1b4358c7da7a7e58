package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = 400 * time.Millisecond // a shorter run shows nothing
	progressInterval = 100 * time.Millisecond
	progressWidth    = 24
)

// A progress is a bar on stderr. A nil one shows nothing.
type progress struct {
	next  time.Time
	shown int // the length of the line on the screen
}

// newProgress returns nil unless stderr is a terminal that the output does not go to.
func newProgress(quiet bool, output string) *progress {
	if quiet || !isTerminal(os.Stderr) || toStdout(output) && isTerminal(os.Stdout) {
		return nil
	}
	return &progress{next: time.Now().Add(progressDelay)}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (p *progress) callback() func(done, total int) {
	if p == nil {
		return nil
	}
	return p.update
}

func (p *progress) update(done, total int) {
	p.show(func() string { return progressLine(done, total) })
}

// show asks for a new line, and draws it, if it is time to.
func (p *progress) show(line func() string) {
	now := time.Now()
	if p == nil || now.Before(p.next) {
		return
	}
	p.next = now.Add(progressInterval)
	text := fmt.Sprintf("%-*s", p.shown, line())
	p.shown = len(text)
	fmt.Fprint(os.Stderr, "\r", text)
}

func progressLine(done, total int) string {
	return fmt.Sprintf("%s page %d of %d", progressBar(done, total), done, total)
}

func progressBar(done, total int) string {
	return fmt.Sprintf("[%-*s]", progressWidth, strings.Repeat("=", progressWidth*done/total))
}

func (p *progress) clear() {
	if p != nil && p.shown > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.shown, "")
		p.shown = 0
	}
}
