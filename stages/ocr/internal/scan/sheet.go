package scan

import "image"

// A Sheet holds lines that were cut out of a page, level, of one height and well apart. An engine then has no layout to find.
type Sheet struct {
	*Page
	strips []image.Rectangle
}

// The height of a line on a sheet, and the distance from one to the next, in pixels.
const stripHeight, stripPitch = 32, 64

// maxStripLength keeps a sheet within what engines take, in pixels.
const maxStripLength = 16_000

// Cut makes a sheet of some of the page's lines. Columns are turned to the left.
func (p *Page) Cut(lines []image.Rectangle, columns bool) Sheet {
	degrees, width := 0.0, 0
	sheet, scales := Sheet{}, make([]float64, len(lines))
	for i, line := range lines {
		length, height := line.Dx(), line.Dy()
		if columns {
			length, height, degrees = height, length, -90
		}
		const maxEnlargement = 3 // a line of only flat characters is no smaller than others
		scales[i] = min(stripHeight/float64(height), maxStripLength/float64(length), maxEnlargement)
		strip := image.Rect(0, 0, int(float64(length)*scales[i]), stripHeight).Add(image.Pt(stripPitch, (i+1)*stripPitch))
		sheet.strips, width = append(sheet.strips, strip), max(width, strip.Max.X)
	}
	sheet.Page = Blank(width+stripPitch, (len(lines)+2)*stripPitch)
	const rim = 2 // of grey around the ink
	for i, line := range lines {
		sheet.draw(sheet.strips[i].Inset(-rim), p, line.Inset(-1).Intersect(p.bounds()), scales[i], degrees)
	}
	return sheet
}

// Find returns the index of the line that an area of the sheet lies on, and where along it the area starts and ends, as shares.
func (s Sheet) Find(area image.Rectangle) (line int, from, to float64) {
	line = ((area.Min.Y+area.Max.Y)/2+(stripPitch-stripHeight)/2)/stripPitch - 1
	line = min(max(line, 0), len(s.strips)-1)
	share := func(x int) float64 {
		return min(max(float64(x-stripPitch)/float64(max(s.strips[line].Dx(), 1)), 0), 1)
	}
	return line, share(area.Min.X), share(area.Max.X)
}
