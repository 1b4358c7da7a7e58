package export

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
)

func open(t testing.TB, data []byte) *stages.Document {
	t.Helper()
	return openWith(t, data, pdfobj.Limits{DecodedBytes: 1 << 20})
}

func openWith(t testing.TB, data []byte, limits pdfobj.Limits) *stages.Document {
	t.Helper()
	doc, err := stages.OpenBytes(data, stages.Options{Limits: limits})
	require.NoError(t, err)
	return doc
}

// exported returns the files of all of a document's images, their names, and the notices.
func exported(t testing.TB, data []byte) (files []File, names string, notices []stages.Notice) {
	t.Helper()
	summary, err := Images(t.Context(), open(t, data), nil, func(image Image) error {
		for _, file := range image.Files {
			files, names = append(files, file), names+" "+file.Name
		}
		return nil
	})
	require.NoError(t, err)
	return files, strings.TrimSpace(names), summary.Notices()
}

func picture(entries, data string) string { return pdftest.Stream("/Subtype/Image"+entries, data) }

// showing returns a file whose page draws the first of the objects. They are numbered from 7.
func showing(objects ...string) []byte {
	b := pdftest.New()
	for _, object := range objects {
		b.Add(object)
	}
	b.AddPage(pdftest.Page{Content: "/I Do", Resources: "/XObject<</I 7 0 R>>"})
	return b.Bytes()
}

// pixels returns a PNG's rows in hexadecimal, with the alpha only where it is not opaque.
func pixels(t *testing.T, file File) string {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(file.Data))
	require.NoError(t, err)
	var rows []string
	for y := range m.Bounds().Dy() {
		var row []string
		for x := range m.Bounds().Dx() {
			c := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
			row = append(row, strings.TrimSuffix(fmt.Sprintf("%02x%02x%02x:%02x", c.R, c.G, c.B, c.A), ":ff"))
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, " / ")
}

const (
	pair     = "/Width 2/Height 1"
	grayPair = pair + "/BitsPerComponent 8/ColorSpace/DeviceGray"
	rgbPair  = pair + "/BitsPerComponent 8/ColorSpace/DeviceRGB"
)

var pictures = map[string]struct {
	objects []string
	want    string
}{
	"gray":   {[]string{picture(grayPair, "\x10\xf0")}, "101010 f0f0f0"},
	"decode": {[]string{picture(rgbPair+"/Decode[1 0 0 1 0 0.2]", "\x00\x00\x00\xff\xff\xff")}, "ff0000 00ff33"},
	"1 bit, rows padded": {
		[]string{picture("/Width 2/Height 2/BitsPerComponent 1/ColorSpace/DeviceGray", "\x80\x40")}, "ffffff 000000 / 000000 ffffff",
	},
	"2 bits": {[]string{picture(pair+"/BitsPerComponent 2/ColorSpace[/CalGray<<>>]", "\x60")}, "555555 aaaaaa"},
	"4 bits": {[]string{picture(pair+"/BitsPerComponent 4/ColorSpace/DeviceRGB", "\x12\x34\x56")}, "112233 445566"},
	"16 bits": {
		[]string{picture("/Width 1/Height 1/BitsPerComponent 16/ColorSpace/DeviceRGB", "\x10\x00\x20\x00\x30\x00")}, "102030",
	},
	"cmyk": {
		[]string{picture("/Width 3/Height 1/BitsPerComponent 1/ColorSpace/DeviceCMYK", "\x08\x10")}, "ffffff 00aeef 231f20",
	},
	"index past its table": {
		[]string{picture(pair+"/BitsPerComponent 4/ColorSpace[/Indexed/DeviceRGB 1<ff0000 0000ff>]", "\x09")}, "ff0000 0000ff",
	},
	"separation": {
		[]string{picture(pair+"/BitsPerComponent 8/ColorSpace[/Separation/Red/DeviceRGB<</FunctionType 2/Domain[0 1]/N 1/C0[1 1 1]/C1[1 0 0]>>]", "\x00\xff")},
		"ffffff ff0000",
	},
	"two inks": {[]string{
		picture(pair+"/BitsPerComponent 8/ColorSpace[/DeviceN[/A/B]/DeviceRGB 8 0 R]", "\x10\x20\x30\x40"),
		pdftest.Stream("/FunctionType 4/Domain[0 1 0 1]/Range[0 1 0 1 0 1]", "{exch 0}"),
	}, "201000 403000"},
	"lab": {
		[]string{picture(pair+"/BitsPerComponent 8/ColorSpace[/Lab<</Range[-128 127 -128 127]>>]", "\xff\x80\x80\x80\x80\x80")}, "ffffff 777777",
	},
	"calibrated, linear": {[]string{picture(pair+"/BitsPerComponent 8/ColorSpace[/CalRGB<</WhitePoint[.95047 1 1.08883]"+
		"/Matrix[.412456 .212673 .019334 .357576 .715152 .119192 .180438 .072175 .950304]>>]", "\xff\x00\x00\x80\x80\x80")}, "ff0000 bcbcbc"},
	"stencil":          {[]string{picture(pair+"/ImageMask true", "\x40")}, "000000 ffffff"},
	"stencil inverted": {[]string{picture(pair+"/ImageMask true/Decode[1 0]", "\x40")}, "ffffff 000000"},
	"fax": {
		[]string{picture(pair+"/ImageMask true/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns 2>>", "\x50")}, "ffffff 000000",
	},
	"colour key": {[]string{picture(rgbPair+"/Mask[0 1 0 1 0 1]", "\x00\x00\x00\x00\x00\x02")}, "000000:00 000002"},
	"explicit mask": {
		[]string{picture(grayPair+"/Mask 8 0 R", "\x10\x20"), picture(pair+"/ImageMask true", "\x40")}, "101010 202020:00",
	},
	"larger soft mask": {[]string{
		picture(grayPair+"/SMask 8 0 R", "\x10\x20"),
		picture("/Width 4/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray", "\x01\x02\x03\xff"),
	}, "101010:01 101010:02 202020:03 202020"},
	"smaller soft mask, inverted": {[]string{
		picture(grayPair+"/SMask 8 0 R", "\x10\x20"),
		picture("/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray/Decode[1 0]", "\x0f"),
	}, "101010:f0 202020:f0"},
	"matte": {
		[]string{picture(grayPair+"/SMask 8 0 R", "\x11\x20"), picture(grayPair+"/Matte[0]", "\x33\xff")}, "555555:33 202020",
	},
}

func TestPixels(t *testing.T) {
	for name, c := range pictures {
		t.Run(name, func(t *testing.T) {
			files, names, notices := exported(t, showing(c.objects...))
			require.Equal(t, "page1-001.png", names)
			assert.Equal(t, c.want, pixels(t, files[0]))
			assert.Empty(t, notices)
		})
	}
}

func TestSixteenBitsAndTheProfileAreKept(t *testing.T) {
	profile := []byte(strings.Repeat(" ", 128))
	copy(profile[16:], "GRAY")
	copy(profile[36:], "acsp")
	files, _, _ := exported(t, showing(
		picture("/Width 1/Height 1/BitsPerComponent 16/ColorSpace[/ICCBased 8 0 R]", "\x12\x34"), pdftest.Stream("/N 1", string(profile))))
	m, err := png.Decode(bytes.NewReader(files[0].Data))
	require.NoError(t, err)
	assert.Equal(t, color.Gray16{0x1234}, m.At(0, 0))
	assert.Contains(t, string(files[0].Data), "iCCP")
}

func blackJPEG(t testing.TB) string {
	t.Helper()
	var data strings.Builder
	require.NoError(t, jpeg.Encode(&data, image.NewGray(image.Rect(0, 0, 2, 1)), nil))
	return data.String()
}

func TestJPEGPassesThrough(t *testing.T) {
	data := blackJPEG(t)
	files, _, _ := exported(t, showing(picture(grayPair+"/Filter[/AHx/DCTDecode]", fmt.Sprintf("%x", data))))
	assert.Equal(t, []File{{"page1-001.jpg", []byte(data)}}, files)

	for entries, want := range map[string]string{"/Decode[1 0]": "ffffff ffffff", "/SMask 8 0 R": "000000:80 000000"} {
		files, names, _ := exported(t, showing(picture(grayPair+"/Filter/DCTDecode"+entries, data), picture(grayPair, "\x80\xff")))
		require.Equal(t, "page1-001.jpg page1-001.png", names)
		assert.Equal(t, want, pixels(t, files[1]))
	}
}

// blankFax describes 800 KB of pixels that take 100 bytes.
const blankFax = "/Width 8000/Height 800/ImageMask true/Filter/CCF/DecodeParms<</K -1/Columns 8000>>"

func TestWhatCannotBeConverted(t *testing.T) {
	hugeJPEG := strings.Replace(blackJPEG(t), "\x08\x00\x01\x00\x02", "\x08\xff\xff\xff\xff", 1)
	const raw = "page1-001.raw page1-001.json"
	for _, c := range []struct{ object, names, notice string }{
		{picture(grayPair+"/Filter/JPXDecode/SMask 8 0 R", "jp2"), "page1-001.jp2 page1-001-mask.png", ""},
		{picture(pair+"/ImageMask true/Filter/JBIG2Decode/DecodeParms<</JBIG2Globals 8 0 R>>", "x"), raw + " page1-001-globals.raw", "warning.*JBIG2.*raw"},
		{picture(pair+"/BitsPerComponent 8/ColorSpace 9 0 R", "ab"), raw, "lost.*colour space.*raw"},
		{picture(pair+"/BitsPerComponent 3/ColorSpace/DeviceGray", "ab"), raw, "lost.*bits"},
		{picture("/Width 99999999999/Height 99999999999/ImageMask true", "ab"), raw, "lost.*size"},
		{picture("/Width 16000000/Height 16000000/ImageMask true", "ab"), raw, "lost.*no whole row"},
		{picture("/Width 8/Height 16000000/ImageMask true", "ab"), "page1-001.png", "lost.*before its last row"},
		{picture("/Width 99999/Height 99999/ImageMask true/Filter/CCF/DecodeParms<</K -1/Columns 99999>>", "\xff"), raw, "lost.*limit"},
		{picture(blankFax+"/SMask 8 0 R", strings.Repeat("\xff", 100)), "page1-001.png page1-001-mask.png", ""},
		{picture("/Width 2000/Height 900/BitsPerComponent 1/ColorSpace/DeviceCMYK", strings.Repeat("a", 900_000)), raw, "lost.*limit"},
		{picture(grayPair+"/Filter/DCTDecode/Decode[1 0]", hugeJPEG), "page1-001.jpg", "warning.*does not fill"},
		{picture(grayPair+"/Filter/Unheard", "ab"), "", "lost.*Unheard"},
	} {
		_, names, notices := exported(t, showing(c.object, picture(grayPair, "ab"), "[/Indexed 9 0 R 1(ab)]"))
		assert.Equal(t, c.names, names, c.object)
		if c.notice == "" {
			assert.Empty(t, notices)
		} else if assert.Len(t, notices, 1, c.object) {
			assert.Regexp(t, c.notice, fmt.Sprint(notices[0].Severity, notices[0]))
		}
	}
}

func TestImagesComeInOrderOnceAPage(t *testing.T) {
	const inline = "BI/W 1/H 1/BPC 8/CS%s ID %s EI "
	b := pdftest.New()
	b.Add(picture(grayPair, "\x01\x02"))
	b.AddStream("/Subtype/Form", "/I Do "+fmt.Sprintf(inline, "[/I/RGB 0<0a0b0c>]", "\x00"))
	resources := "/XObject<</I 7 0 R/F 8 0 R>>/ColorSpace<</C[/Indexed/DeviceGray 0<44>]>>"
	b.AddPage(pdftest.Page{Content: "/F Do /F Do " + fmt.Sprintf(inline, "/C", "\x00") + fmt.Sprintf(inline, "/G/D[1 0]", "\x00"), Resources: resources})
	b.AddPage(pdftest.Page{Content: "/I Do", Resources: resources})
	files, names, _ := exported(t, b.Bytes())
	require.Equal(t, "page1-001.png page1-002.png page1-003.png page1-004.png page2-001.png", names)
	for i, want := range []string{"010101 020202", "0a0b0c", "444444", "ffffff", "010101 020202"} {
		assert.Equal(t, want, pixels(t, files[i]))
	}

	stop := errors.New("stop")
	_, err := Images(t.Context(), open(t, b.Bytes()), stages.PageSet{{First: 2, Last: 2}}, func(image Image) error {
		assert.Equal(t, []int{2, 7}, []int{image.Page, image.Object})
		return stop
	})
	assert.ErrorIs(t, err, stop)
}

func FuzzImages(f *testing.F) {
	for _, c := range pictures {
		f.Add(c.objects[0], c.objects[len(c.objects)-1])
	}
	f.Add(picture(grayPair+"/Filter/DCTDecode/Decode[1 0]", blackJPEG(f)), "")
	f.Fuzz(func(t *testing.T, object, other string) {
		_, _, notices := exported(t, showing(object, other))
		for _, n := range notices {
			assert.NotEqual(t, pdfobj.Internal, n.Cause, n)
		}
	})
}
