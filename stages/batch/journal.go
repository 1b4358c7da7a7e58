package batch

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// A digest stands for a name or the like in little memory.
type digest [12]byte

func digestOf(parts ...any) digest {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return digest(sum[:])
}

func (d digest) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

func (d *digest) UnmarshalText(text []byte) error {
	if len(text) != digestLength {
		return hex.ErrLength
	}
	_, err := hex.Decode(d[:], text)
	return err
}

// A journal tells which input each file of a tree came from. It has a line for each file that was
// written, "NAME OWNER ENTRY": two digests and JSON. Of lines with one name, the last holds.
type journal struct{ file *os.File }

const (
	digestLength = 2 * len(digest{})
	entryColumn  = 2 * (digestLength + len(" "))
)

// A nameClaim records which input owns an output name. It is all that is kept in memory of a line.
type nameClaim struct {
	owner digest
	entry int64 // its offset; 0 for a name that is not in the journal yet
}

type entry struct {
	Stamp    digest
	Checksum uint32
	Record   Record
}

func openJournal(root *os.Root) (*journal, map[digest]nameClaim, error) {
	f, err := root.OpenFile(journalFile, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, nil, err
	}
	claims, end, err := readClaims(f)
	if err == nil {
		err = f.Truncate(end) // a kill may have cut the last line
	}
	if err == nil {
		_, err = f.Seek(end, io.SeekStart)
	}
	if err != nil {
		f.Close()
		return nil, nil, err
	}
	return &journal{f}, claims, nil
}

// readClaims also returns where the last whole line ends. A damaged line only means that its document
// is read again.
func readClaims(r io.Reader) (claims map[digest]nameClaim, end int64, err error) {
	claims = map[digest]nameClaim{}
	for lines := bufio.NewReader(r); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return claims, end, nil
		} else if err != nil {
			return nil, 0, err
		}
		var name, owner digest
		if len(line) > entryColumn && name.UnmarshalText(line[:digestLength]) == nil &&
			owner.UnmarshalText(line[digestLength+1:][:digestLength]) == nil {
			claims[name] = nameClaim{owner, end + int64(entryColumn)}
		}
		end += int64(len(line))
	}
}

// read is safe for concurrent use, also beside add.
func (j *journal) read(offset int64) (e entry, err error) {
	err = json.NewDecoder(io.NewSectionReader(j.file, offset, math.MaxInt64-offset)).Decode(&e)
	return e, err
}

func (j *journal) add(name, owner digest, e entry) error {
	text, err := json.Marshal(e)
	if err == nil {
		_, err = fmt.Fprintf(j.file, "%x %x %s\n", name[:], owner[:], text)
	}
	return err
}
