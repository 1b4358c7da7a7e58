package excerpt

import "fmt"

// A fileWriter writes a PDF whose objects come in any order.
type fileWriter struct {
	data    []byte
	offsets []int // of object 1 and on
}

func newFileWriter() *fileWriter {
	return &fileWriter{data: []byte("%PDF-1.7\n%\xb5\xb6\xb7\xb8\n")}
}

// reserve returns a new object's number.
func (w *fileWriter) reserve() int {
	w.offsets = append(w.offsets, 0)
	return len(w.offsets)
}

func (w *fileWriter) put(number int, syntax string) {
	w.offsets[number-1] = len(w.data)
	w.data = fmt.Appendf(w.data, "%d 0 obj\n%s\nendobj\n", number, syntax)
}

func (w *fileWriter) putStream(number int, entries string, data []byte) {
	w.put(number, fmt.Sprintf("<< %s/Length %d >>\nstream\n%s\nendstream", entries, len(data), data))
}

// end returns the file. Every object reserved must have been put.
func (w *fileWriter) end(catalog int) []byte {
	size := len(w.offsets) + 1
	file := fmt.Appendf(w.data, "xref\n0 %d\n0000000000 65535 f \n", size)
	for _, offset := range w.offsets {
		file = fmt.Appendf(file, "%010d 00000 n \n", offset)
	}
	return fmt.Appendf(file, "trailer\n<< /Size %d /Root %d 0 R >>\nstartxref\n%d\n%%%%EOF\n", size, catalog, len(w.data))
}
