package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"pdflow": main}) }

// TestScripts runs testdata/*.txtar. UPDATE=1 in the environment rewrites their expected outputs.
// Each script starts with sample.pdf and locked.pdf, and has two commands beside the usual ones:
//
//	status N PROGRAM ARGS...   like exec, but the exit status must be N
//	mkpdf FILE PAGE...         builds a PDF with the named files as its pages' content
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup:         copySamples,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": status, "mkpdf": mkpdf},
	})
}

func copySamples(env *testscript.Env) error {
	env.Setenv("GORACE", "atexit_sleep_ms=0") // or each command takes a second under the race detector
	for _, name := range []string{"sample.pdf", "locked.pdf"} {
		data, err := os.ReadFile(filepath.Join("../../testdata", name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(env.WorkDir, name), data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if fmt.Sprint(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

func mkpdf(ts *testscript.TestScript, _ bool, args []string) {
	var pages []string
	for _, name := range args[1:] {
		pages = append(pages, ts.ReadFile(name))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), pdftest.Pages(pages...), 0o600))
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, r.Close())
	var stderr strings.Builder
	cmd := exec.Command("pdflow", "../../testdata/sample.pdf")
	cmd.Stdout, cmd.Stderr = w, &stderr
	assert.NoError(t, cmd.Run())
	assert.Empty(t, stderr.String())
}

func TestProgressLine(t *testing.T) {
	assert.Equal(t, "[======                  ] page 10 of 40", progressLine(10, 40))
}

func TestMessagesCannotDriveTheTerminal(t *testing.T) {
	assert.Equal(t, "a\uFFFD[2J\uFFFD\uFFFD\uFFFD語", terminal.Printable("a\x1b[2J\n\u202e\xff語"))
}
