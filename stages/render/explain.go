package render

import (
	"bufio"
	"fmt"
	"io"

	"github.com/pdflow/pdflow/stages/block"
)

// mostQuoted bounds the characters of a row that an explanation shows.
const mostQuoted = 120

// WriteReasons lists the rows of an inspected page, each with the evidence that made it open a block or carry
// one on, and each block with the rule that gave it its kind.
func WriteReasons(w io.Writer, page *block.Page) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "page %d (%s)\n", page.Number, page.Verdict)
	for i, r := range page.Reasons {
		if !r.Joined || i == 0 || r.Why != page.Reasons[i-1].Why {
			fmt.Fprintf(out, "\n%s\n", describeKind(&r))
		}
		fmt.Fprintf(out, "  %.*q\n      %s\n      %s\n", mostQuoted, r.Text, describeBreak(&r), r.Measures)
	}
	return out.Flush()
}

func describeKind(r *block.Reason) string {
	kind := r.Kind.String()
	if r.Omitted {
		kind += ", left out"
	}
	return fmt.Sprintf("[%s] %s", kind, r.Why)
}

func describeBreak(r *block.Reason) string {
	if r.Joined {
		return "joined by " + r.Break
	}
	return "SPLIT by " + r.Break
}
