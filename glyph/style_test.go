package glyph

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/glyph/internal/charset"
)

// styleOf gives a letter each for Bold, Italic and Monospace.
func styleOf(f *Font) string {
	var style []byte
	for i, has := range []bool{f.Bold, f.Italic, f.Monospace} {
		if has {
			style = append(style, "BIM"[i])
		}
	}
	return string(style)
}

func TestStyleByName(t *testing.T) {
	for want, names := range map[string]string{
		"":   "CMR10 SFRM1000 NimbusRomNo9L-Regu Roboto-Medium NotoSansTC-DemiLight MonotypeCorsiva ITCGaramond HiraMinProN-W3 LinLibertineT Blackadder",
		"B":  "ABCDEF+Arial-BoldMT Arial,Bold CMBX12 CMB10 SFBX1440 SFSX1000 NimbusRomNo9L-Medi TradeGothicLTStd-BdCn20 LinLibertineTB HiraKakuProN-W6 AdvTT2f.B",
		"I":  "CMTI10 CMSL10 CMMI7 SFTI1000 MinionPro-It Helvetica-Oblique NimbusRomNo9L-ReguItal",
		"BI": "CMBXTI10 SFBI1000 NimbusRomNo9L-MediItal MyriadPro-SemiboldIt",
		"M":  "CMTT10 SFTT1000 Courier LMMono10-Regular NimbusMonL-Regu t1xtt",
		"BM": "Courier-Bold t1xbtt",
		"IM": "CMSLTT10 CMITT10",
	} {
		for name := range strings.FieldsSeq(names) {
			assert.Equal(t, want, styleOf(load(t, "/Subtype/Type1/BaseFont/"+name)), name)
		}
	}
}

func TestStyleByDescriptorAndWidths(t *testing.T) {
	const unnamed, letters = "/Subtype/TrueType/BaseFont/F1", "/FirstChar 97/Widths"
	halfEm := widthsOf(&charset.CourierMetrics, alphabet, 5.0/6)
	for _, tt := range []struct{ font, want string }{
		{unnamed + "/FontDescriptor<</FontWeight 700/Flags 64>>", "BI"},
		{unnamed + "/FontDescriptor<</Flags 262144/ItalicAngle -12>>", "BI"},
		{unnamed + "/FontDescriptor<</StemV 140>>", "B"},
		{unnamed + "/FontDescriptor<</StemV 150/FontBBox[0 0 1000 900]>>", ""},
		{helvetica + "/FontDescriptor<</StemV 140>>", ""},
		{unnamed + letters + widthsOf(&charset.HelveticaBoldMetrics, alphabet, 1), "B"},
		{unnamed + letters + halfEm, "M"},
		{unnamed + letters + timesWidths + "/FontDescriptor<</Flags 1>>", ""},
		{unnamed + "/FirstChar 48/Widths[500 500 500 500 500 500]", ""},
		{"/Subtype/TrueType/BaseFont/MS-Mincho" + letters + halfEm + "/FontDescriptor<</Flags 1>>", ""},
		{"/Subtype/TrueType/BaseFont/#cb#ce#cc#e5" + letters + halfEm, ""},
		{composite("/Identity-H", "Identity", "/DW 600") + "/ToUnicode $1", "M"},
		{composite("/Identity-H", "Japan1", "/DW 500") + "/ToUnicode $1", ""},
		{composite("/Identity-H", "Japan1", "/FontDescriptor<</Flags 1>>"), ""},
	} {
		assert.Equal(t, tt.want, styleOf(load(t, tt.font, "1 beginbfrange<0001><001A><0061>endbfrange")), tt.font)
	}
}

func TestMathematicalSignsAreNotItalic(t *testing.T) {
	assert.False(t, load(t, "/Subtype/Type1/BaseFont/CMSY10/FontDescriptor<</ItalicAngle -14>>").Italic)
}
