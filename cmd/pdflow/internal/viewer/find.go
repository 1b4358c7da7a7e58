package viewer

import (
	"slices"
	"strings"

	"github.com/pdflow/pdflow/cmd/pdflow/internal/terminal"
	"github.com/pdflow/pdflow/stages/search"
)

// A finder is the state of the search.
type finder struct {
	prompt   []rune // "/" or "?" and what has been typed; empty unless that is under way
	pattern  *search.Pattern
	backward bool
	onMatch  *position // the top that the last jump to a match gave
}

func (f *finder) typing() bool { return len(f.prompt) > 0 }

func (v *view) edit(key terminal.Key) {
	const control = terminal.Control
	switch key {
	case terminal.Enter, 'j' - control:
		v.submit()
	case terminal.Escape, 'c' - control:
		v.prompt = nil
	case terminal.Backspace, 'h' - control:
		v.prompt = v.prompt[:len(v.prompt)-1]
	case 'u' - control:
		v.prompt = v.prompt[:1]
	default:
		if typed := string(key); key > 0 && terminal.Printable(typed) == typed {
			v.prompt = append(v.prompt, rune(key))
		}
	}
}

// submit searches for what was typed or, if nothing was, for the same again.
func (v *view) submit() {
	backward, expression := v.prompt[0] == '?', string(v.prompt[1:])
	v.prompt = nil
	if expression != "" {
		pattern, err := search.Compile(expression, search.Options{IgnoreCase: expression == strings.ToLower(expression)})
		if err != nil {
			v.message = terminal.Printable(err.Error())
			return
		}
		v.pattern, v.onMatch = pattern, nil
	}
	v.backward = backward
	v.find(backward)
}

const notFound = "no more matches"

// find brings the nearest row with a match to the top.
func (v *view) find(backward bool) {
	switch {
	case v.pattern == nil:
		v.message = "no pattern yet: type / and one"
	case backward:
		v.findBackward()
	default:
		v.findForward()
	}
}

func (v *view) findBackward() {
	for i := min(v.top.line, len(v.lines)-1); i >= 0; i-- {
		for _, m := range slices.Backward(v.pattern.Find(v.lines[i].text)) {
			if at := (position{i, m.Start}); v.rowOrder(at) < 0 {
				v.showMatch(at)
				return
			}
		}
	}
	v.message = notFound
}

func (v *view) findForward() {
	next, leaveTop := v.top.line, v.onMatch != nil && *v.onMatch == v.top
	v.startJump(func() bool {
		for ; next < len(v.lines); next++ {
			for _, m := range v.pattern.Find(v.lines[next].text) {
				at := position{next, m.Start}
				if order := v.rowOrder(at); order > 0 || order == 0 && !leaveTop {
					v.showMatch(at)
					return true
				}
			}
		}
		if v.complete {
			v.message = notFound
		}
		return v.complete
	})
}

// rowOrder says whether a position is above the top row, in it or below it, as -1, 0 or 1.
func (v *view) rowOrder(p position) int { return v.moved(p, 0).compare(v.moved(v.top, 0)) }

func (v *view) showMatch(at position) { v.top, v.onMatch = at, &at }
