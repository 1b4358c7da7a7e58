// Command benchmarks measures pdflow's speed and accuracy beside the other extractors on PATH.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := newRootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:               "benchmarks",
		Short:             "Measure pdflow beside the other extractors on PATH",
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(newSpeedCommand(), newStagesCommand(), newAccuracyCommand(), newCompareCommand(), newChartCommand())
	return root
}

// findPDFs returns the files given, and the PDFs under the folders given.
func findPDFs(paths []string) ([]string, error) {
	var found []string
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			found = append(found, root)
			continue
		}
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".pdf") {
				found = append(found, filepath.Join(root, path))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", root, err)
		}
	}
	if len(found) == 0 {
		return nil, errors.New("no PDF found")
	}
	return found, nil
}

var errNothingMeasured = errors.New("no file could be measured")

// measureEach returns the results for the PDFs at paths. It names on stderr each file that fails.
func measureEach[T any](cmd *cobra.Command, paths []string, measure func(file string) (T, error)) ([]T, error) {
	files, err := findPDFs(paths)
	if err != nil {
		return nil, err
	}
	var results []T
	for i, file := range files {
		result, err := measure(file)
		if err := cmd.Context().Err(); err != nil {
			return nil, err
		}
		if err != nil {
			cmd.PrintErrf("[%d/%d] %q is left out: %v\n", i+1, len(files), file, err)
			continue
		}
		cmd.PrintErrf("[%d/%d] %q\n", i+1, len(files), file)
		results = append(results, result)
	}
	if len(results) == 0 {
		return nil, errNothingMeasured
	}
	return results, nil
}

// A table prints rows in aligned columns, under a title.
type table struct{ out *tabwriter.Writer }

func newTable(w io.Writer, title string, head ...string) table {
	fmt.Fprintf(w, "\n%s\n", title)
	t := table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
	t.row(head...)
	return t
}

func (t table) row(cells ...string) { fmt.Fprintln(t.out, strings.Join(cells, "\t")) }
func (t table) end()                { t.out.Flush() }

// saveJSON does nothing if path is empty.
func saveJSON(path string, results any) error {
	if path == "" {
		return nil
	}
	data, err := json.MarshalIndent(results, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o666)
}

func loadJSON(path string, results any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, results); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
