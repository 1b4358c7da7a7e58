package pdfobj

import (
	"bytes"
	"compress/lzw"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/klauspost/compress/zlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

func decode(t testing.TB, entries, data string) (string, error) {
	out, err := object(t, pdftest.Stream(entries, data)).AppendDecoded([]byte("kept"))
	require.Equal(t, "kept", string(out[:4]))
	return string(out[4:]), err
}

func sampleContent(lines int) string {
	var b strings.Builder
	r := rand.New(rand.NewPCG(1, 2))
	for range lines {
		fmt.Fprintf(&b, "BT/F1 9.96 Tf %.2f %d Td[(The)-333(qu)%d(ick)-334(fox)]TJ ET\n", r.Float64()*500, r.IntN(700), r.IntN(40))
	}
	return b.String()
}

// earlyLZW writes each byte as a code of its own, widening one code early.
func earlyLZW(data string) string {
	var out []byte
	var bits, count uint
	for i := range len(data) {
		width := uint(9)
		for 258+i >= 1<<width {
			width++
		}
		for bits, count = bits<<width|uint(data[i]), count+width; count >= 8; count -= 8 {
			out = append(out, byte(bits>>(count-8)))
		}
	}
	return string(append(out, byte(bits<<(8-count))))
}

// brotliData is "abc" in an uncompressed meta-block, and an empty last one.
const brotliData = "\x0b\x01\x80abc\x03"

func TestFilters(t *testing.T) {
	text := sampleContent(30)
	packed := deflate(text)
	var late, unfinished bytes.Buffer
	w := lzw.NewWriter(&late, lzw.MSB, 8)
	_, _ = w.Write([]byte(text))
	require.NoError(t, w.Close())
	z := zlib.NewWriter(&unfinished)
	_, _ = z.Write([]byte(text))
	require.NoError(t, z.Flush())

	const flate = "/Filter/FlateDecode"
	for name, c := range map[string]struct{ entries, data, want string }{
		"none":                 {"/Filter[]", "a endstream b", "a endstream b"},
		"hex":                  {"/Filter/ASCIIHexDecode", "61 6 2\n6>63", "ab`"},
		"ASCII85":              {"/Filter/A85", "<~87cUR\nDZ~>", "Hello"},
		"ASCII85 zeros":        {"/Filter/ASCII85Decode", "zz~>", strings.Repeat("\x00", 8)},
		"run length":           {"/Filter/RunLengthDecode", "\x01ab\xfec\x80zz", "abccc"},
		"LZW":                  {"/Filter/LZWDecode", "\x80\x0b\x60\x50\x22\x0c\x0c\x85\x01", "-----A---B"},
		"LZW, long":            {"/Filter/LZWDecode", earlyLZW(text), text},
		"LZW, late change":     {"/Filter/LZWDecode/DecodeParms<</EarlyChange 0>>", late.String(), text},
		"Brotli":               {"/Filter/BrotliDecode", brotliData, "abc"},
		"flate":                {flate, packed, text},
		"flate, no bytes":      {flate, "", ""},
		"flate, bad sum":       {flate, packed[:len(packed)-4] + "abcd", text},
		"flate, no sum":        {flate, packed[:len(packed)-4], text},
		"flate, junk after":    {flate, packed + "much junk follows", text},
		"flate, blank line":    {flate, "\r\n" + packed, text},
		"flate, bad header":    {flate, "\x01\x01" + packed[2:], text},
		"flate, no header":     {flate, packed[2:], text},
		"flate, no last block": {flate, unfinished.String(), text},
		"chain": {
			"/Filter[/AHx/Fl/Fl]/DecodeParms[null null<</Predictor 2/Columns 3>>]",
			hex.EncodeToString([]byte(deflate(deflate("a\x01\x01x\x01\x01")))), "abcxyz",
		},
		"TIFF, 16 bits": {flate + "/DecodeParms<</Predictor 2/Columns 2/BitsPerComponent 16>>", deflate("\x00\xff\x00\x01"), "\x00\xff\x01\x00"},
		"TIFF, 4 bits":  {flate + "/DecodeParms<</Predictor 2/Columns 3/BitsPerComponent 4>>", deflate("\xf2\x30"), "\xf1\x40"},
		"PNG": {
			flate + "/DecodeParms[<</Predictor 15/Columns 2>>]",
			deflate("\x01\x0a\x05" + "\x02\x01\xff" + "\x03\x01\x01" + "\x04\x01\x01" + "\x00\x07"), "\x0a\x0f\x0b\x0e\x06\x0b\x07\x0c\x07",
		},
	} {
		got, err := decode(t, c.entries, c.data)
		assert.NoError(t, err, name)
		assert.Equal(t, c.want, got, name)
	}
}

func TestUpPredictorAtEveryWidth(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for width := 1; width <= 20; width++ {
		want := make([]byte, 40*width)
		var data []byte
		for i := range want {
			if i%width == 0 {
				data = append(data, pngUp)
			}
			want[i] = byte(r.Uint32())
			data = append(data, want[i]-byteAt(want, i-width))
		}
		n, err := unpredictPNG(data, width, 1)
		require.NoError(t, err)
		assert.Equal(t, want, data[:n])
	}
}

func TestDamagedStreamsKeepWhatDecodes(t *testing.T) {
	text := sampleContent(2000)
	packed := deflate(text)
	got, err := decode(t, "/Filter/FlateDecode", packed[:len(packed)/2])
	assert.Equal(t, lost(7, "a stream's compressed data is cut short"), err)
	assert.True(t, strings.HasPrefix(got, text[:len(text)/3]))
}

func TestBrotliThatCannotBeRead(t *testing.T) {
	for data, cause := range map[string]Cause{brotliData[:5]: Damaged, "\x11\x1e": Unsupported} {
		_, err := decode(t, "/Filter/BrotliDecode", data)
		require.Error(t, err)
		assert.Equal(t, cause, AsDiagnostic(err).Cause)
	}
}

func TestAStreamThatIsNeverClosedEndsAtTheNextObject(t *testing.T) {
	const data = "(9 0 obj <<)Tj"
	out, err := object(t, "<</Length 999>>stream\n"+data+"\n8 0 obj<</Length 4>>stream\nnext\nendstream").AppendDecoded(nil)
	require.NoError(t, err)
	assert.Equal(t, data, string(out))
}

func TestCorruptFlateDataIsNeverSilent(t *testing.T) {
	text := sampleContent(100)
	packed := deflate(text)
	for at := 2; at < len(packed)-40; at += 7 {
		v := object(t, pdftest.Stream("/Filter/FlateDecode", packed[:at]+strings.Repeat("\xff", 32)+packed[at+32:]))
		_, err := v.AppendDecoded(nil)
		assert.True(t, err != nil || gravest(v.doc) == "warning", at)
	}
}

func TestStreamsThatAreRefused(t *testing.T) {
	for entries, cause := range map[string]Cause{
		"/Filter/Secret":    Unsupported,
		"/Filter/DCTDecode": Unsupported,
		"/Filter[" + strings.Repeat("/AHx", 99) + "]":                OverLimit,
		"/Filter/Fl/DecodeParms<</Predictor 12/Columns 9999999999>>": Damaged,
	} {
		got, err := decode(t, entries, deflate("data"))
		require.Error(t, err, entries)
		assert.Equal(t, cause, AsDiagnostic(err).Cause, entries)
		assert.Empty(t, got, entries)
	}
}

func TestDecodedBytesLimit(t *testing.T) {
	b := pdftest.New()
	fits := b.AddStream("/Filter/Fl", deflate(strings.Repeat(" ", 1000)))
	bomb := b.AddStream("/Filter[/Fl/Fl]", deflate(deflate(strings.Repeat(" ", 100_000))))
	d, err := OpenBytes(b.Bytes(), Options{Limits: Limits{DecodedBytes: 1000}})
	require.NoError(t, err)
	out, err := d.Object(fits).AppendDecoded(nil)
	require.NoError(t, err)
	assert.Len(t, out, 1000)
	_, err = d.Object(bomb).AppendDecoded(nil)
	assert.Equal(t, OverLimit, AsDiagnostic(err).Cause)
}

func TestABlankStartDoesNotInflateTheBuffer(t *testing.T) {
	noise := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	data := strings.Repeat(" ", 300_000) + string(noise)
	out, err := object(t, pdftest.Stream("/Filter/Fl", deflate(data))).AppendDecoded(nil)
	require.NoError(t, err)
	assert.Len(t, out, len(data))
	assert.Less(t, cap(out), 20*len(data))
}

func TestAStreamInAnotherFileIsLost(t *testing.T) {
	_, err := object(t, pdftest.Stream("/F(other.dat)", "")).AppendDecoded(nil)
	assert.ErrorContains(t, err, "another file")
}

func TestImageData(t *testing.T) {
	v := object(t, pdftest.Stream("/Filter[/AHx/CCF]/DecodeParms[null<</K -1>>]", "4142>"))
	data, codec, err := v.AppendImage(nil)
	require.NoError(t, err)
	assert.Equal(t, "AB", string(data))
	assert.Equal(t, "CCITTFaxDecode", codec.Name)
	assert.Equal(t, -1, codec.Params.Get("K").Int())

	data, err = v.AppendRaw(nil)
	require.NoError(t, err)
	assert.Equal(t, "4142>", string(data))

	data, codec, err = parse("<</F/AHx>>").AppendInlineImage(nil, []byte("43"))
	require.NoError(t, err)
	assert.Equal(t, "C", string(data)+codec.Name)
}
