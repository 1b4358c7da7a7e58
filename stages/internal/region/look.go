package region

// A Look is what may set a region's type apart from the body's, beside its size and style.
type Look struct{}
