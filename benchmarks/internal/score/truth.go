package score

import (
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Paragraphs returns the text of the <p> elements of a UTF-8 page that a printed edition should give
// word for word. It leaves out captions, those in tables and navigation, and those with something
// that is printed differently: a link, which gains a page number or an address, a note mark or a formula.
func Paragraphs(page io.Reader) ([]string, error) {
	root, err := html.Parse(page)
	if err != nil {
		return nil, err
	}
	var paragraphs []string
	for node := range root.Descendants() {
		if node.DataAtom == atom.P && inBody(node) {
			if text, ok := plainText(node); ok {
				paragraphs = append(paragraphs, text)
			}
		}
	}
	return paragraphs, nil
}

func inBody(p *html.Node) bool {
	// DocBook's captions, which each edition numbers in its own way.
	if slices.Contains(p.Attr, html.Attribute{Key: "class", Val: "title"}) {
		return false
	}
	for node := range p.Ancestors() {
		switch node.DataAtom {
		case atom.Table, atom.Nav, atom.Header, atom.Footer:
			return false
		}
	}
	return true
}

func plainText(p *html.Node) (string, bool) {
	var text strings.Builder
	for node := range p.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
		switch node.DataAtom {
		case atom.Sup, atom.Sub, atom.Img, atom.Math, atom.Br, atom.Script:
			return "", false
		case atom.A:
			if node.FirstChild != nil { // an empty one is only the target of links
				return "", false
			}
		}
	}
	return strings.Join(strings.Fields(text.String()), " "), true
}
