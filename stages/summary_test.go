package stages

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/block"
)

func TestWhatCountsAsComplete(t *testing.T) {
	for name, c := range map[string]struct {
		verdicts []block.Verdict
		severity pdfobj.Severity
		complete bool
	}{
		"repaired":          {[]block.Verdict{block.Text}, pdfobj.Repaired, true},
		"warned":            {[]block.Verdict{block.Text}, pdfobj.Warning, true},
		"lost":              {[]block.Verdict{block.Text}, pdfobj.Lost, false},
		"blank":             {[]block.Verdict{block.Blank}, pdfobj.Repaired, true},
		"a scan among text": {[]block.Verdict{block.Scan, block.OCRLayer}, pdfobj.Repaired, true},
		"only scans":        {[]block.Verdict{block.Scan, block.Blank}, pdfobj.Repaired, false},
		"undecodable":       {[]block.Verdict{block.Text, block.Undecodable}, pdfobj.Repaired, false},
	} {
		var s Summary
		for i, verdict := range c.verdicts {
			s.AddPage(&block.PageInfo{Number: i + 1, Verdict: verdict})
		}
		s.Add(pdfobj.Diagnostic{Severity: c.severity})
		assert.Equal(t, c.complete, s.Complete(), name)
		assert.Equal(t, c.complete, s.Err() == nil, name)
	}
}

func TestAVerdictOrSeverityOutOfRange(t *testing.T) {
	var s Summary
	s.AddPage(&block.PageInfo{Number: 1, Verdict: 200})
	assert.Equal(t, 1, s.Pages)
	assert.True(t, s.Complete())
	assert.Equal(t, "unknown", (block.Undecodable + 1).String())
	assert.Equal(t, "unknown", (pdfobj.Lost + 1).String())
}

func TestRepeatsAreSummedUp(t *testing.T) {
	var s Summary
	s.Add(pdfobj.Diagnostic{Message: "rebuilt"})
	for _, page := range []int{3, 4, 4, 5, 9} {
		s.Add(pdfobj.Diagnostic{Severity: pdfobj.Warning, Page: page, Object: 7, Count: 2, Message: "no Unicode"})
	}
	for page := 10; page < 40; page += 2 {
		s.Add(pdfobj.Diagnostic{Severity: pdfobj.Lost, Page: page, Object: page, Message: "cut short"})
	}
	var lines []string
	for _, n := range s.Notices() {
		lines = append(lines, n.String())
	}
	assert.Equal(t, []string{
		"pages 10,12,14,16,18,20,22,24,26,28,30,32 and 3 more: cut short",
		"pages 3-5,9: object 7: no Unicode (10)",
		"rebuilt",
	}, lines)
}
