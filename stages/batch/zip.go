package batch

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/pdflow/pdflow/stages"
)

func expandZip(at, name string, yield func(Input) bool) bool {
	reader, err := zip.OpenReader(at)
	if reader == nil { // an error beside a reader is about unsafe names, which do no harm here
		return yield(failed(at, err))
	}
	archive := &zipArchive{ReadCloser: reader}
	archive.holders.Add(1)
	defer archive.release()
	for _, f := range reader.File {
		member := strings.ReplaceAll(zipName(&f.FileHeader), `\`, "/") // as some Windows programs write it
		_, base := path.Split(member)
		if isPDF(base) && !yield(memberInput(at, name, member, &zipMember{archive: archive, file: f})) {
			return false
		}
	}
	return true
}

// zipName returns a member's name in UTF-8. The format's default is code page 437 (APPNOTE.TXT appendix D),
// but many programs write UTF-8 without setting its flag.
func zipName(h *zip.FileHeader) string {
	if name := unicodePath(h); name != "" {
		return name
	}
	if utf8.ValidString(h.Name) {
		return h.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(h.Name) // every byte is a character
	return name
}

// unicodePath returns the name in the Unicode Path extra field (APPNOTE.TXT §4.6.9), or "". The field
// starts with its version and the checksum of the plain name, which no longer fits after a renaming.
func unicodePath(h *zip.FileHeader) string {
	const id, version, headerSize = 0x7075, 1, 4
	le := binary.LittleEndian
	start := le.AppendUint32([]byte{version}, crc32.ChecksumIEEE([]byte(h.Name)))
	for extra := h.Extra; len(extra) >= headerSize; {
		end := headerSize + int(le.Uint16(extra[2:]))
		if end > len(extra) {
			break
		}
		if name, fits := bytes.CutPrefix(extra[headerSize:end], start); le.Uint16(extra) == id && fits && utf8.Valid(name) {
			return string(name)
		}
		extra = extra[end:]
	}
	return ""
}

// A zipArchive stays open while any of its members is held.
type zipArchive struct {
	*zip.ReadCloser
	holders atomic.Int64
}

func (a *zipArchive) release() {
	if a.holders.Add(-1) == 0 {
		a.Close()
	}
}

// A zipMember is inflated when it is opened, and so in parallel with others.
type zipMember struct {
	buffer
	archive *zipArchive
	file    *zip.File
}

func (m *zipMember) hold() error {
	m.archive.holders.Add(1)
	return nil
}

func (m *zipMember) release() {
	m.buffer.release()
	m.archive.release()
}

func (m *zipMember) version() string { return fmt.Sprint(m.file.UncompressedSize64, m.file.CRC32) }

func (m *zipMember) open(ctx context.Context, o stages.Options) (*stages.Document, error) {
	const encrypted = 1 // APPNOTE.TXT §4.4.4
	if m.file.Flags&encrypted != 0 {
		return nil, errors.New("the archive is encrypted; unpack it first")
	}
	r, err := m.file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := m.fill(r, m.file.UncompressedSize64); err != nil {
		return nil, err
	}
	if _, err := io.Copy(io.Discard, r); err != nil { // the checksum is verified at the end
		return nil, damagedArchive(err)
	}
	return m.buffer.open(ctx, o)
}
