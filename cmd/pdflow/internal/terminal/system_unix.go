//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

const keyboardDevice = "/dev/tty"

func enableSequences(*os.File) bool { return true }

func watchSize(done <-chan struct{}) <-chan os.Signal {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	go func() {
		<-done
		signal.Stop(resized)
	}()
	return resized
}

// stopGrace is how long to wait for a stop that may never come: without job control it is ignored.
const stopGrace = 200 * time.Millisecond

func stopProcess() {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	_ = syscall.Kill(0, syscall.SIGTSTP) // the whole job, as the key would; if it fails, the viewer goes on
	select {
	case <-resumed:
	case <-time.After(stopGrace):
	}
}
