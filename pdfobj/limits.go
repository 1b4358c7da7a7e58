package pdfobj

// Limits bound the work that a file can cause. Past one, the page concerned gets a [Diagnostic]
// with the cause [OverLimit], and the rest of the file is read. A zero field means its default.
type Limits struct {
	Nesting      int // depth of the page, structure, name and outline trees, and of a value being written; 512
	DecodedBytes int // one stream after any of its filters; 128 MB
	FormDepth    int // forms drawn within forms; 64
	PageWork     int // content bytes interpreted for a page, a form counting at each use; 256 MB
	PageGlyphs   int // glyphs on a page; 2 million
	PageLines    int // lines on a page, one with gaps or changes of style counting for each piece; 250,000

	// DocumentWork bounds the content bytes of all the pages that one run reads, with glyphs and lines
	// counting too; 512 MB. The file's size adds to it: see [Document.WorkLimit]. Later pages are not read.
	DocumentWork int

	// BufferedBytes bounds a file that cannot be mapped, and is read into memory; 1 GB. Past it,
	// opening fails with [ErrTooLarge].
	BufferedBytes int
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Nesting:       orDefault(l.Nesting, 512),
		DecodedBytes:  orDefault(l.DecodedBytes, 128<<20),
		FormDepth:     orDefault(l.FormDepth, 64),
		PageWork:      orDefault(l.PageWork, 256<<20),
		PageGlyphs:    orDefault(l.PageGlyphs, 2_000_000),
		PageLines:     orDefault(l.PageLines, 250_000),
		DocumentWork:  orDefault(l.DocumentWork, 512<<20),
		BufferedBytes: orDefault(l.BufferedBytes, 1<<30),
	}
}

// WorkLimit returns the work that one run may do: [Limits.DocumentWork], and 1,000 for each byte of the
// file, so that no document is refused for its length alone.
func (d *Document) WorkLimit() int64 {
	const workPerByte = 1000
	return int64(d.limits.DocumentWork) + workPerByte*int64(len(d.data))
}

func orDefault(n, fallback int) int {
	if n > 0 {
		return min(n, maxInt)
	}
	return fallback
}

// CacheGrowth returns the [Cache.Growth] that suits the limits: room for two of the largest streams.
func (l Limits) CacheGrowth() int { return 2 * min(l.withDefaults().DecodedBytes, maxInt/2) }
