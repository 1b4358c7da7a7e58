package export

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/internal/interpreter"
	"github.com/pdflow/pdflow/stages/internal/raster"
)

// A converter chooses the files that an image becomes.
type converter struct {
	ctx     context.Context
	encoder *raster.Encoder
	limits  pdfobj.Limits
	done    *pdfobj.Cache[pdfobj.ID, conversion] // many pages may draw one image
}

// A conversion is what an image becomes, on whichever page.
type conversion struct {
	files       []File // their names lack the start that tells the page
	diagnostics []pdfobj.Diagnostic
	work        int64 // see [raster.Source.Work]
}

func (c converter) process(j *imageJob) (*imageJob, error) {
	if j.name == "" {
		return j, nil
	}
	var result conversion
	if j.Object == 0 {
		result = c.convertWithMask(j.source)
	} else {
		result = c.done.Get(j.source.Dict.ID(), func() (conversion, int) {
			result := c.convertWithMask(j.source)
			return result, sizeOf(result.files)
		})
	}
	for _, file := range result.files {
		j.Files = append(j.Files, File{j.name + file.Name, bytes.Clone(file.Data)})
	}
	for _, d := range result.diagnostics {
		j.report(d)
	}
	j.work = result.work
	return j, c.ctx.Err()
}

func (c converter) convertWithMask(image interpreter.Image) (result conversion) {
	source := raster.Read(image, c.limits)
	mask := source.ReadMask(c.limits)
	if merged := c.convert(&result, "", source, mask); mask != nil && !merged {
		c.convert(&result, "-mask", mask, nil)
	}
	for _, s := range [...]*raster.Source{source, mask} {
		if s == nil {
			continue
		}
		if result.work += s.Work; s.Damage != nil {
			result.diagnostics = append(result.diagnostics, pdfobj.AsDiagnostic(s.Damage))
		}
	}
	return result
}

// convert adds the files of one image, and reports whether the mask is in them.
func (c converter) convert(to *conversion, name string, source, mask *raster.Source) (merged bool) {
	add := func(extension string, data []byte) { to.files = append(to.files, File{name + extension, data}) }
	isJPEG := source.Codec.Name == "DCTDecode"
	switch {
	case source.Codec.Name == "JPXDecode":
		add(jpxExtension(source.Data), source.Data)
		return false
	case isJPEG:
		if add(".jpg", source.Data); source.JPEGSuffices() {
			return false
		}
	}
	png, merged, err := c.encoder.Merged(c.ctx, source, mask)
	if err == nil {
		add(".png", png)
		return merged
	}
	d := pdfobj.AsDiagnostic(err)
	switch {
	case isJPEG:
		d.Severity, d.Message = pdfobj.Warning, d.Message+", so it is written only as stored, and may look different on the page"
	case len(source.Data) > 0:
		add(".raw", source.Data)
		add(".json", describeRaw(source, d.Message))
		if d.Message += ", so it is written raw, with a description in JSON"; d.Cause == pdfobj.Unsupported {
			d.Severity = pdfobj.Warning
		}
		if globals, err := source.Codec.Params.Get("JBIG2Globals").AppendDecoded(nil); err == nil {
			add("-globals.raw", globals)
		}
	case source.Damage != nil:
		return false // which says why
	}
	to.diagnostics = append(to.diagnostics, d)
	return false
}

func jpxExtension(data []byte) string {
	if bytes.HasPrefix(data, []byte("\xff\x4f")) { // a bare codestream
		return ".j2k"
	}
	return ".jp2"
}

func describeRaw(source *raster.Source, reason string) []byte {
	description, _ := json.MarshalIndent(struct { // JSONValue gives nothing that can fail
		Reason     string `json:"reason"`
		Codec      string `json:"codec,omitempty"`
		Params     any    `json:"params,omitempty"`
		ColorSpace any    `json:"color_space,omitempty"`
		Dictionary any    `json:"dictionary"`
	}{reason, source.Codec.Name, JSONValue(source.Codec.Params), JSONValue(source.ColorSpace), JSONValue(source.Dict)}, "", "  ")
	return append(description, '\n')
}
