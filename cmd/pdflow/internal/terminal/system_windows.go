package terminal

import (
	"os"
	"time"

	"golang.org/x/sys/windows"
)

const keyboardDevice = "CONIN$"

func enableSequences(f *os.File) bool {
	console := windows.Handle(f.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// Windows has no signal for a change of size.
const sizePollInterval = 200 * time.Millisecond

func watchSize(done <-chan struct{}) <-chan os.Signal {
	resized := make(chan os.Signal, 1)
	columns, rows := screenSize()
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(sizePollInterval):
			}
			if c, r := screenSize(); (c != columns || r != rows) && len(resized) == 0 {
				columns, rows = c, r
				resized <- nil
			}
		}
	}()
	return resized
}

// stopProcess does nothing, since Windows has no job control.
func stopProcess() {}
