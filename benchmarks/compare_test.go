package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A script is what stands in a test's "PDF": the result that each build is to give for it.
type script map[string]struct {
	Out, Err string
	Status   int
}

// TestMain puts two builds on PATH, which play the script in the file that they are given.
func TestMain(m *testing.M) {
	play := func(build string) func() {
		return func() {
			data, _ := os.ReadFile(os.Args[len(os.Args)-1])
			var s script
			if err := json.Unmarshal(data, &s); err != nil {
				panic(err)
			}
			fmt.Print(strings.ReplaceAll(s[build].Out, "ARGS", strings.Join(os.Args[1:len(os.Args)-1], " ")))
			fmt.Fprint(os.Stderr, s[build].Err)
			os.Exit(s[build].Status)
		}
	}
	testscript.Main(m, map[string]func(){"old-build": play("old"), "new-build": play("new")})
}

func compareScripts(t *testing.T, scripts map[string]script, args ...string) (string, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, s := range scripts {
		data, err := json.Marshal(s)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(name, data, 0o600))
	}
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(append([]string{"compare", "old-build", "new-build", "."}, args...))
	root.SetOut(&out)
	root.SetErr(io.Discard)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func TestCompareListsTheMostChangedFirst(t *testing.T) {
	out, err := compareScripts(t, map[string]script{
		"a-split.pdf": {"old": {Out: "Title\n\none two\n"}, "new": {Out: "Title\n\none\n\ntwo\n"}},
		"b-same.pdf":  {"old": {Out: "one\n"}, "new": {Out: "one\n"}},
		"c-lost.pdf":  {"old": {Out: "a b\n\nc\n\nd\n"}, "new": {Out: "c\n\n\x1b[2J\u202e\n", Err: "page 2 is lost\n", Status: 3}},
		"d-bad.pdf":   {"old": {Status: 1}, "new": {Status: 1}},
	}, "--diff=2")
	require.ErrorIs(t, err, errChanged)
	assert.Equal(t, `
Changed documents, most changed first
status  blocks  words  messages  file
0 -> 3  -2 +1   -3 +1  -0 +1     c-lost.pdf
0       -1 +2   -0 +0  -0 +0     a-split.pdf

c-lost.pdf
  - a b
  + `+`
  - d
  + \x1b[2J\u202e
  and 1 more

a-split.pdf
  - one two
  + one ¶ two

2 of 4 documents changed: blocks -3 +3, words -3 +1; both builds fail alike on 1
`, out)
}

func TestComparePassesFlagsOnAndAcceptsEqualResults(t *testing.T) {
	out, err := compareScripts(t, map[string]script{"a.pdf": {"old": {Out: "ARGS"}, "new": {Out: "text -f json"}}}, "--", "-f", "json")
	require.NoError(t, err)
	assert.Equal(t, "0 of 1 documents changed: blocks -0 +0, words -0 +0\n", out)
}

func TestCompareTakesNoFailureForAgreement(t *testing.T) {
	_, err := compareScripts(t, map[string]script{"a.pdf": {"old": {Status: 2}, "new": {Status: 2}}})
	require.ErrorContains(t, err, "neither build")
	out, err := compareScripts(t, map[string]script{"a.pdf": {}}, "--timeout=0")
	require.ErrorIs(t, err, errChanged)
	assert.Contains(t, out, statusTimeout)
}

func TestDifferences(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		blocks, words tally
	}{
		"moved":      {"a\n\nb\n\nc\n", "b\n\nc\n\na\n", tally{1, 1}, tally{}},
		"JSON Lines": {"{1}\n{2}\n{3}\n", "{1}\n{4}\n{3}\n", tally{1, 1}, tally{1, 1}},
		"Japanese":   {"川を渡る。\n", "海を渡る。\n", tally{1, 1}, tally{1, 1}},
		"emptied":    {"a b\n\nc\n", "", tally{2, 0}, tally{3, 0}},
	} {
		d := differ(c.before, c.after)
		assert.Equal(t, c.blocks, d.blocks, name)
		assert.Equal(t, c.words, d.words, name)
	}
	long := strings.Repeat("x", 500)
	e := newExcerpt(long+"old"+long, long+"new")
	assert.Equal(t, excerpt{"…" + long[:40] + "old" + long[:97] + "…", "…" + long[:40] + "new"}, e)
}
