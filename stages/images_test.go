package stages_test

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/internal/picture"
	"github.com/pdflow/pdflow/stages/render"
)

const aSentence = "BT /F1 12 Tf 72 700 Td (A page with a picture.) Tj ET\n"

func greyImage(x, width, height int) string {
	return fmt.Sprintf("q %d 0 0 %d %d 400 cm BI /W 2 /H 1 /BPC 8 /CS /G ID az EI Q\n", width, height, x)
}

// linkedPictures returns the pictures that the Markdown of a page links to, and the notices.
func linkedPictures(t *testing.T, content string) (pictures []image.Image, notices []stages.Notice) {
	dir := t.TempDir()
	doc, err := stages.OpenBytes(pdftest.Pages(content), stages.Options{Format: render.Markdown, Images: filepath.Join(dir, "a"), OutputDir: dir})
	require.NoError(t, err)
	defer doc.Close()
	var text strings.Builder
	summary, err := doc.Write(t.Context(), &text)
	require.NoError(t, err)
	for _, link := range regexp.MustCompile(`!\[\]\((.*)\)`).FindAllStringSubmatch(text.String(), -1) {
		data, err := os.ReadFile(filepath.Join(dir, link[1]))
		require.NoError(t, err)
		decoded, err := png.Decode(strings.NewReader(string(data)))
		require.NoError(t, err)
		pictures = append(pictures, decoded)
	}
	return pictures, summary.Notices()
}

func TestPicturesWithoutARenderer(t *testing.T) {
	t.Setenv("PATH", "")
	pictures, notices := linkedPictures(t, aSentence+greyImage(72, 200, 100))
	require.Len(t, pictures, 1)
	assert.Equal(t, image.Rect(0, 0, 2, 1), pictures[0].Bounds(), "as it is stored")
	assert.Empty(t, notices)

	pictures, notices = linkedPictures(t, aSentence+greyImage(72, 100, 100)+greyImage(172, 100, 100))
	assert.Len(t, pictures, 2, "each tile")
	require.Len(t, notices, 1)
	assert.Contains(t, notices[0].Message, "install pdftoppm")

	prose := "BT /F1 12 Tf 14 TL 72 600 Td " + strings.Repeat("(Rows of text stand on the picture, and so on.) ' ", 6) + "ET"
	pictures, _ = linkedPictures(t, greyImage(50, 400, 250)+prose)
	assert.Empty(t, pictures, "a background")
}

func TestPicturesThatAreDrawn(t *testing.T) {
	if !picture.CanDraw() {
		t.Skip("pdftoppm is not installed")
	}
	var star strings.Builder
	for i := range 16 {
		fmt.Fprintf(&star, "72 400 m %d 472 l %d 472 l f\n", 72+9*i, 81+9*i)
	}
	for name, content := range map[string]string{
		"tiles":           greyImage(72, 72, 72) + greyImage(144, 72, 72),
		"a cropped image": "q 72 400 144 72 re W n " + greyImage(72, 300, 200) + "Q",
		"a covered one":   greyImage(72, 144, 72) + "0 g 80 410 40 40 re f",
		"paths":           star.String(),
	} {
		pictures, notices := linkedPictures(t, aSentence+content)
		require.Len(t, pictures, 1, name)
		assert.Empty(t, notices, name)
		assert.InDelta(t, 411, pictures[0].Bounds().Dx(), 2, "%s: two inches and the margins", name)
		grey, _, _, _ := pictures[0].At(50, 30).RGBA()
		assert.Less(t, grey, uint32(0x8000), name)
	}
}

func TestWhatIsPaintedOverAnImageIsNotTakenOff(t *testing.T) {
	if !picture.CanDraw() {
		t.Skip("pdftoppm is not installed")
	}
	stored, photo := image.Rect(0, 0, 2, 1), greyImage(72, 200, 100)
	for name, cover := range map[string]string{
		"white":           "1 g 80 410 40 40 re f",
		"all of it":       "0 g 50 380 300 200 re f",
		"across its edge": "0 g 20 420 m 400 430 l 400 460 l f",
		"another image":   greyImage(100, 50, 50),
	} {
		pictures, _ := linkedPictures(t, aSentence+photo+cover)
		require.NotEmpty(t, pictures, name)
		assert.NotEqual(t, stored, pictures[0].Bounds(), name)
	}
	pictures, _ := linkedPictures(t, aSentence+"0.5 g 50 380 300 200 re f "+photo+"72 400 200 100 re S")
	require.Len(t, pictures, 1)
	assert.Equal(t, stored, pictures[0].Bounds(), "on a ground, in a frame")
}
