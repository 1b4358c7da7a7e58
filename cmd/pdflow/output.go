package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

var errOverInput = errors.New("the output would replace the input; choose another name")

// writeOutput runs write on standard output if path is "" or "-", and otherwise on a file that
// appears whole or not at all, and never in the place of the input.
func writeOutput(ctx context.Context, path, input string, write func(context.Context, io.Writer) error) error {
	if toStdout(path) {
		return write(ctx, namedWriter{os.Stdout, "standard output"})
	}
	existing, err := os.Stat(path)
	switch {
	case err != nil:
		return replaceFile(ctx, path, nil, write)
	case isInput(existing, input):
		return aboutFile(path, errOverInput)
	case isStdout(existing):
		return write(ctx, namedWriter{os.Stdout, path})
	case existing.Mode().IsRegular():
		return replaceFile(ctx, path, existing, write)
	}
	// A device or a pipe cannot be replaced.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return aboutFile(path, err)
	}
	defer file.Close()
	return write(ctx, namedWriter{file, path})
}

func toStdout(path string) bool { return path == "" || path == standardStream }

func isInput(file fs.FileInfo, input string) bool {
	info, err := statInput(input)
	return err == nil && os.SameFile(file, info)
}

func isStdout(file fs.FileInfo) bool {
	info, err := os.Stdout.Stat()
	return err == nil && os.SameFile(file, info)
}

// interruptible returns a context that an interrupt or a hang-up cancels. A second interrupt ends the
// program at once. A second hang-up does not, since closing a terminal may send two.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	stopHangUps := func() {}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		ctx, stopHangUps = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, func() {
		stop()
		stopHangUps()
	}
}

// replaceFile writes a temporary file, and renames it to path. An interrupt cancels write's context.
func replaceFile(ctx context.Context, path string, existing fs.FileInfo, write func(context.Context, io.Writer) error) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	target, mode := path, fs.FileMode(0o666)
	if existing != nil {
		mode = existing.Mode().Perm()
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			target = resolved
		}
	}
	// os.CreateTemp would leave the file readable by its owner alone, whatever the umask.
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".pdflow-%016x", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return aboutFile(path, err)
	}
	defer os.Remove(temporary)
	defer file.Close()
	if existing != nil {
		_ = file.Chmod(mode) // undo the umask, where the file system has modes
	}
	if err := write(ctx, namedWriter{file, path}); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return err
	}
	if err := file.Close(); err != nil {
		return aboutFile(path, err)
	}
	// An interrupt that write did not notice must still end the program.
	return cmp.Or(aboutFile(path, os.Rename(temporary, target)), ctx.Err())
}

// A namedWriter names its file in its errors, so that a full disk is not blamed on the input.
type namedWriter struct {
	io.Writer
	name string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	return n, aboutFile(w.name, err)
}
