//go:build !unix && !windows

package pdfobj

// replaceWithZeros has nothing to do where files are never mapped.
func (d *Document) replaceWithZeros() error { return nil }
