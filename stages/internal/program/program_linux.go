package program

import (
	"os/exec"
	"runtime"
	"syscall"
)

// endWithParent has the command killed if this process dies before done is called. The kernel watches the
// thread that starts it, so that must stay.
func endWithParent(cmd *exec.Cmd) (done func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	runtime.LockOSThread()
	return runtime.UnlockOSThread
}
