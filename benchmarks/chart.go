package main

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func newChartCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "chart SPEED.json ACCURACY.json",
		Short:   "Draw saved results as SVG",
		Example: "  go run ./benchmarks chart speed.json accuracy.json > docs/chart.svg",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			var speed speedResults
			var accuracy accuracyResults
			if err := errors.Join(loadJSON(args[0], &speed), loadJSON(args[1], &accuracy)); err != nil {
				return err
			}
			if len(speed.Modes) == 0 || len(accuracy.Tools) == 0 {
				return errors.New("give the results of speed first, and then those of accuracy")
			}
			_, err := io.WriteString(cmd.OutOrStdout(), drawChart(slices.Insert(accuracy.panels(), 0, speed.panel())))
			return err
		},
	}
}

// A panel is a titled set of horizontal bars that start at zero.
type panel struct {
	title, note string
	format      string  // of a bar's value
	full        float64 // the value of a bar of full length
	bars        []bar
}

type bar struct {
	name  string
	value float64
}

func (s *speedResults) panel() panel {
	p := panel{
		title: "Time taken", format: "%.1f×", bars: []bar{{pdflow, 1}},
		note: fmt.Sprintf("Shorter is better. %d documents; cores: %d", len(s.Files), s.Cores),
	}
	for _, peer := range s.Peers {
		if list := s.ratios(pdflow, peer, wallTime); len(list) > 0 {
			p.bars = append(p.bars, bar{peer, geometricMean(list)})
		}
	}
	p.full = slices.MaxFunc(p.bars, func(a, b bar) int { return cmp.Compare(a.value, b.value) }).value
	return p
}

func (r *accuracyResults) panels() []panel {
	manuals := fmt.Sprintf("%d manuals", len(r.Files))
	intact := panel{title: "Paragraphs intact", note: "No word broken or out of place. " + manuals, format: "%.1f%%", full: 100}
	whole := panel{title: "Paragraphs whole", note: "Intact, and set apart by blank lines", format: "%.1f%%", full: 100}
	for tool, name := range r.Tools {
		i, w := r.mean(tool)
		intact.bars, whole.bars = append(intact.bars, bar{name, i}), append(whole.bars, bar{name, w})
	}
	return []panel{intact, whole}
}

// An image cannot know the colour of the page that shows it. These have a contrast of 4:1 or more
// with both white and near-black.
const (
	inkColour    = "#737b86"
	accentColour = "#2f7be6"
)

// The chart's measures, in pixels.
const (
	panelWidth  = 300
	nameWidth   = 74
	barLength   = 150
	barHeight   = 20
	rowHeight   = 30
	titleHeight = 54
	labelGap    = 8
)

func drawChart(panels []panel) string {
	var body strings.Builder
	var summary []string
	rows := 0
	for i, p := range panels {
		rows = max(rows, len(p.bars))
		summary = append(summary, p.draw(&body, i*panelWidth))
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="system-ui, Helvetica, Arial, sans-serif" font-size="14" fill="%s">`+"\n<title>%s</title>\n%s</svg>\n",
		len(panels)*panelWidth, titleHeight+rows*rowHeight, inkColour, strings.Join(summary, " "), body.String())
}

// draw returns the panel's figures in words, for screen readers.
func (p panel) draw(w io.Writer, left int) string {
	fmt.Fprintf(w, `<g transform="translate(%d)">`+"\n", left)
	fmt.Fprintf(w, `<text y="18" font-size="17" font-weight="bold">%s</text>`+"\n", p.title)
	fmt.Fprintf(w, `<text y="38" font-size="12">%s</text>`+"\n", p.note)
	var figures []string
	for i, b := range p.bars {
		style := ""
		if b.name == pdflow {
			style = fmt.Sprintf(` fill="%s" font-weight="bold"`, accentColour)
		}
		name, value, length := html.EscapeString(b.name), fmt.Sprintf(p.format, b.value), barLength*b.value/p.full
		fmt.Fprintf(w, `<g transform="translate(%d %d)"%s>`, nameWidth, titleHeight+i*rowHeight, style)
		fmt.Fprintf(w, `<text x="%d" y="15" text-anchor="end">%s</text>`, -labelGap, name)
		fmt.Fprintf(w, `<rect width="%.1f" height="%d" rx="2"/>`, length, barHeight)
		fmt.Fprintf(w, `<text x="%.1f" y="15">%s</text></g>`+"\n", length+labelGap, value)
		figures = append(figures, name+" "+value)
	}
	fmt.Fprintln(w, "</g>")
	return p.title + ": " + strings.Join(figures, ", ") + "."
}
