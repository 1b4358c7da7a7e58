package main

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const sample = "../testdata/sample.pdf"

func harness(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(io.Discard)
	require.NoError(t, root.ExecuteContext(t.Context()))
	return out.String()
}

func TestFromDocumentsToChart(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	pdf, err := os.ReadFile(sample)
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(in("tide.html"), 0o700))
	for name, content := range map[string]string{
		"tide.pdf":   string(pdf),
		"broken.pdf": "no PDF",
		"tide.html/index.html": `<p>Each creature keeps to the height at which it can bear the daily drying, so the shore is banded like a flag.
			<p>The lowest tides come a day or two after the new moon and the full moon.`,
	} {
		require.NoError(t, os.WriteFile(in(name), []byte(content), 0o600))
	}

	out := harness(t, "speed", "--peers=", "--runs=2", "--json", in("speed.json"), folder)
	assert.Regexp(t, `tide.pdf +3 +[\d.]+ +[\d.]+ +[\d.]+\n`, out)
	var speed speedResults
	require.NoError(t, loadJSON(in("speed.json"), &speed))
	require.Len(t, speed.Files, 1)
	f := speed.Files[0]
	assert.Len(t, f.Whole[pdflow].Wall, 2)
	assert.Less(t, f.OnePage[pdflow].Characters, f.Whole[pdflow].Characters)
	assert.Less(t, f.Whole[pdflow].Characters, f.Whole["pdflow --legacy"].Characters, "which keeps running heads")

	out = harness(t, "accuracy", "--peers=", "--misses", "--json", in("accuracy.json"), folder)
	assert.Regexp(t, `tide.pdf +2 +100.0 / 50.0\n`, out)
	assert.Contains(t, out, `not whole: "The lowest tides`)

	var chart struct {
		Title string `xml:"title"`
	}
	require.NoError(t, xml.Unmarshal([]byte(harness(t, "chart", in("speed.json"), in("accuracy.json"))), &chart))
	assert.Contains(t, chart.Title, "pdflow 50.0%")
}

func TestStages(t *testing.T) {
	out := harness(t, "stages", "--runs=2", sample)
	assert.Regexp(t, `pages +open +source +tokenize .* assemble +output +between +total +in order`, out)
	assert.Regexp(t, `\nsample.pdf +3 .* [\d.]+% `, out)
}

func TestRatiosCountOnlyEqualWork(t *testing.T) {
	file := func(name string, characters int, times ...time.Duration) fileSpeed {
		return fileSpeed{Name: name, Whole: race{
			pdflow: {Wall: []time.Duration{time.Second}, Characters: 100},
			"peer": {Wall: times, Characters: characters},
		}}
	}
	failed := file("failed", 0)
	delete(failed.Whole, "peer")
	results := speedResults{Files: []fileSpeed{
		file("best", 100, time.Hour, time.Second, 8*time.Second),
		file("worst", 85, time.Second, 3*time.Second),
		file("little text", 84, time.Millisecond),
		failed,
	}}
	list := results.ratios(pdflow, "peer", wallTime)
	require.Len(t, list, 2)
	assert.Equal(t, "worst", list[0].file.Name)
	assert.InDelta(t, 4, geometricMean(list), 1e-9)
}
