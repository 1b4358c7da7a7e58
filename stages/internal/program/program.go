// Package program runs the other programs that some options need. Documents reach them only through pipes.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A Program is a command, with the Debian package that has it.
type Program struct{ Name, debian string }

// The programs.
var (
	Pdftoppm  = Program{"pdftoppm", "poppler-utils"}
	Tesseract = Program{"tesseract", "tesseract-ocr"}
)

// Check returns an error that says what to install, if the program is missing.
func (p Program) Check() error {
	if _, err := exec.LookPath(p.Name); err != nil {
		return fmt.Errorf("install %s (Debian: %s)", p.Name, p.debian)
	}
	return nil
}

// Run gives the program its input, and returns its output.
func (p Program) Run(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, p.Name, args...)
	cmd.Stdin, cmd.WaitDelay = bytes.NewReader(input), time.Second
	// Tesseract's own threads only get in each other's way when there is a process for each core.
	cmd.Env = append(slices.DeleteFunc(os.Environ(), isOurs), "OMP_THREAD_LIMIT=1")
	defer endWithParent(cmd)()
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		said := strings.TrimSpace(string(exit.Stderr))
		return nil, fmt.Errorf("%s: %w: %s", p.Name, err, said[strings.LastIndexByte(said, '\n')+1:])
	}
	return output, err
}

// isOurs reports whether a variable is pdflow's, and so may hold a password.
func isOurs(variable string) bool { return strings.HasPrefix(variable, "PDFLOW_") }
