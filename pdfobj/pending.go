package pdfobj

type crypt struct{ object, strings int }
type scan struct{}
type recovery struct{}
type labelRange struct{}
type structTree struct{}

// Mark is one marked-content sequence.
type Mark struct {
	Stream, MCID int
	Element      *Element
}

// Element is a structure element.
type Element struct {
	Role             string
	Parent           *Element
	Object           int
	ActualText       string
	HasActualText    bool
	RowSpan, ColSpan int
}

func (p Page) Marks() []Mark                                    { return nil }
func (d *Document) PageLabel(int) string                        { return "" }
func (c *crypt) forStream(Value, []filter) int                  { return 0 }
func (d *Document) decrypt(dst, _ []byte, _, _ int) []byte      { return dst }
func (d *Document) unlock(string) error                         { return nil }
func (d *Document) rebuild(string) error                        { return ErrNoPages }
func (d *Document) noteContentElsewhere()                       {}
func (d *Document) orphans(int) []Value                         { return nil }
func (d *Document) recoverObject(int, valueFlags) (Value, bool) { return Value{}, false }
func nextHeader([]byte, int) (int, bool)                        { return 0, false }
