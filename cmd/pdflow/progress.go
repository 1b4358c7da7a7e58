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
	now := time.Now()
	if now.Before(p.next) {
		return
	}
	p.next = now.Add(progressInterval)
	line := progressLine(done, total)
	p.shown = len(line)
	fmt.Fprint(os.Stderr, "\r", line)
}

func progressLine(done, total int) string {
	return fmt.Sprintf("[%-*s] page %d of %d", progressWidth, strings.Repeat("=", progressWidth*done/total), done, total)
}

func (p *progress) clear() {
	if p != nil && p.shown > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.shown, "")
		p.shown = 0
	}
}
