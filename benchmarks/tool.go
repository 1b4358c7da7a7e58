package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

const (
	pdflow        = "pdflow"
	pdflowPackage = "github.com/pdflow/pdflow/cmd/pdflow"
	// exitIncomplete is pdflow's status when it has written its output but could not read everything.
	exitIncomplete = 3
)

// A tool is an extractor that writes a document's text to standard output. In its command lines,
// FILE and PAGE stand for the document and a page number.
type tool struct {
	name, program  string
	whole, onePage string
}

var knownPeers = []tool{
	{name: "mutool", whole: "draw -q -F txt FILE", onePage: "draw -q -F txt FILE PAGE"},
	{name: "pdftotext", whole: "-q FILE -", onePage: "-q -f PAGE -l PAGE FILE -"},
	{name: "zpdf", whole: "extract FILE", onePage: "extract -p PAGE FILE"},
}

// command returns the command line for one page of a file or, if page is 0, for all of it.
func (t tool) command(file string, page int) []string {
	template := t.whole
	if page > 0 {
		template = t.onePage
	}
	line := []string{t.program}
	for word := range strings.FieldsSeq(template) {
		switch word {
		case "FILE":
			word, _ = filepath.Abs(file) // so that no name is taken for a flag
		case "PAGE":
			word = strconv.Itoa(page)
		}
		line = append(line, word)
	}
	return line
}

// A lineup is the tools to be compared, and the flags that choose them.
type lineup struct {
	binary    string
	peerNames []string
	timeout   time.Duration

	scratch string // a folder that lasts until close
	peers   []tool
}

func (l *lineup) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.binary, pdflow, "", "measure this `binary` (default: build one as a release does)")
	cmd.Flags().StringSliceVar(&l.peerNames, "peers", nil, "compare with only these `tools` (default: all on PATH)")
	cmd.Flags().DurationVar(&l.timeout, "timeout", time.Minute, "give up on a run after this long")
}

// prepare builds pdflow and finds the peers. The caller closes the lineup even if that fails.
func (l *lineup) prepare(cmd *cobra.Command) (err error) {
	if l.scratch, err = os.MkdirTemp("", "pdflow-benchmarks"); err != nil {
		return err
	}
	wanted := map[string]bool{}
	for _, name := range l.peerNames {
		wanted[name] = true
	}
	for _, peer := range knownPeers {
		if cmd.Flags().Changed("peers") && !wanted[peer.name] {
			continue
		}
		if peer.program, err = exec.LookPath(peer.name); err == nil {
			l.peers = append(l.peers, peer)
			delete(wanted, peer.name)
		}
	}
	for name := range wanted {
		return fmt.Errorf("the peer %q is unknown or not on PATH", name)
	}
	if l.binary != "" {
		l.binary, err = exec.LookPath(l.binary)
		return err
	}
	l.binary = filepath.Join(l.scratch, pdflow)
	if runtime.GOOS == "windows" {
		l.binary += ".exe"
	}
	build := exec.CommandContext(cmd.Context(), "go", "build", "-trimpath", "-ldflags=-s -w", "-o", l.binary, pdflowPackage)
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), cmd.ErrOrStderr()
	if err := build.Run(); err != nil {
		return fmt.Errorf("building pdflow: %w", err)
	}
	return nil
}

func (l *lineup) close() { os.RemoveAll(l.scratch) }

// pdflow returns pdflow in the mode that a flag selects; "" is the default mode.
func (l *lineup) pdflow(mode string) tool {
	return tool{
		name: strings.TrimSpace(pdflow + " " + mode), program: l.binary,
		whole: "text -q " + mode + " FILE", onePage: "text -q -p PAGE " + mode + " FILE",
	}
}

// A cost is what one run of a process took.
type cost struct{ wall, cpu time.Duration }

// run runs a command line of a tool. If out is nil, its output goes to the null device.
func (l *lineup) run(ctx context.Context, t tool, line []string, out io.Writer) (cost, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, l.timeout, fmt.Errorf("no end after %v", l.timeout))
	defer cancel()
	process := exec.CommandContext(ctx, line[0], line[1:]...)
	process.Stdout = out
	start := time.Now()
	err := process.Run()
	wall := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && t.program == l.binary && exit.ExitCode() == exitIncomplete {
		err = nil
	}
	if err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return cost{}, fmt.Errorf("%s: %w", t.name, err)
	}
	return cost{wall, process.ProcessState.UserTime() + process.ProcessState.SystemTime()}, nil
}

// text returns what a tool writes for a file; if it fails, what it wrote until then.
func (l *lineup) text(ctx context.Context, t tool, file string, page int) (string, error) {
	var out strings.Builder
	_, err := l.run(ctx, t, t.command(file, page), &out)
	return out.String(), err
}

// peakMemory returns the most memory that a run had resident, in bytes; 0 without GNU time.
//
// The kernel's figure for a child of ours starts at our own size, which is more than pdflow's. GNU
// time, being tiny, starts its child at about a megabyte.
func (l *lineup) peakMemory(ctx context.Context, t tool, file string) int64 {
	record := filepath.Join(l.scratch, "peak")
	line := append([]string{"time", "--quiet", "--format=%M", "--output=" + record}, t.command(file, 0)...)
	if _, err := l.run(ctx, t, line, nil); err != nil {
		return 0
	}
	data, _ := os.ReadFile(record)
	kibibytes, _ := strconv.ParseInt(string(bytes.TrimSpace(data)), 10, 64)
	return kibibytes << 10
}
