package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
)

// The exit statuses.
const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitIncomplete  = 3
	exitInterrupted = 130 // as a shell reports SIGINT
)

// An exitError ends the program with a status, after one line on stderr unless err is nil.
type exitError struct {
	status int
	err    error
}

func (e *exitError) Error() string { return fmt.Sprintf("exit status %d: %v", e.status, e.err) }

// withStatus returns nil or an [exitError].
func withStatus(err error) error {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit
	}
	switch {
	case err == nil, closedPipe(err):
		return nil
	case errors.Is(err, context.Canceled):
		return &exitError{status: exitInterrupted}
	}
	return &exitError{exitFailed, err}
}

func closedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // Windows has no EPIPE
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// A fileError names a file, the cause of a failure and, where there is one, the cure.
type fileError struct {
	name string
	err  error
}

// aboutFile names the file in an error, unless that is nil or names one already.
func aboutFile(name string, err error) error {
	if _, named := errors.AsType[*fileError](err); err == nil || named {
		return err
	}
	return &fileError{name, err}
}

func (e *fileError) Unwrap() error { return e.err }

func (e *fileError) Error() string {
	cause := e.err
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathError.Err
	}
	cure := ""
	switch {
	case errors.Is(cause, pdfobj.ErrPasswordNeeded):
		cure = "; give it with -P or in " + passwordVariable
	case errors.Is(cause, pdfobj.ErrWrongPassword):
		cure = "; give the user or the owner password with -P"
	case errors.Is(cause, pdfobj.ErrTooLarge):
		cure = "; save it as a file first"
	case errors.Is(cause, stages.ErrNoSuchPage):
		cure = "; choose another with -p"
	}
	return fmt.Sprintf("%s: %v%s", e.name, cause, cure)
}

// complain writes one line to stderr.
func complain(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "pdflow:", terminal.Printable(fmt.Sprintf(format, args...)))
}

// maxNotices keeps a badly damaged file from flooding the terminal.
const maxNotices = 20

// report tells what a run could not read, and returns the error for its exit status. Losses are told
// even if quiet.
func report(name string, summary *stages.Summary, quiet bool) error {
	notices := summary.Notices()
	for i, n := range notices {
		if quiet && n.Severity != pdfobj.Lost {
			break
		}
		if i == maxNotices {
			complain("%s: and %d more; -f json lists all", name, len(notices)-i)
			break
		}
		complain("%s: %s: %s", name, n.Severity, n)
	}
	if !summary.Complete() {
		return &exitError{status: exitIncomplete}
	}
	return nil
}
