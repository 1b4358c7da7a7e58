package interpreter

import (
	"bytes"

	"github.com/pdflow/pdflow/pdfobj"
)

// executeChecked runs a content stream. One that is suspect, having failed its checksum, is corrupt
// unless it is all operators.
func (w *Worker) executeChecked(content []byte, suspect bool) {
	unknown := w.unknown
	if w.execute(content); suspect && (w.unknown > unknown || hasStrayTokens(content)) {
		w.damaged(pdfobj.Lost, "the content fails its checksum and is not made of operators, so text is lost")
	}
}

// hasStrayTokens looks for what the interpreter lets pass: a string that no operator shows, a bracket
// that closes nothing, and a zeroed block, which reads as white space.
func hasStrayTokens(content []byte) bool {
	const zeroedBlock = "\x00\x00\x00\x00\x00\x00\x00\x00"
	l := pdfobj.Lexer{Data: content}
	for end, afterString := 0, false; ; end = l.Pos {
		token := l.Next()
		raw := string(l.Raw())
		switch {
		case bytes.Contains(content[end:l.Start], []byte(zeroedBlock)),
			token == pdfobj.TokenArrayClose, token == pdfobj.TokenDictClose,
			afterString && raw != "Tj" && raw != "'" && raw != `"`:
			return true
		case token == pdfobj.TokenEOF, raw == "BI": // an inline image's data is not made of tokens
			return false
		case token == pdfobj.TokenArrayOpen, token == pdfobj.TokenDictOpen:
			l.SkipNested()
		}
		afterString = token == pdfobj.TokenString
	}
}
