package block

// A Picture describes a figure.
type Picture struct {
	Caption string // which is also a block of its own
	Alt     string // the description that the file gives
}
