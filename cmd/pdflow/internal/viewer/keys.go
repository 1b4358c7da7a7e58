package viewer

import (
	"cmp"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
)

// An outcome is what a key asks of the program beyond a change of view.
type outcome uint8

const (
	carryOn outcome = iota
	quit
	suspend
	redraw
)

// maxCount is above any document's number of pages.
const maxCount = 10_000_000

// press carries out a key, with the meaning that it has in less.
func (v *view) press(key terminal.Key) outcome {
	const control = terminal.Control
	count := v.count
	v.count, v.message, v.pendingJump = 0, "", nil
	if v.typing() {
		v.edit(key)
		return carryOn
	}
	times := cmp.Or(count, 1)
	switch key {
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		v.count = min(10*count+int(key-'0'), maxCount)
	case 'j', 'e', terminal.Down, terminal.Enter, 'j' - control, 'n' - control, 'e' - control:
		v.scroll(times)
	case 'k', 'y', terminal.Up, 'p' - control, 'y' - control:
		v.scroll(-times)
	case ' ', 'f', terminal.PageDown, 'f' - control:
		v.scroll(cmp.Or(count, v.rows))
	case 'b', terminal.PageUp, 'b' - control:
		v.scroll(-cmp.Or(count, v.rows))
	case 'd', 'd' - control:
		v.scroll(cmp.Or(count, (v.rows+1)/2))
	case 'u', 'u' - control:
		v.scroll(-cmp.Or(count, (v.rows+1)/2))
	case 'G', '>', terminal.End:
		if count == 0 {
			v.startJump(v.toEnd)
			break
		}
		fallthrough
	case 'g', '<', terminal.Home:
		v.startJump(func() bool { return v.toPage(times) })
	case '/', '?':
		v.prompt = []rune{rune(key)}
	case 'n':
		v.find(v.backward)
	case 'N':
		v.find(!v.backward)
	case 'h':
		v.message = help
	case 'l' - control:
		return redraw
	case 'z' - control:
		return suspend
	case 'q', 'Q', 'c' - control:
		return quit
	}
	return carryOn
}
