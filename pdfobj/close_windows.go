package pdfobj

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

// replaceWithZeros unmaps the file, and then claims its addresses: Windows cannot map over a view.
func (d *Document) replaceWithZeros() error {
	start, size := uintptr(unsafe.Pointer(&d.mapping[0])), uintptr(len(d.mapping))
	if err := d.mapping.Unmap(); err != nil {
		return err
	}
	// If another thread was quicker to take the addresses, the file is still released.
	if zeros, err := windows.VirtualAlloc(start, size, windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READONLY); err == nil {
		runtime.AddCleanup(d, func(at uintptr) { _ = windows.VirtualFree(at, 0, windows.MEM_RELEASE) }, zeros)
	}
	return nil
}
