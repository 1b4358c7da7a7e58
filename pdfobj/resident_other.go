//go:build !linux

package pdfobj

func (d *Document) releaseResident() {}
