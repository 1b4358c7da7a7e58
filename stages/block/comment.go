package block

import "strings"

// A Remark describes a reviewer's comment. The Text of its block gives all but its date, as in
// "[Highlight by Ann] on “low tide”: Which day?", with the brackets as its Marker.
type Remark struct {
	// Type is one of note, highlight, underline, squiggly, strike-out, insertion, replacement, redaction, shape,
	// stamp, attachment, text-box and reply.
	Type     string
	Author   string
	Date     string // of its last change, in the form of ISO 8601
	Contents string
	// Marked is the text that it marks, or that an insertion follows. A reply has that of what it answers.
	Marked string
}

// within returns a copy of r, which may be nil, without the parts that text does not have.
func (r *Remark) within(text string) *Remark {
	if r == nil {
		return nil
	}
	rest := *r
	for _, part := range [...]*string{&rest.Author, &rest.Contents, &rest.Marked} {
		if !strings.Contains(text, *part) {
			*part = ""
		}
	}
	return &rest
}
