//go:build unix

package main

import (
	"archive/tar"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// longPDF takes long enough to read for a signal to arrive meanwhile.
func longPDF() []byte {
	return pdftest.Pages(slices.Repeat([]string{strings.Repeat(pdftest.Text("F1", 10, 72, 400, "Words."), 20)}, 20_000)...)
}

// filesBelow returns the names of the files in and below dir, but for a journal.
func filesBelow(dir string) (names []string) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != "journal" {
			names = append(names, entry.Name())
		}
		return nil
	})
	return names
}

// hangUp sends two SIGHUPs once a started command has a file in dir, and returns its exit status.
func hangUp(t *testing.T, cmd *exec.Cmd, dir string) int {
	require.Eventually(t, func() bool { return len(filesBelow(dir)) > 0 }, time.Minute, time.Millisecond)
	for range 2 {
		require.NoError(t, cmd.Process.Signal(syscall.SIGHUP))
	}
	_ = cmd.Wait() // the status says it all
	return cmd.ProcessState.ExitCode()
}

func TestAHangUpLeavesNoTemporaryFile(t *testing.T) {
	// If the tests run under nohup, a child would inherit the ignored signal. A handled one it does not.
	handled := make(chan os.Signal, 1)
	signal.Notify(handled, syscall.SIGHUP)
	defer signal.Stop(handled)

	data, input := longPDF(), filepath.Join(t.TempDir(), "long.pdf")
	require.NoError(t, os.WriteFile(input, data, 0o600))
	for _, args := range [][]string{{"text", input}, {"batch", input}, {"batch", "-"}} {
		dir := t.TempDir()
		cmd := exec.Command("pdflow", append(args, "-o", filepath.Join(dir, "out"))...)
		stdin, err := cmd.StdinPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		if args[1] == "-" { // the stream stays open, so the run waits for more
			w := tar.NewWriter(stdin)
			require.NoError(t, w.WriteHeader(&tar.Header{Name: "long.pdf", Size: int64(len(data))}))
			_, err = w.Write(data)
			require.NoError(t, err)
		}
		assert.Equal(t, exitInterrupted, hangUp(t, cmd, dir), args)
		assert.Empty(t, filesBelow(dir), args)
	}

	dir := t.TempDir()
	cmd := exec.Command("nohup", "pdflow", "text", input, "-o", filepath.Join(dir, "out"))
	require.NoError(t, cmd.Start())
	assert.Equal(t, exitOK, hangUp(t, cmd, dir))
	assert.Equal(t, []string{"out"}, filesBelow(dir))
}
