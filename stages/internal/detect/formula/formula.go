// Package formula finds mathematics and reads its structure.
//
// It works in two steps. Before layout, the fragments that fractions, scripts and tall symbols break a line into are
// made one line again, with the LaTeX of its mathematics in spans. Then, in each column, lines that are only
// mathematics and stand apart from the prose are claimed as displayed formulas.
package formula

import (
	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/detect/formula/mathtree"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/lines"
)

type detector struct {
	parser mathtree.Parser
	reader
	clusters clusterFinder
	// measures describe the page's lines that have mathematics, by where their text starts.
	measures map[int32]measure
	added    []lines.Line
	replaced []bool // for each of the page's lines
	formulas []displayed
	rows     []textRow      // of the cluster that is being read
	glyphs   []int          // of those rows
	bands    []band         // of the column that is being read
	sorted   []*region.Item // its lines
	textOnly bool
	compose  func(*region.Page, *region.Region)
}

// A measure is what the first step has learnt of a line.
type measure struct {
	top, bottom float32 // of its ink
	prose       int     // how many words of prose it has
}

// A displayed is a displayed formula, with its plain text.
type displayed struct {
	text string
	math block.Math
	ink  block.Box
}

// New returns the detector.
func New() region.Detector {
	d := &detector{measures: map[int32]measure{}}
	d.compose = d.addText
	return region.Detector{Lines: d.rewriteLines, Column: d.claimDisplays, Rows: d.markPushed}
}

// latexOf returns the LaTeX of some rows, if anything will read it.
func (d *detector) latexOf(style mathtree.Style, rows ...mathtree.Row) string {
	if d.textOnly {
		return ""
	}
	return mathtree.LaTeX(style, rows...)
}

// addText gives a formula's region its text and its LaTeX.
func (d *detector) addText(p *region.Page, r *region.Region) {
	f := d.formulas[p.ClaimOf(p.FirstRow(r)).Number]
	from := int32(len(p.Source.Text))
	p.Source.Text = append(p.Source.Text, f.text...)
	if f.math.Number != "" {
		p.Source.Text = append(append(p.Source.Text, ' '), f.math.Number...)
	}
	p.Pieces = append(p.Pieces, region.Piece{Text: region.Range{From: from, To: int32(len(p.Source.Text))}})
	r.Math, r.Box = &f.math, r.Box.Union(f.ink)
}
