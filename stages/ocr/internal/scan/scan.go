// Package scan measures and rearranges the picture of a page, so that an OCR engine is given level lines.
package scan

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
)

const white = 0xff

// A Page is a grey picture whose top left is the origin.
type Page struct {
	Width, Height int
	pix           []byte
	threshold     byte // ink is darker
}

// Blank returns a white page.
func Blank(width, height int) *Page {
	return &Page{Width: width, Height: height, pix: bytes.Repeat([]byte{white}, width*height), threshold: white / 2}
}

var errNoPicture = errors.New("not a grey picture")

// Decode reads a binary PGM file, and keeps its memory.
func Decode(pgm []byte) (*Page, error) {
	p, r := new(Page), bytes.NewReader(pgm)
	_, err := fmt.Fscanf(r, "P5\n%d %d\n255\n", &p.Width, &p.Height)
	if err != nil || p.Width <= 0 || p.Height <= 0 || p.Width > r.Len()/p.Height {
		return nil, errNoPicture
	}
	p.pix = pgm[len(pgm)-r.Len():][:p.Width*p.Height]
	p.threshold = threshold(p.pix)
	return p, nil
}

// Encode returns the page as a binary PGM file.
func (p *Page) Encode() []byte {
	return append(fmt.Appendf(nil, "P5\n%d %d\n255\n", p.Width, p.Height), p.pix...)
}

// threshold returns the grey that parts ink from paper best, by Otsu's method.
func threshold(pix []byte) byte {
	const stride = 7 // a sample is enough
	var counts [white + 1]float64
	var total, sum float64
	for i := 0; i < len(pix); i += stride {
		counts[pix[i]]++
		total, sum = total+1, sum+float64(pix[i])
	}
	var dark, darkSum, most, best float64
	for grey, n := range counts {
		if dark, darkSum = dark+n, darkSum+n*float64(grey); dark == 0 || dark == total {
			continue
		}
		ink, paper := darkSum/dark, (sum-darkSum)/(total-dark)
		if variance := dark * (total - dark) * (paper - ink) * (paper - ink); variance > most {
			most, best = variance, (ink+paper)/2
		}
	}
	return byte(best)
}

func (p *Page) bounds() image.Rectangle { return image.Rect(0, 0, p.Width, p.Height) }

func (p *Page) row(y int) []byte { return p.pix[y*p.Width:][:p.Width] }

// Turned returns the page turned clockwise about its centre, by some right angles and some degrees more.
func (p *Page) Turned(quarters int, degrees float64) *Page {
	if quarters%4 == 0 && degrees == 0 {
		return p
	}
	out := Blank(p.Width, p.Height)
	if quarters%2 != 0 {
		out.Width, out.Height = p.Height, p.Width
	}
	out.threshold = p.threshold
	out.draw(out.bounds(), p, p.bounds(), 1, float64(90*quarters)+degrees)
	return out
}

// draw fills an area with a part of another page, centre on centre, enlarged and turned clockwise.
func (p *Page) draw(to image.Rectangle, source *Page, from image.Rectangle, scale, degrees float64) {
	const shift, one = 24, 1 << 24 // of fixed-point coordinates
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	sin, cos = sin/scale, cos/scale
	fixed := func(f float64) int64 { return int64(math.Round(f * one)) }
	at := func(x, y int) int64 {
		if x < from.Min.X || x >= from.Max.X || y < from.Min.Y || y >= from.Max.Y {
			return white
		}
		return int64(source.pix[y*source.Width+x])
	}
	left, stepX, stepY := float64(1-to.Dx())/2, fixed(cos), fixed(-sin)
	for y := range to.Dy() {
		down := float64(y) + float64(1-to.Dy())/2
		sx := fixed(float64(from.Min.X+from.Max.X-1)/2 + left*cos + down*sin)
		sy := fixed(float64(from.Min.Y+from.Max.Y-1)/2 - left*sin + down*cos)
		row := p.row(to.Min.Y + y)[to.Min.X:to.Max.X]
		for x := range row {
			x0, y0, fx, fy := int(sx>>shift), int(sy>>shift), sx&(one-1), sy&(one-1)
			above, below := at(x0, y0)*(one-fx)+at(x0+1, y0)*fx, at(x0, y0+1)*(one-fx)+at(x0+1, y0+1)*fx
			row[x] = byte((above*(one-fy) + below*fy) >> (2 * shift))
			sx, sy = sx+stepX, sy+stepY
		}
	}
}
