package pdfobj

// Date returns a date string in the form of ISO 8601, or "" if the value is no date.
func (v Value) Date() string { return isoDate(v.Text()) }
