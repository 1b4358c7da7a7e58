//go:build unix

package pdfobj

import (
	"runtime"
	"unsafe"

	"github.com/edsrzf/mmap-go"
	"golang.org/x/sys/unix"
)

// replaceWithZeros maps zeros, which take no memory, over the file in one step.
func (d *Document) replaceWithZeros() error {
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&d.mapping[0]), uintptr(len(d.mapping)),
		unix.PROT_READ, unix.MAP_FIXED|unix.MAP_PRIVATE|unix.MAP_ANON)
	runtime.AddCleanup(d, func(m mmap.MMap) { _ = m.Unmap() }, d.mapping)
	return err
}
