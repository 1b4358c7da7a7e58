package raster

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zlib"

	"github.com/pdflow/pdflow/pdfobj"
)

// An Encoder makes the PNG files of one document. The zero value is ready, and safe for concurrent use.
//
// It paints and compresses a row at a time, where package png would need all the pixels in memory.
type Encoder struct {
	profiles    pdfobj.Cache[pdfobj.ID, profile]
	compressors sync.Pool // spares each small image their set-up
}

// maxImageStreams bounds an image's pixels, in units of the limit on a decoded stream.
const maxImageStreams = 4

// Merged returns an image as PNG, and whether its mask, which may be nil, is the alpha channel.
func (e *Encoder) Merged(ctx context.Context, source, mask *Source) (data []byte, merged bool, err error) {
	colors, err := source.Samples()
	if err != nil {
		return nil, false, err
	}
	if mask != nil {
		if alpha, err := mask.Samples(); err == nil {
			if data, err := e.PNG(ctx, colors, alpha); err == nil {
				return data, true, nil
			}
		}
	}
	data, err = e.PNG(ctx, colors, nil)
	return data, false, err
}

// PNG returns the image, with the mask as its alpha channel unless that is nil.
func (e *Encoder) PNG(ctx context.Context, colors, mask *Samples) ([]byte, error) {
	p := newPainter(newPainting(colors, mask))
	size := int64(p.rowBytes(p.grid.width)) * int64(p.grid.rows)
	if limit := maxImageStreams * int64(colors.source.limit); size > limit {
		return nil, problem(pdfobj.OverLimit, "an image's pixels take more than the limit of %d bytes", limit)
	}
	colors.source.Work += size
	data, err := e.compress(ctx, p)
	if err != nil {
		return nil, err
	}
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", p.header())
	if profile := e.profile(colors.space.profile); profile.gray == (p.parts == 1 && !p.palette) { // PNG §11.3.2.3
		file = append(file, profile.chunk...)
	}
	if p.palette {
		entries, alphas := p.colors.palette()
		if file = appendChunk(file, "PLTE", entries); p.colors.key != nil {
			file = appendChunk(file, "tRNS", alphas)
		}
	}
	return appendChunk(appendChunk(file, "IDAT", data), "IEND", nil), nil
}

func appendChunk(dst []byte, kind string, data []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(data)))
	start := len(dst)
	dst = append(append(dst, kind...), data...)
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// header returns the data of the IHDR chunk.
func (w *painter) header() []byte {
	const usesPalette, usesColor, usesAlpha = 1, 2, 4
	var colorType byte
	if w.palette {
		colorType = usesPalette | usesColor
	} else if w.parts > 1 {
		colorType = usesColor
	}
	if w.alpha {
		colorType |= usesAlpha
	}
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(w.grid.width)), uint32(w.grid.rows))
	return append(size, byte(w.bits), colorType, 0, 0, 0)
}

// compressionLevel is the first that searches for longer matches. The default makes pictures a fifth larger.
const compressionLevel = 7

// The filters that a row may start with.
const filterNone, filterUp, filterPaeth = 0, 2, 4

func (e *Encoder) compress(ctx context.Context, p *painter) ([]byte, error) {
	var data bytes.Buffer
	compressor, reused := e.compressors.Get().(*zlib.Writer)
	if !reused {
		compressor, _ = zlib.NewWriterLevel(nil, compressionLevel) // the level is valid
	}
	defer e.compressors.Put(compressor)
	compressor.Reset(&data)

	size := p.rowBytes(p.grid.width)
	above, row, filtered := make([]byte, size), make([]byte, size), make([]byte, 1+size)
	for y := range p.grid.rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		switch {
		case p.palette: // differences between indexes mean nothing
			filtered = p.appendRow(append(filtered[:0], filterNone), y)
		case p.repeats(y):
			clear(filtered)
			filtered[0] = filterUp
		default:
			row, filtered[0] = p.appendRow(row[:0], y), filterPaeth
			subtractPaeth(filtered[1:], row, above, p.rowBytes(1))
			above, row = row, above
		}
		_, _ = compressor.Write(filtered) // a buffer takes everything
	}
	err := compressor.Close()
	return data.Bytes(), err
}

// subtractPaeth stores each byte of a row less its prediction by the Paeth filter (PNG §9.4).
func subtractPaeth(dst, row, above []byte, pixelBytes int) {
	for i := range pixelBytes {
		dst[i] = row[i] - above[i]
	}
	for i := pixelBytes; i < len(row); i++ {
		left, up, corner := int(row[i-pixelBytes]), int(above[i]), int(above[i-pixelBytes])
		guess := left
		if up != corner {
			toLeft, toUp, toCorner := abs(up-corner), abs(left-corner), abs(left+up-2*corner)
			if toLeft > min(toUp, toCorner) {
				if guess = up; toUp > toCorner {
					guess = corner
				}
			}
		}
		dst[i] = row[i] - byte(guess)
	}
}

func abs(n int) int { return max(n, -n) }

// A profile is an ICC profile as a PNG's iCCP chunk, which is empty if there is no sound one.
type profile struct {
	chunk []byte
	gray  bool
}

func (e *Encoder) profile(stream pdfobj.Value) profile {
	return e.profiles.Get(stream.ID(), func() (profile, int) {
		const headerSize, spaceAt, signatureAt = 128, 16, 36 // ICC.1 §7.2
		data, err := stream.AppendDecoded(nil)
		if err != nil || len(data) < headerSize || string(data[signatureAt:][:4]) != "acsp" {
			return profile{}, 0
		}
		space := string(data[spaceAt:][:4])
		if space != "GRAY" && space != "RGB " {
			return profile{}, 0
		}
		body := bytes.NewBufferString("ICC profile\x00\x00")
		w := zlib.NewWriter(body)
		_, _ = w.Write(data) // a buffer takes everything
		_ = w.Close()
		chunk := appendChunk(nil, "iCCP", body.Bytes())
		return profile{chunk, space == "GRAY"}, len(chunk)
	})
}
