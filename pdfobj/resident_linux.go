package pdfobj

import "golang.org/x/sys/unix"

// releaseResident takes the parts of the file that have been read out of the process's memory. They stay in the
// page cache, and a part that is needed again costs only a fault.
func (d *Document) releaseResident() {
	if d.mapping != nil {
		_ = unix.Madvise(d.mapping, unix.MADV_DONTNEED) // it is only advice
	}
}
