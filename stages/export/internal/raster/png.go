package raster

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"

	"github.com/pdflow/pdflow/pdfobj"
)

// An Encoder makes the PNG files of one document. The zero value is ready, and safe for concurrent use.
type Encoder struct {
	profiles pdfobj.Cache[pdfobj.ID, profile]
	buffers  bufferPool
	large    sync.Mutex // held while a large image is painted, so that memory does not grow with the cores
}

const (
	largeImage      = 64 << 20 // bytes in memory
	maxImageStreams = 4        // an image in memory, in units of the limit on a decoded stream
)

// PNG returns the image, with the mask as its alpha channel unless that is nil.
func (e *Encoder) PNG(ctx context.Context, colors, mask *Samples) ([]byte, error) {
	p := newPainting(colors, mask)
	size := p.grid.pixels() * p.layout().pixelBytes()
	if limit := maxImageStreams * int64(colors.source.limit); size > limit {
		return nil, problem(pdfobj.OverLimit, "an image's pixels take more than the limit of %d bytes", limit)
	}
	if size > largeImage {
		e.large.Lock()
		defer e.large.Unlock()
	}
	canvas, paint := p.canvas()
	for y := range p.grid.rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range p.grid.width {
			paint(x, y)
		}
	}
	var file bytes.Buffer
	if err := (&png.Encoder{BufferPool: &e.buffers}).Encode(&file, canvas); err != nil {
		return nil, err
	}
	const headerEnd = 33 // the signature and the IHDR chunk
	profile := e.profile(colors.space.profile)
	if profile.gray != (p.layout() == gray8 || p.layout() == gray16) { // PNG §11.3.2.3
		return file.Bytes(), nil
	}
	return slices.Insert(file.Bytes(), headerEnd, profile.chunk...), nil
}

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
		body := bytes.NewBufferString("iCCP" + "ICC profile\x00\x00")
		w := zlib.NewWriter(body)
		_, _ = w.Write(data) // a buffer takes everything
		_ = w.Close()
		chunk := binary.BigEndian.AppendUint32(nil, uint32(body.Len()-len("iCCP")))
		chunk = binary.BigEndian.AppendUint32(append(chunk, body.Bytes()...), crc32.ChecksumIEEE(body.Bytes()))
		return profile{chunk, space == "GRAY"}, len(chunk)
	})
}

// A bufferPool spares each small image the set-up of a compressor.
type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }
