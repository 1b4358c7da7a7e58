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
	Chunks                 // a piece of Markdown a line, for retrieval
)

func (f Format) String() string {
	return [...]string{"text", "markdown", "json", "jsonl", "layout", "chunks"}[f]
}

// ParseFormat returns the format with the given name.
func ParseFormat(name string) (Format, error) {
	for f := Text; f <= Chunks; f++ {
		if name == f.String() || name == "md" && f == Markdown {
			return f, nil
		}
	}
	return Text, fmt.Errorf("%q is not one of text, markdown, chunks, json, jsonl and layout", name)
}
