package pdfobj

import (
	"errors"
	"fmt"
	"strings"
)

// Severity says what a diagnostic means for the output.
type Severity uint8

// The severities, mildest first.
const (
	Repaired Severity = iota // damage that cost nothing
	Warning                  // the output is usable, but the reader should know
	Lost                     // all or part of a page or stream is missing from the output
)

func (s Severity) String() string {
	names := [...]string{"repaired", "warning", "lost"}
	if int(s) >= len(names) {
		return "unknown"
	}
	return names[s]
}

// Cause classifies a diagnostic for programs. The values are stable.
type Cause string

// The causes.
const (
	Damaged     Cause = "damaged"     // the file breaks the format's rules
	Unsupported Cause = "unsupported" // a valid feature that pdflow does not read
	OverLimit   Cause = "limit"       // past one of the [Limits]
	NoUnicode   Cause = "no-unicode"  // glyphs whose characters the file does not give
	Scanned     Cause = "scan"        // a page that shows its text only as a picture
	HiddenText  Cause = "hidden"      // text that no reader sees, and that is left out
	Elsewhere   Cause = "elsewhere"   // the content is in an XFA form or in attached files
	Internal    Cause = "internal"    // a panic, or a fault in a mapped file
)

// A Diagnostic reports something that could not be read as written. It is comparable, so that
// repeats can be removed.
type Diagnostic struct { //nolint:errname // most are reports, not errors
	Severity Severity
	Cause    Cause
	Page     int    // from 1; 0 for the whole document
	Object   int    // object number; 0 if none
	Count    int    // how many glyphs or the like it stands for; 0 if it counts nothing
	Message  string // without page, object or count, so that equal messages can be summed up
	Quote    string // the words around the first glyph that it is about, which is in ⟦ ⟧; or ""
}

func (d Diagnostic) Error() string {
	var b strings.Builder
	if d.Page > 0 {
		fmt.Fprintf(&b, "page %d: ", d.Page)
	}
	if d.Object > 0 {
		fmt.Fprintf(&b, "object %d: ", d.Object)
	}
	b.WriteString(d.Message)
	if d.Count > 0 {
		fmt.Fprintf(&b, " (%d)", d.Count)
	}
	if d.Quote != "" {
		fmt.Fprintf(&b, ", as in %q", d.Quote)
	}
	return b.String()
}

// AsDiagnostic returns the Diagnostic in err. Any other error, which must not be nil, becomes one
// that reports loss through damage.
func AsDiagnostic(err error) Diagnostic {
	if d, ok := errors.AsType[Diagnostic](err); ok {
		return d
	}
	return lost(0, err.Error())
}

func lost(object int, message string) Diagnostic {
	return Diagnostic{Severity: Lost, Cause: Damaged, Object: object, Message: message}
}

func overLimit(format string, limit int) Diagnostic {
	return Diagnostic{Severity: Lost, Cause: OverLimit, Message: fmt.Sprintf(format, limit)}
}

func warning(message string) Diagnostic {
	return Diagnostic{Severity: Warning, Cause: Damaged, Message: message}
}

func repaired(message string) Diagnostic {
	return Diagnostic{Severity: Repaired, Cause: Damaged, Message: message}
}
