package ocr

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

// A program is another's command, with the Debian package that has it.
type program struct{ name, debian string }

var (
	pdftoppm  = program{"pdftoppm", "poppler-utils"}
	tesseract = program{"tesseract", "tesseract-ocr"}
)

func (p program) check() error {
	if _, err := exec.LookPath(p.name); err != nil {
		return fmt.Errorf("%w: install %s (Debian: %s)", ErrUnavailable, p.name, p.debian)
	}
	return nil
}

// run gives the program its input through a pipe, and returns its output.
func (p program) run(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, p.name, args...)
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
		return nil, fmt.Errorf("%s: %w: %s", p.name, err, said[strings.LastIndexByte(said, '\n')+1:])
	}
	return output, err
}

// isOurs reports whether a variable is pdflow's, and so may hold a password.
func isOurs(variable string) bool { return strings.HasPrefix(variable, "PDFLOW_") }
