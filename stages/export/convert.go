package export

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/pdflow/pdflow/pdfobj"
	"github.com/pdflow/pdflow/stages/export/internal/raster"
	"github.com/pdflow/pdflow/stages/interpret"
)

// A converter chooses the files that an image becomes.
type converter struct {
	ctx     context.Context
	encoder *raster.Encoder
	limits  pdfobj.Limits
}

func (c converter) process(j *imageJob) (*imageJob, error) {
	if j.name == "" {
		return j, nil
	}
	source := raster.Read(j.source, c.limits)
	var mask *raster.Source
	if stream := source.Mask(); !stream.IsNull() {
		mask = raster.Read(interpret.Image{Dict: stream}, c.limits)
	}
	if merged := c.convert(j, j.name, source, mask); mask != nil && !merged {
		c.convert(j, j.name+"-mask", mask, nil)
	}
	for _, s := range [...]*raster.Source{source, mask} {
		if s != nil && s.Damage != nil {
			j.report(pdfobj.AsDiagnostic(s.Damage))
		}
	}
	return j, c.ctx.Err()
}

// convert adds the files of one image, and reports whether the mask is in them.
func (c converter) convert(j *imageJob, name string, source, mask *raster.Source) (merged bool) {
	add := func(extension string, data []byte) { j.Files = append(j.Files, File{name + extension, data}) }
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
	png, merged, err := c.png(source, mask)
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
	j.report(d)
	return false
}

func (c converter) png(source, mask *raster.Source) (data []byte, merged bool, err error) {
	colors, err := source.Samples()
	if err != nil {
		return nil, false, err
	}
	if mask != nil {
		if alpha, err := mask.Samples(); err == nil {
			if data, err := c.encoder.PNG(c.ctx, colors, alpha); err == nil {
				return data, true, nil
			}
		}
	}
	data, err = c.encoder.PNG(c.ctx, colors, nil)
	return data, false, err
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
