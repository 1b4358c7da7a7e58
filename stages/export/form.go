package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/internal/excerpt"
	"github.com/pdflow/pdflow/stages/internal/function"
)

// A Form is a form XObject among a page's resources (ISO 32000-2 §8.10). It is safe for concurrent use.
type Form struct {
	// Name is as PDF syntax writes it, without the slash: printable ASCII, with #20 for a space.
	Name   string
	Object int

	fileName string
	stream   pdfobj.Value
	source   *excerpt.Source
}

// Forms lists the forms in a page's resources. The error is [stages.ErrNoSuchPage], [pdfobj.ErrClosed] or
// a [pdfobj.Diagnostic].
func Forms(doc *stages.Document, page int) ([]Form, error) {
	source, err := loadPage(doc.PDF(), page)
	if err != nil {
		return nil, err
	}
	var forms []Form
	shared := excerpt.NewSource(doc.PDF(), &source)
	listed, files := map[string]bool{}, map[string]int{}
	for key, stream := range source.Resources.Get("XObject").Entries() {
		name := string(pdfobj.AppendName(nil, key)[1:])
		if !listed[name] && stream.Kind() == pdfobj.Stream && stream.Get("Subtype").Is("Form") {
			stem := fileStem(key)
			folded := strings.ToLower(stem) // as Windows and macOS compare names
			if files[folded]++; files[folded] > 1 {
				stem += fmt.Sprintf("+%d", files[folded])
			}
			forms = append(forms, Form{name, stream.Object(), stem + ".pdf", stream, shared})
		}
		listed[name] = true
	}
	return forms, doc.PDF().Err()
}

// fileStem makes a name safe as the start of a file's. Any byte that a system or a shell might take for
// more than a letter becomes # and its hexadecimal digits.
func fileStem(name []byte) string {
	const maxLength = 120
	base, _, _ := strings.Cut(strings.ToUpper(string(name)), ".")
	isDevice := slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, base) || // on Windows, with any extension
		len(base) == len("COM1") && slices.Contains([]string{"COM", "LPT"}, strings.TrimRight(base, "0123456789"))
	var stem []byte
	for i := 0; i < len(name) && len(stem) < maxLength; i++ {
		c := name[i]
		isWord := 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
		if i == 0 && isWord && !isDevice || i > 0 && (isWord || c == '-' || c == '.') {
			stem = append(stem, c)
		} else {
			stem = fmt.Appendf(stem, "#%02X", c)
		}
	}
	if stem == nil {
		return "_"
	}
	return string(stem)
}

// Standalone returns a PDF of one page that shows the form, with all that it needs and no more, and not
// encrypted. No two forms of a page get the same file name. The diagnostics say what could not be copied.
func (f Form) Standalone() (File, []pdfobj.Diagnostic) {
	data, diagnostics := f.source.Form(f.stream, f.extent())
	return File{f.fileName, data}, diagnostics
}

// The sides that a page may have, in points.
const minSide, maxSide = 1, 14400

// extent returns the form's box after its matrix. Where the box is missing, or so large that it only
// means "do not clip", the form is taken to be drawn on its page as it is.
func (f Form) extent() pdfobj.Rect {
	box, m := f.stream.Get("BBox").Rect(), function.Numbers(f.stream.Get("Matrix"))
	if len(m) != 6 {
		m = []float64{1, 0, 0, 1, 0, 0}
	}
	r := pdfobj.Rect{X0: math.Inf(1), Y0: math.Inf(1), X1: math.Inf(-1), Y1: math.Inf(-1)}
	for _, p := range [...][2]float64{{box.X0, box.Y0}, {box.X0, box.Y1}, {box.X1, box.Y0}, {box.X1, box.Y1}} {
		x, y := m[0]*p[0]+m[2]*p[1]+m[4], m[1]*p[0]+m[3]*p[1]+m[5]
		r = pdfobj.Rect{X0: min(r.X0, x), Y0: min(r.Y0, y), X1: max(r.X1, x), Y1: max(r.Y1, y)}
	}
	if box == (pdfobj.Rect{}) || max(r.X0, r.Y0) < -maxSide/2 && min(r.X1, r.Y1) > maxSide/2 {
		return f.source.MediaBox()
	}
	r.X1, r.Y1 = max(r.X1, r.X0+minSide), max(r.Y1, r.Y0+minSide)
	return r
}
