package pipeline

import (
	"fmt"
	"runtime/debug"

	"github.com/sourcegraph/conc/panics"
)

// A PanicError is a panic in a stage, a fault in mapped memory, or a call of [runtime.Goexit].
type PanicError struct {
	Stage string
	Value any // what was passed to panic
	Stack []byte
}

// goexit is the Value of a [PanicError] for a call of [runtime.Goexit].
type goexit struct{}

func (e *PanicError) Error() string {
	if _, exited := e.Value.(goexit); exited {
		return fmt.Sprintf("stage %s called runtime.Goexit", e.Stage)
	}
	if _, isFault := e.Value.(interface{ Addr() uintptr }); isFault { // the runtime would blame a nil pointer
		return fmt.Sprintf("fault in stage %s: a mapped file was cut short or became unreadable", e.Stage)
	}
	return fmt.Sprintf("panic in stage %s: %v", e.Stage, e.Value)
}

// try calls f, which holds code of the stage, and returns its error or its panic.
func try(stage string, f func() error) (err error) {
	if r := panics.Try(func() { err = f() }); r != nil {
		return &PanicError{stage, r.Value, r.Stack}
	}
	return err
}

// tryThen is like try, but passes the error to then, which it calls even if f ends the goroutine.
func tryThen(stage string, f func() error, then func(error)) {
	var err error
	returned := false
	defer func() {
		if !returned {
			err = &PanicError{stage, goexit{}, debug.Stack()}
		}
		then(err)
	}()
	err = try(stage, f)
	returned = true
}

// tryOr is like try, but after a panic it tries fallback.
func tryOr(stage string, f func() error, fallback func(*PanicError) error) (err error) {
	if r := panics.Try(func() { err = f() }); r != nil {
		return try(stage, func() error { return fallback(&PanicError{stage, r.Value, r.Stack}) })
	}
	return err
}
