package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the GOGC at which the first collection comes at 12 MB rather than 4.
const firstCollection = 300

// deferFirstCollection lets most books be read without a collection, which costs a short run a tenth of
// its time. Longer runs go back to the default, and so stay small.
func deferFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(firstCollection)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
