package render

import "github.com/pdflow/pdflow/pdfobj"

// AppendJSONString appends any bytes as a string of the JSON formats: valid UTF-8, with nothing that a
// terminal would obey or a reader of lines would split at.
func AppendJSONString(dst []byte, s string) []byte { return appendString(dst, s) }

// AppendJSONMetadata appends the "metadata" object of the JSON format.
func AppendJSONMetadata(dst []byte, m pdfobj.Metadata) []byte { return appendMetadata(dst, m) }
