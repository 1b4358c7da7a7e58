package render

import "fmt"

// A Format is a way of writing blocks.
type Format uint8

// The formats. docs/formats.md describes each.
const (
	Text     Format = iota // a paragraph a line
	Markdown               // GitHub-flavoured
	JSON                   // one document, with metadata and pages
	JSONL                  // a block a line
	Layout                 // each page's lines on a character grid
)

func (f Format) String() string {
	return [...]string{"text", "markdown", "json", "jsonl", "layout"}[f]
}

// ParseFormat returns the format with the given name.
func ParseFormat(name string) (Format, error) {
	for f := Text; f <= Layout; f++ {
		if name == f.String() {
			return f, nil
		}
	}
	return Text, fmt.Errorf("%q is not one of text, markdown, json, jsonl and layout", name)
}
