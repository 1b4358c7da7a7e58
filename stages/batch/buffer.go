package batch

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/edsrzf/mmap-go"

	"github.com/pdflow/pdflow/stages"
)

const (
	// maxInMemory is the size past which a member of an archive goes to a temporary file.
	maxInMemory = 8 << 20
	// maxMember keeps a small archive from filling the disk.
	maxMember = 8 << 30
)

// A buffer holds a document's bytes.
type buffer struct {
	noHold
	data      []byte
	temporary string // the file that data maps, if any
}

func (b *buffer) open(ctx context.Context, o stages.Options) (*stages.Document, error) {
	return stages.OpenBytesContext(ctx, b.data, o)
}

func (b *buffer) version() string { return fmt.Sprint(len(b.data), crc32.ChecksumIEEE(b.data)) }

// fill reads a member of an archive. After an error there is nothing to release.
func (b *buffer) fill(r io.Reader, size uint64) error {
	switch {
	case size > maxMember:
		return fmt.Errorf("over the limit of %d GB for a member of an archive; unpack it first", maxMember>>30)
	case size > maxInMemory:
		if err := b.spill(r, int64(size)); err != nil {
			return fmt.Errorf("unpacking to a temporary file: %w", err)
		}
		return nil
	}
	b.data = make([]byte, size)
	_, err := io.ReadFull(r, b.data)
	return damagedArchive(err)
}

func (b *buffer) spill(r io.Reader, size int64) error {
	f, err := os.CreateTemp("", "pdflow-")
	if err != nil {
		return err
	}
	// Where an open file can be removed, even a kill leaves nothing behind. Elsewhere release removes it.
	_ = os.Remove(f.Name())
	b.temporary = f.Name()
	if _, err = io.CopyN(f, r, size); err == nil {
		b.data, err = mmap.Map(f, mmap.RDONLY, 0)
	}
	f.Close()
	if err != nil {
		b.release()
	}
	return err
}

func (b *buffer) release() {
	if b.temporary != "" {
		_ = (*mmap.MMap)(&b.data).Unmap() // fails only if nothing is mapped
		os.Remove(b.temporary)
	}
}
