package terminal

import (
	"bufio"
	"io"
)

// A Key is a character that was typed, or one of the negative constants.
type Key rune

// The keys that are no character.
const (
	Unknown Key = -1 - iota
	Up
	Down
	PageUp
	PageDown
	Home
	End
)

// Keys that send a control character.
const (
	Enter     Key = '\r'
	Escape    Key = 0x1b
	Backspace Key = 0x7f
	// Control is subtracted from a small letter: 'c' - Control.
	Control Key = 'a' - 1
)

// readKey reads a character or an escape sequence. A terminal sends a sequence in one piece, so an
// escape with nothing after it is the key of that name.
func readKey(in *bufio.Reader) (Key, error) {
	r, _, err := in.ReadRune()
	if Key(r) != Escape || in.Buffered() == 0 {
		return Key(r), err
	}
	if next, _ := in.Peek(1); next[0] != '[' && next[0] != 'O' {
		return Escape, nil
	}
	_, _ = in.Discard(1) // it is buffered
	// ECMA-48 §5.4: parameters, and then a final byte from '@' on.
	var sequence []byte
	for in.Buffered() > 0 && (sequence == nil || sequence[len(sequence)-1] < '@') {
		c, _ := in.ReadByte()
		sequence = append(sequence, c)
	}
	switch string(sequence) {
	case "A":
		return Up, nil
	case "B":
		return Down, nil
	case "5~":
		return PageUp, nil
	case "6~":
		return PageDown, nil
	case "H", "1~", "7~":
		return Home, nil
	case "F", "4~", "8~":
		return End, nil
	}
	return Unknown, nil
}

// sendKeys closes keys at the end of the input.
func sendKeys(in io.Reader, keys chan<- Key, done <-chan struct{}) {
	defer close(keys)
	for buffered := bufio.NewReader(in); ; {
		key, err := readKey(buffered)
		if err != nil {
			return
		}
		select {
		case keys <- key:
		case <-done:
			return
		}
	}
}
