package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pdflow/pdflow/benchmarks/internal/score"
)

func newAccuracyCommand() *cobra.Command {
	var a accuracyTest
	cmd := &cobra.Command{
		Use:   "accuracy [flags] PATH...",
		Short: "Score each NAME.pdf against the HTML edition in the folder NAME.html",
		Example: `  go run ./benchmarks accuracy manuals
  go run ./benchmarks accuracy --misses manuals/bash.pdf`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.execute,
	}
	a.register(cmd)
	cmd.Flags().BoolVar(&a.misses, "misses", false, "list the paragraphs that pdflow did not give whole")
	cmd.Flags().StringVar(&a.json, "json", "", "save the scores to `file`")
	return cmd
}

type accuracyTest struct {
	lineup
	misses bool
	json   string
}

// accuracyResults are what --json saves.
type accuracyResults struct {
	Tools []string       `json:"tools"` // pdflow first
	Files []fileAccuracy `json:"files"`
}

type fileAccuracy struct {
	Name   string        `json:"name"`
	Scores []score.Score `json:"scores"` // in the order of the tools
}

func (a *accuracyTest) execute(cmd *cobra.Command, paths []string) (err error) {
	defer a.close()
	if err := a.prepare(cmd); err != nil {
		return err
	}
	tools := append([]tool{a.pdflow("")}, a.peers...)
	results := accuracyResults{Tools: names(tools)}
	results.Files, err = measureEach(cmd, paths, func(file string) (fileAccuracy, error) {
		return a.measure(cmd.Context(), tools, file)
	})
	if err != nil {
		return err
	}
	if a.misses {
		results.printMisses(cmd.OutOrStdout())
	}
	results.print(cmd.OutOrStdout())
	return saveJSON(a.json, results)
}

func (a *accuracyTest) measure(ctx context.Context, tools []tool, file string) (fileAccuracy, error) {
	truth, err := readEdition(strings.TrimSuffix(file, filepath.Ext(file)) + ".html")
	if err != nil {
		return fileAccuracy{}, err
	}
	texts := make([]string, len(tools))
	for i, t := range tools {
		texts[i], _ = a.text(ctx, t, file, 0) // a tool that fails is scored on what it wrote
	}
	f := fileAccuracy{filepath.Base(file), score.Compare(truth, texts)}
	if f.Scores[0].Paragraphs == 0 {
		return f, errors.New("no paragraph of the HTML edition is in it")
	}
	return f, nil
}

// readEdition returns the paragraphs of the HTML files in a folder.
func readEdition(folder string) (truth []string, err error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("it has no HTML edition")
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".html" {
			continue
		}
		page, err := os.Open(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		paragraphs, err := score.Paragraphs(page)
		page.Close()
		if err != nil {
			return nil, err
		}
		truth = append(truth, paragraphs...)
	}
	return truth, err
}

func percentages(s score.Score) (intact, whole float64) {
	return 100 * float64(s.Intact) / float64(s.Paragraphs), 100 * float64(s.Whole) / float64(s.Paragraphs)
}

// mean returns a tool's percentages, averaged over the files.
func (r *accuracyResults) mean(tool int) (intact, whole float64) {
	for _, f := range r.Files {
		i, w := percentages(f.Scores[tool])
		intact, whole = intact+i, whole+w
	}
	return intact / float64(len(r.Files)), whole / float64(len(r.Files))
}

func (r *accuracyResults) print(w io.Writer) {
	t := newTable(w, "Paragraphs: % intact / % whole", append([]string{"file", "paragraphs"}, r.Tools...)...)
	defer t.end()
	cell := func(intact, whole float64) string { return fmt.Sprintf("%.1f / %.1f", intact, whole) }
	total := 0
	for _, f := range r.Files {
		total += f.Scores[0].Paragraphs
		row := []string{f.Name, strconv.Itoa(f.Scores[0].Paragraphs)}
		for _, s := range f.Scores {
			row = append(row, cell(percentages(s)))
		}
		t.row(row...)
	}
	row := []string{"mean", strconv.Itoa(total)}
	for tool := range r.Tools {
		row = append(row, cell(r.mean(tool)))
	}
	t.row(row...)
}

func (r *accuracyResults) printMisses(w io.Writer) {
	for _, f := range r.Files {
		for _, paragraph := range f.Scores[0].Broken {
			fmt.Fprintf(w, "%s: not intact: %q\n", f.Name, paragraph)
		}
		for _, paragraph := range f.Scores[0].Merged {
			fmt.Fprintf(w, "%s: not whole: %q\n", f.Name, paragraph)
		}
	}
}
