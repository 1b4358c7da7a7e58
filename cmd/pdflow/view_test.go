//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// A console runs the command in a pseudo-terminal of 60 columns and 20 rows.
type console struct {
	*testing.T
	cmd           *exec.Cmd
	master, slave *os.File
	modes         *term.State // before the command started

	mu     sync.Mutex
	unseen string
}

func startConsole(t *testing.T, stdin io.Reader, args ...string) *console {
	master, slave, err := pty.Open()
	require.NoError(t, err)
	t.Cleanup(func() { slave.Close(); master.Close() })
	c := &console{T: t, cmd: exec.CommandContext(t.Context(), "pdflow", args...), master: master, slave: slave}
	c.resize(60, 20)
	c.modes = c.currentModes()
	c.cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=", "GORACE=atexit_sleep_ms=0")
	c.cmd.Stdin, c.cmd.Stdout, c.cmd.Stderr = slave, slave, slave
	if stdin != nil {
		c.cmd.Stdin = stdin
	}
	c.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	require.NoError(t, c.cmd.Start())
	go io.Copy(c, master) //nolint:errcheck // it ends with an error when the terminal is closed
	return c
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unseen += string(p)
	return len(p), nil
}

func (c *console) currentModes() *term.State {
	modes, err := term.GetState(int(c.master.Fd()))
	require.NoError(c, err)
	return modes
}

func (c *console) resize(columns, rows uint16) {
	require.NoError(c, pty.Setsize(c.master, &pty.Winsize{Cols: columns, Rows: rows}))
}

func (c *console) press(keys string) {
	_, err := c.master.WriteString(keys)
	require.NoError(c, err)
}

// expect waits for some output, and returns what came since the last that was waited for.
func (c *console) expect(text string) (before string) {
	c.Helper()
	require.EventuallyWithT(c, func(t *assert.CollectT) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if assert.Contains(t, c.unseen, text) {
			before, c.unseen, _ = strings.Cut(c.unseen, text)
		}
	}, 20*time.Second, time.Millisecond)
	return before
}

// expectEnd checks the exit status, and that the terminal is as it was.
func (c *console) expectEnd(status int) {
	c.Helper()
	c.expect("\x1b8\x1b[J\x1b[?25h")
	_ = c.cmd.Wait()
	assert.Equal(c, status, c.cmd.ProcessState.ExitCode())
	assert.Equal(c, c.modes, c.currentModes())
}

const samplePath = "../../testdata/sample.pdf"

func TestViewer(t *testing.T) {
	c := startConsole(t, nil, samplePath)
	c.expect("\x1b[11H\x1b[K\x1b[1mA Walk at Low Tide")
	c.expect("page 1 of 3")
	assert.NotEqual(t, c.modes, c.currentModes())
	c.press("G")
	c.expect("(end)")
	c.press("g/hand LENS|lens\r")
	c.expect("\x1b[11H\x1b[K• A hand \x1b[7mlens\x1b[m on a string.")
	c.expect("page 2 of 3")
	c.resize(14, 8)
	c.expect("\x1b[5H\x1b[K• A hand \x1b[7mlens\x1b[m \x1b[6H\x1b[Kon a string.")
	c.press("\x1a") // with no shell to stop it, it comes straight back
	c.expect("\x1b8")
	c.expect("on a string.")
	c.press("q")
	c.expectEnd(exitOK)
}

func TestViewerRestoresTheTerminalOnASignal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		c := startConsole(t, nil, samplePath)
		c.expect("Low Tide")
		require.NoError(t, c.cmd.Process.Signal(signal))
		c.expectEnd(exitInterrupted)
	}
}

func TestViewerReadsAPipeAndTellsOfLoss(t *testing.T) {
	pdf := pdftest.Pages(pdftest.Text("F1", 10, 72, 400, "Words."), "BT /F1 10 Tf (never closed Tj ET")
	c := startConsole(t, bytes.NewReader(pdf), "--height=100%", "-")
	c.expect("\x1b[1H\x1b[KWords.")
	c.expect("[page 2: not everything could be read]")
	c.expect("(end)")
	c.press("\x03")
	c.expectEnd(exitIncomplete)
	c.expect("standard input: lost: page 2")
}

func TestAPageOnATerminalIsText(t *testing.T) {
	c := startConsole(t, nil, "-p3", samplePath)
	assert.NotContains(t, c.expect("in the dark."), "\x1b")
	assert.NoError(t, c.cmd.Wait())
}

func TestNeitherTextNorNameDrivesTheTerminal(t *testing.T) {
	const setTitle = "\x1b]0;title\a"
	path := filepath.Join(t.TempDir(), setTitle+"\u009b.pdf")
	content := "/Span <</ActualText (Before" + setTitle + "after)>> BDC " + pdftest.Text("F1", 10, 72, 400, "x") + " EMC"
	require.NoError(t, os.WriteFile(path, pdftest.Pages(content), 0o600))
	for last, args := range map[string][]string{
		"(end)":          {path},
		"after":          {"grep", "title", path},
		`after","rects"`: {"grep", "--json", "title", path},
		"dark.":          {"diff", path, samplePath},
	} {
		c := startConsole(t, nil, args...)
		shown := c.expect(last)
		assert.Contains(t, shown, "Before")
		assert.NotRegexp(t, "\x1b]|\a|\u009b", shown)
		c.press("q")
		_ = c.cmd.Wait()
	}
}

func TestViewerAlignsATable(t *testing.T) {
	var content strings.Builder
	for i, row := range [][]string{{"Animal", "Zone", "Count"}, {"Beadlet anemone", "Middle", "7"}, {"Crab", "Low", "120"}, {"Limpet", "High", "45"}} {
		for j, cell := range row {
			x, y := 72+120*float64(j), 700-20*float64(i)
			fmt.Fprintf(&content, "%g %g 120 20 re S %s", x-4, y-6, pdftest.Text("F1", 10, x, y, cell))
		}
	}
	c := startConsole(t, bytes.NewReader(pdftest.Pages(content.String())), "-")
	c.expect("Animal           Zone    Count")
	c.expect("Beadlet anemone  Middle      7")
	c.press("q")
	c.expectEnd(exitOK)
}
