package export

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj"
)

const mixed = `<</A[1 -.5 true null 3 0 R]/N#1B/a#20b/Plain(a\(b)/Wide<FEFF65E5000A0007>/Latin(caf\351)/Data<00FF>/D<</E<<>>>>>>`

func TestAppendObject(t *testing.T) {
	text, err := AppendObject(nil, pdfobj.ParseValue([]byte(mixed)))
	require.NoError(t, err)
	assert.Equal(t, `<<
  /A [1 -0.5 true null 3 0 R]
  /N#1B /a#20b
  /Plain (a\(b)
  /Wide <FEFF65E5000A0007> % 日 \007
  /Latin <636166E9> % café
  /Data <00FF>
  /D << /E << >> >>
>>
`, string(text))
}

func TestJSONValue(t *testing.T) {
	text, err := json.Marshal(JSONValue(pdfobj.ParseValue([]byte(mixed))))
	require.NoError(t, err)
	assert.JSONEq(t, `{"/A":[1,-0.5,true,null,"3 0 R"],"/N#1B":"/a#20b","/Plain":"u:a(b","/Wide":"u:日\n\u0007",
		"/Latin":"u:café","/Data":"b:00ff","/D":{"/E":{}}}`, string(text))
}

func TestAppendReadable(t *testing.T) {
	assert.Equal(t, "a\nb\nc\t語"+`\033[2J\233\302\233\342\200\256`, string(AppendReadable(nil, []byte("a\r\nb\rc\t語\x1b[2J\x9b\u009b\u202e"))))
}

func FuzzNothingShownDrivesATerminal(f *testing.F) {
	f.Add([]byte(mixed))
	f.Add([]byte(strings.Repeat("[", 2000)))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := AppendObject(nil, pdfobj.ParseValue(data))
		text = AppendReadable(text, data)
		assert.True(t, utf8.Valid(text))
		assert.False(t, strings.ContainsFunc(string(text), func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }))
		_, err := json.Marshal(JSONValue(pdfobj.ParseValue(data)))
		assert.NoError(t, err)
	})
}
