package terminal

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// Sequences of ECMA-48 and the VT100, which every terminal in use obeys.
const (
	saveCursor, restoreCursor = "\x1b7", "\x1b8"
	hideCursor, showCursor    = "\x1b[?25l", "\x1b[?25h"
	wrapOff, wrapOn           = "\x1b[?7l", "\x1b[?7h"
	eraseRow, eraseBelow      = "\x1b[K", "\x1b[J"
	moveToRow, moveUp         = "\x1b[%dH", "\x1b[%dA"
)

// The size to assume of a terminal that reports none, as on a serial line.
const defaultColumns, defaultRows = 80, 24

// A Pane is the bottom rows of the terminal on standard output. What stood on the screen stays above it.
type Pane struct {
	// Columns and Rows are the pane's size.
	Columns, Rows int
	// Keys is closed if the terminal goes away.
	Keys <-chan Key
	// Resized tells when to call [Pane.Refit].
	Resized <-chan os.Signal

	rowsOf    func(screenRows int) int
	keyboard  *os.File
	cooked    *term.State
	top       int // the screen's row, from 1
	cursorRow int // within the pane, from 0
	done      chan struct{}
	err       error // of the first write that failed
}

// Interactive reports whether there is a terminal to open a pane on, with a keyboard.
func Interactive() bool {
	if !Capable(os.Stdout) {
		return false
	}
	keyboard, err := openKeyboard()
	if err == nil && keyboard != os.Stdin {
		keyboard.Close()
	}
	return err == nil
}

// openKeyboard finds the keyboard even if standard input is a file or a pipe.
func openKeyboard() (*os.File, error) {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return os.Stdin, nil
	}
	return os.OpenFile(keyboardDevice, os.O_RDWR, 0)
}

// OpenPane takes over the keyboard, and as many rows as rowsOf says for the screen's height.
func OpenPane(rowsOf func(screenRows int) int) (*Pane, error) {
	keyboard, err := openKeyboard()
	if err != nil {
		return nil, err
	}
	keys, done := make(chan Key, keysAhead), make(chan struct{})
	p := &Pane{Keys: keys, Resized: watchSize(done), rowsOf: rowsOf, keyboard: keyboard, done: done}
	if err := p.enter(); err != nil {
		close(done)
		return nil, err
	}
	// A read of the keyboard cannot be interrupted everywhere, so this may last until the process ends.
	go sendKeys(keyboard, keys, done)
	return p, nil
}

const keysAhead = 64

func (p *Pane) enter() (err error) {
	if p.cooked, err = term.MakeRaw(int(p.keyboard.Fd())); err == nil {
		p.makeRoom()
	}
	return err
}

// makeRoom scrolls what is above the cursor clear of the pane, and saves the place where it ends.
func (p *Pane) makeRoom() {
	columns, rows := screenSize()
	p.Columns, p.Rows = columns, max(min(p.rowsOf(rows), rows), 1)
	p.top, p.cursorRow = rows-p.Rows+1, 0
	p.write("\r" + eraseBelow + strings.Repeat("\n", p.Rows-1) + up(p.Rows-1) + saveCursor)
}

func screenSize() (columns, rows int) {
	columns, rows, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || columns == 0 || rows == 0 {
		return defaultColumns, defaultRows
	}
	return columns, rows
}

func up(rows int) string {
	if rows == 0 { // the sequence would take 0 for 1
		return ""
	}
	return fmt.Sprintf(moveUp, rows)
}

// Refit adapts to the screen's new size. The terminal has moved the pane's rows in a way of its own, but
// has kept the cursor with its row.
func (p *Pane) Refit() {
	p.write(up(p.cursorRow))
	p.makeRoom()
}

// Draw replaces the pane's rows. If typing, the cursor shows at the end of the last.
func (p *Pane) Draw(rows []string, typing bool) error {
	var frame strings.Builder
	// A terminal may disagree about a character's width; a row that wrapped would scroll the screen.
	frame.WriteString(hideCursor + wrapOff)
	for i, row := range rows {
		fmt.Fprintf(&frame, moveToRow+eraseRow+"%s", p.top+i, row)
	}
	if p.cursorRow = 0; typing {
		p.cursorRow = len(rows) - 1
		frame.WriteString(showCursor)
	} else {
		fmt.Fprintf(&frame, moveToRow, p.top)
	}
	p.write(frame.String() + wrapOn)
	return p.err
}

func (p *Pane) write(s string) {
	if p.err == nil {
		_, p.err = os.Stdout.WriteString(s)
	}
}

func (p *Pane) leave() error {
	p.write(restoreCursor + eraseBelow + showCursor)
	return term.Restore(int(p.keyboard.Fd()), p.cooked)
}

// Suspend gives the terminal back and stops the process, until the shell resumes it.
func (p *Pane) Suspend() error {
	if err := p.leave(); err != nil {
		return err
	}
	stopProcess()
	return p.enter()
}

// Close erases the pane, and puts the terminal back as it was.
func (p *Pane) Close() error {
	close(p.done)
	return p.leave()
}
