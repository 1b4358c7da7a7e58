package interpreter

import (
	"slices"

	"github.com/pdflow/pdflow/stages/internal/recycle"
)

const fanOut = 8

// A patchIndex finds patches by their place. It is a packed R-tree: the patches lie in Z-order, and each
// box of a level bounds fanOut boxes of the level below.
type patchIndex struct {
	keys   []uint64 // the place in Z-order, above the index of the patch
	boxes  []box    // all levels, the patches' first
	levels []int    // where each starts in boxes, and then where the last ends
	found  []int32
	visits int // boxes compared since the index was built
}

// build indexes the patches that pass a test. side is the longer side of the page.
func (x *patchIndex) build(patches []patch, side float32, test func(*patch) bool) {
	x.keys, x.visits = recycle.Room(x.keys, len(patches)), 0
	for i := range patches {
		if p := &patches[i]; test(p) {
			x.keys = append(x.keys, (spread((p.X0+p.X1)/2/side)|spread((p.Y0+p.Y1)/2/side)<<1)<<32|uint64(i))
		}
	}
	slices.Sort(x.keys)
	x.boxes, x.levels = recycle.Room(x.boxes, len(x.keys)+len(x.keys)/(fanOut/2)), append(x.levels[:0], 0, len(x.keys))
	for _, key := range x.keys {
		x.boxes = append(x.boxes, patches[uint32(key)].box)
	}
	for from, to := 0, len(x.boxes); to-from > 1; from, to = to, len(x.boxes) {
		for group := range slices.Chunk(x.boxes[from:to], fanOut) {
			bounds := group[0]
			for _, b := range group[1:] {
				bounds.add(b)
			}
			x.boxes = append(x.boxes, bounds)
		}
		x.levels = append(x.levels, len(x.boxes))
	}
}

// spread turns a share into 16 bits, with a zero bit between each two.
func spread(share float32) uint64 {
	n := uint64(min(max(share, 0), 1) * 0xFFFF)
	n = (n | n<<8) & 0x00FF00FF
	n = (n | n<<4) & 0x0F0F0F0F
	n = (n | n<<2) & 0x33333333
	return (n | n<<1) & 0x55555555
}

// touching returns the indexes of the patches that overlap b, valid until the next call.
func (x *patchIndex) touching(b box) []int32 {
	x.found = x.found[:0]
	x.search(b, len(x.levels)-2, 0)
	return x.found
}

func (x *patchIndex) search(b box, level, from int) {
	boxes := x.boxes[x.levels[level]:x.levels[level+1]]
	for i := from; i < min(from+fanOut, len(boxes)); i++ {
		switch x.visits++; {
		case !boxes[i].overlaps(b):
		case level == 0:
			x.found = append(x.found, int32(uint32(x.keys[i])))
		default:
			x.search(b, level-1, i*fanOut)
		}
	}
}
