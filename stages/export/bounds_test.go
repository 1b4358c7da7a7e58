package export

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// allocated returns the bytes that work allocates.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestEveryPixelOfAMaskedImageIsRight(t *testing.T) {
	const side = 72
	r := rand.New(rand.NewPCG(1, 5))
	for _, bits := range []int{1, 2, 4, 8} {
		stride, highest := side*bits/8, 1<<bits-1
		samples, mask := make([]byte, stride*side), make([]byte, side/2*side/2)
		for _, data := range [][]byte{samples[:len(samples)*3/4], mask[:len(mask)/2]} { // the last rows repeat
			for i := range data {
				data[i] = byte(r.Uint32())
			}
		}
		files, _, _ := exported(t, showing(
			picture(fmt.Sprintf("/Width %d/Height %[1]d/BitsPerComponent %d/ColorSpace/DeviceGray/SMask 8 0 R", side, bits), string(samples)),
			picture(fmt.Sprintf("/Width %d/Height %[1]d/BitsPerComponent 8/ColorSpace/DeviceGray", side/2), string(mask))))
		m, err := png.Decode(bytes.NewReader(files[0].Data))
		require.NoError(t, err)
		for i := range side * side {
			x, y := i%side, i/side
			gray := uint8(int(samples[i*bits/8]) >> (8 - bits - i*bits%8) & highest * 255 / highest)
			require.Equal(t, color.NRGBA{gray, gray, gray, mask[y/2*side/2+x/2]}, m.At(x, y), "%d bits at %d,%d", bits, x, y)
		}
	}
}

func TestAnImageIsNeverWholeInMemory(t *testing.T) {
	const entries = "/Width 8000/Height 8000/ImageMask true/Filter/CCF/DecodeParms<</K -1/Columns 8000>>/SMask 8 0 R"
	doc := openWith(t, showing(picture(entries, strings.Repeat("\xff", 1000)), picture(grayPair, "ab")), pdfobj.Limits{})
	assert.Less(t, allocated(func() {
		_, err := Images(t.Context(), doc, nil, func(image Image) error {
			assert.Len(t, image.Files, 1)
			return nil
		})
		require.NoError(t, err)
	}), uint64(100<<20), "the pixels are 128 MB")
}

func TestADocumentsImagesAreBoundedButRepeatsAreFree(t *testing.T) {
	const count = 50
	blank := picture("/Width 1000000/Height 8/ImageMask true/Filter/CCF/DecodeParms<</K -1/Columns 1000000>>", "\xff")

	b, content, list := pdftest.New(), "", ""
	for i := range count {
		content, list = content+fmt.Sprintf("/I%d Do ", i), list+fmt.Sprintf("/I%d %d 0 R", i, b.Add(blank))
	}
	b.AddPage(pdftest.Page{Content: content, Resources: "/XObject<<" + list + ">>"})
	files, _, notices := exported(t, b.Bytes())
	assert.Less(t, len(files), count)
	assert.Contains(t, fmt.Sprint(notices), "the rest are left out")

	b = pdftest.New()
	page := pdftest.Page{Content: "/I Do", Resources: fmt.Sprintf("/XObject<</I %d 0 R>>", b.Add(blank))}
	for range count {
		b.AddPage(page)
	}
	files, _, notices = exported(t, b.Bytes())
	assert.Len(t, files, count)
	assert.Empty(t, notices)
}

func TestFormsIndexTheirSharedResourcesOnce(t *testing.T) {
	exportAll := func(count int) uint64 {
		b := pdftest.New()
		shared, list := b.Add(""), ""
		for i := range count {
			list += fmt.Sprintf("/F%d %d 0 R", i, b.AddStream(fmt.Sprintf("/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject %d 0 R>>", shared), ""))
		}
		b.Set(shared, "<<"+list+">>")
		b.AddPage(pdftest.Page{Resources: "/XObject<<" + list + ">>"})
		forms, err := Forms(open(t, b.Bytes()), 1)
		require.NoError(t, err)
		require.Len(t, forms, count)
		return allocated(func() {
			for _, form := range forms {
				form.Standalone()
			}
		})
	}
	assert.Less(t, exportAll(2000), 8*exportAll(500), "four times the forms")
}

func TestNothingIsExportedAfterClose(t *testing.T) {
	doc := open(t, showing(pdftest.Stream("/Subtype/Form/BBox[0 0 1 1]", "")))
	forms, err := Forms(doc, 1)
	require.NoError(t, err)
	require.NoError(t, doc.Close())
	_, diagnostics := forms[0].Standalone()
	assert.Contains(t, fmt.Sprint(diagnostics), pdfobj.ErrClosed.Error())
	_, err = Forms(doc, 1)
	require.ErrorIs(t, err, pdfobj.ErrClosed)
	_, err = Images(t.Context(), doc, nil, nil)
	require.ErrorIs(t, err, pdfobj.ErrClosed)
}
