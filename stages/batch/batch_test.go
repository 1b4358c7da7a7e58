package batch_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/batch"
)

func inputsOf(members ...member) []batch.Input {
	var inputs []batch.Input
	for _, m := range members {
		inputs = append(inputs, batch.Bytes(m.name, m.data))
	}
	return inputs
}

func TestAMixComesInOrderWithTheTextOfEachAlone(t *testing.T) {
	var inputs []batch.Input
	var want []string
	for i := range 60 {
		pages := 1
		if i%10 < 3 {
			pages = 40
		}
		data := pdf(slices.Repeat([]string{fmt.Sprintf("Document %d.", i)}, pages)...)
		doc, err := stages.OpenBytes(data, stages.Options{})
		require.NoError(t, err)
		var text strings.Builder
		_, err = doc.Write(t.Context(), &text)
		require.NoError(t, err)
		inputs = append(inputs, batch.Bytes(fmt.Sprint(i), data))
		want = append(want, fmt.Sprintf("%d: %s", i, strings.TrimSpace(text.String())))
	}
	for _, workers := range []int{1, 2, 7} {
		for _, timeout := range []time.Duration{0, time.Hour} {
			o := batch.Options{Timeout: timeout}
			o.Document.Engine.Workers = workers
			assert.Equal(t, want, outcomes(run(t, slices.Values(inputs), o)))
		}
	}
}

func TestFailuresAreRecords(t *testing.T) {
	locked, err := os.ReadFile("../../testdata/locked.pdf")
	require.NoError(t, err)
	inputs := append(inputsOf(member{"junk", []byte("junk")}, member{"locked", locked}, member{"good", pdf("Good.")}), batch.Input{Path: "zero"})
	records := run(t, slices.Values(inputs), batch.Options{})
	assert.Equal(t, []string{"junk: failed", "locked: failed", "good: Good.", "zero: failed"}, outcomes(records))
	assert.ErrorIs(t, records[1].Err, pdfobj.ErrPasswordNeeded)
	assert.JSONEq(t, `{"path":"junk","status":"failed","error":"not a PDF file"}`, string(records[0].AppendJSON(nil)))
}

const scan = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"

func TestRecordAsJSON(t *testing.T) {
	record := &batch.Record{
		Path: "a\x1b\u0085\xff.pdf", Status: batch.Incomplete, Pages: 4, Metadata: pdfobj.Metadata{Title: "T"}, Text: "\"x\"\n",
		NeedOCR: []stages.PageRange{{First: 1, Last: 2}, {First: 4, Last: 4}},
		Diagnostics: []stages.Notice{
			{Severity: pdfobj.Lost, Cause: pdfobj.Damaged, Message: "m", Pages: []stages.PageRange{{First: 3, Last: 3}}, Object: 7, Count: 2},
			{Cause: pdfobj.Damaged, Message: "n"},
		},
	}
	line := record.AppendJSON(nil)
	assert.True(t, json.Valid(line))
	assert.False(t, slices.ContainsFunc(line, func(c byte) bool { return c < ' ' || c > '~' }))
	assert.JSONEq(t, `{"path":"a\u001b\u0085%FF.pdf","status":"incomplete","pages":4,"metadata":{"tagged":false,"title":"T"},
		"need_ocr":[1,2,4],"text":"\"x\"\n","diagnostics":[
		{"severity":"lost","cause":"damaged","message":"m","pages":[3],"object":7,"count":2},
		{"severity":"repaired","cause":"damaged","message":"n","pages":[]}]}`, string(line))
}

func TestAScanNeedsOCR(t *testing.T) {
	record := run(t, slices.Values(inputsOf(member{"scan", pdftest.Pages(scan, scan)})), batch.Options{})[0]
	assert.Equal(t, batch.Incomplete, record.Status)
	assert.Equal(t, []stages.PageRange{{First: 1, Last: 2}}, record.NeedOCR)
}

func TestTimeoutsLeaveNoFileAndAreTriedAgain(t *testing.T) {
	slow := pdf(slices.Repeat([]string{"A page."}, 1000)...)
	inputs := slices.Values(inputsOf(slices.Repeat([]member{{"slow.pdf", slow}}, 5)...))
	o := batch.Options{Dir: t.TempDir(), Timeout: time.Nanosecond}
	records := run(t, inputs, o)
	assert.Equal(t, []string{
		"slow.pdf: timeout", "slow.pdf#2: timeout", "slow.pdf#3: timeout", "slow.pdf#4: timeout", "slow.pdf#5: timeout",
	}, outcomes(records))
	assert.ErrorIs(t, records[0].Err, batch.ErrTimeout)
	assert.Empty(t, documentsIn(t, o.Dir))

	o.Timeout = 0
	run(t, inputs, o)
	assert.Len(t, documentsIn(t, o.Dir), 5)
}

func TestCancellingEndsAnEndlessRun(t *testing.T) {
	data := pdf("Again.")
	endless := func(yield func(batch.Input) bool) {
		for yield(batch.Bytes("a.pdf", data)) {
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range batch.Run(ctx, endless, batch.Options{}) {
		cancel()
	}
	assert.ErrorIs(t, last, context.Canceled)
}
