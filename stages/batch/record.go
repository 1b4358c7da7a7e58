package batch

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages"
	"github.com/pdflow/pdflow/stages/internal/jsontext"
	"github.com/pdflow/pdflow/stages/render"
)

// Status says how a document fared.
type Status uint8

// The statuses.
const (
	OK         Status = iota // everything was read
	Incomplete               // there is text, but see [stages.Summary.Complete]
	Failed                   // there is no text, and [Record.Err] says why
	TimedOut                 // there is no text, since it took too long
)

func (s Status) String() string { return [...]string{"ok", "incomplete", "failed", "timeout"}[s] }

// A Record is what became of one document. It belongs to whoever receives it.
type Record struct {
	Path   string
	Status Status
	// Err is set if the status is Failed or TimedOut. The fields after it are then empty.
	Err error

	Pages       int // in the document, whichever were selected
	Metadata    pdfobj.Metadata
	NeedOCR     []stages.PageRange
	Diagnostics []stages.Notice

	// Text is the document in the chosen format, unless that went to a file.
	Text string
	// Output is the path of that file within [Options.Dir], with slashes.
	Output string
	// Skipped says that an earlier run wrote the file, and made this record.
	Skipped bool

	format render.Format // of Text
}

func failedRecord(path string, err error) *Record {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == path {
		err = e.Err
	}
	if errors.Is(err, ErrTimeout) {
		return &Record{Path: path, Status: TimedOut, Err: err}
	}
	return &Record{Path: path, Status: Failed, Err: err}
}

// AppendJSON appends the record as one line of JSON, without the newline. docs/batch.md lists the members.
func (r *Record) AppendJSON(dst []byte) []byte {
	dst = appendText(dst, `{"path":`, inUTF8(r.Path))
	dst = appendText(dst, `,"status":`, r.Status.String())
	if r.Err != nil {
		return append(appendText(dst, `,"error":`, r.Err.Error()), '}')
	}
	dst = appendNumber(dst, `,"pages":`, r.Pages)
	dst = jsontext.AppendMetadata(append(dst, `,"metadata":`...), r.Metadata)
	dst = appendPages(dst, `,"need_ocr":`, r.NeedOCR)
	dst = append(dst, `,"diagnostics":[`...)
	for i, n := range r.Diagnostics {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendNotice(dst, n)
	}
	dst = append(dst, ']')
	if r.Output == "" {
		return append(r.appendContent(dst), '}')
	}
	dst = append(appendText(dst, `,"output":`, r.Output), `,"skipped":`...)
	return append(strconv.AppendBool(dst, r.Skipped), '}')
}

// appendContent appends Text. The formats that are JSON have newlines only between their values.
func (r *Record) appendContent(dst []byte) []byte {
	switch r.format {
	case render.JSON:
		return appendLines(append(dst, `,"document":`...), r.Text, "")
	case render.JSONL:
		return append(appendLines(append(dst, `,"blocks":[`...), r.Text, ","), ']')
	case render.Chunks:
		return append(appendLines(append(dst, `,"chunks":[`...), r.Text, ","), ']')
	default:
		return appendText(dst, `,"text":`, r.Text)
	}
}

func appendLines(dst []byte, text, separator string) []byte {
	return append(dst, strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", separator)...)
}

func appendNotice(dst []byte, n stages.Notice) []byte {
	dst = appendText(dst, `{"severity":`, n.Severity.String())
	dst = appendText(dst, `,"cause":`, string(n.Cause))
	dst = appendText(dst, `,"message":`, n.Message)
	if n.Quote != "" {
		dst = appendText(dst, `,"quote":`, n.Quote)
	}
	dst = appendPages(dst, `,"pages":`, n.Pages)
	if n.Object > 0 {
		dst = appendNumber(dst, `,"object":`, n.Object)
	}
	if n.Count > 0 {
		dst = appendNumber(dst, `,"count":`, n.Count)
	}
	return append(dst, '}')
}

func appendPages(dst []byte, opening string, ranges []stages.PageRange) []byte {
	dst = append(append(dst, opening...), '[')
	separator := ""
	for _, r := range ranges {
		for page := r.First; page <= r.Last; page++ {
			dst, separator = appendNumber(dst, separator, page), ","
		}
	}
	return append(dst, ']')
}

func appendText(dst []byte, opening, value string) []byte {
	return jsontext.AppendString(append(dst, opening...), value)
}

func appendNumber(dst []byte, opening string, value int) []byte {
	return strconv.AppendInt(append(dst, opening...), int64(value), 10)
}
