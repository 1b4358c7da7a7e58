package pipeline

import (
	"fmt"

	"github.com/sourcegraph/conc/panics"
)

// A PanicError is a panic in a stage, or a fault in mapped memory.
type PanicError struct {
	Stage string
	Value any // what was passed to panic
	Stack []byte
}

func (e *PanicError) Error() string {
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

// tryOr is like try, but after a panic it tries fallback.
func tryOr(stage string, f func() error, fallback func(*PanicError) error) (err error) {
	if r := panics.Try(func() { err = f() }); r != nil {
		return try(stage, func() error { return fallback(&PanicError{stage, r.Value, r.Stack}) })
	}
	return err
}
