//go:build !linux

package program

import "os/exec"

// endWithParent does nothing here. If this process is killed, the command ends when it writes its page.
func endWithParent(*exec.Cmd) (done func()) { return func() {} }
