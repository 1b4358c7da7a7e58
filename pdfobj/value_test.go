package pdfobj

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// object opens a file in which the given objects are numbered from 7, and returns the first.
func object(t testing.TB, objects ...string) Value {
	b := pdftest.New()
	for _, o := range objects {
		b.Add(o)
	}
	return open(t, string(b.Bytes())).Object(7)
}

func TestKinds(t *testing.T) {
	var kinds []Kind
	for item := range object(t, "[null true 1 2.5(a)<61>/N[]<<>>8 0 R 99 0 R]", pdftest.Stream("", "")).Items() {
		kinds = append(kinds, item.Kind())
	}
	assert.Equal(t, []Kind{Null, Bool, Integer, Real, String, String, Name, Array, Dict, Stream, Null}, kinds)
}

func TestAccessors(t *testing.T) {
	v := object(t, "<</A[1 2 8 0 R -3.9]/B#31 true/C/x#20y/D<</E(text)>>/Box[9 8 1 2]>>", "42")
	assert.Equal(t, 5, v.Len())
	assert.Equal(t, 4, v.Get("A").Len())
	assert.Equal(t, 42, v.Get("A").Index(2).Int())
	assert.Equal(t, 8, v.Get("A").Index(2).Object())
	assert.Equal(t, -3, v.Get("A").Index(3).Int())
	assert.True(t, v.Get("B1").Bool())
	assert.True(t, v.Get("C").Is("x y"))
	assert.Equal(t, "text", v.Get("D").Get("E").Text())
	assert.Equal(t, Rect{1, 2, 9, 8}, v.Get("Box").Rect())
	assert.Zero(t, v.Get("D").Object())

	reference := slices.Collect(v.Get("A").RawItems())[2]
	assert.Equal(t, Reference, reference.Kind())
	assert.Equal(t, 8, reference.Object())
	assert.Zero(t, reference.Int())

	assert.Equal(t, v.Get("D").ID(), v.doc.Object(7).Get("D").ID())
	assert.NotEqual(t, v.Get("D").ID(), v.Get("A").ID())

	wrong := v.Get("C").Get("X").Index(-1)
	assert.True(t, wrong.IsNull())
	assert.NoError(t, wrong.Err())
	assert.Empty(t, wrong.Name()+wrong.Text()+string(wrong.Raw()))
}

func TestLookUpsDoNotAllocate(t *testing.T) {
	v := object(t, "<</A[1 8 0 R]/B/Name/C(text)>>", "<</D 2.5>>")
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for item := range v.Get("A").Items() {
			item.Get("D").Float()
		}
		for _, value := range v.Entries() {
			value.Is("Name")
			value.Bytes()
		}
		for range v.RawEntries() {
			v.GetRaw("A").RawItems()(func(Value) bool { return true })
		}
		standardRole(v.Get("B").nameBytes())
	}))
}

func TestMalformedDictionaries(t *testing.T) {
	for _, syntax := range []string{"<</A 1 junk (x) /B 2>>", "<</A 1]/B 2>>", "<</A[1>>/B 2>>", "<</B 2/A>>", "<</B 2"} {
		assert.Equal(t, 2, object(t, syntax, "<</C 3>>").Get("B").Int(), syntax)
		assert.True(t, object(t, syntax, "<</C 3>>").Get("C").IsNull(), syntax)
	}
}

func TestReferencesThatLeadNowhere(t *testing.T) {
	v := object(t, "<</Loop 8 0 R/Missing 99 0 R/Null 10 0 R/Huge 99999999999999999999 0 R>>", "9 0 R", "8 0 R", "null")
	assert.EqualError(t, v.Get("Loop").Err(), "object 8: references form a loop")
	assert.Equal(t, lost(99, "the object is missing from the file"), AsDiagnostic(v.Get("Missing").Err()))
	assert.NoError(t, v.Get("Null").Err())
	assert.Error(t, v.Get("Huge").Err())
}

func TestDecodeText(t *testing.T) {
	for input, want := range map[string]string{
		"caf\xe9 \x80\x93\xa0\x18":          "café •ﬁ€˘",
		"\xfe\xff\x65\xe5\xd8\x42\xdf\xb7":  "日𠮷",
		"\xff\xfe\xe5\x65\x00\x00":          "日",
		"\xfe\xff\xd8\x42":                  "\ufffd",
		"\xef\xbb\xbf日\xff":                 "日\ufffd",
		"\xfe\xff\x00\x1bjaJP\x00\x1b\x00a": "a",
		"\xef\xbb\xbfa\x1ben\x1bb":          "ab",
	} {
		assert.Equal(t, want, DecodeText([]byte(input)))
	}
}

func TestAppendSyntax(t *testing.T) {
	v := object(t, "<</A#20[1 -.50 true null 8 2 R 9 0 R]%note\n/S(a\\(\\\\)/H(\x1b)/D<<>>>>")
	out, err := v.AppendSyntax(nil, nil)
	require.NoError(t, err)
	assert.Equal(t, `<< /A#20 [1 -0.5 true null 8 2 R 9 0 R] /S (a\(\\) /H <1B> /D << >> >>`, string(out))

	out, err = v.Get("A ").AppendSyntax(nil, func(object int) int { return map[int]int{8: 1}[object] })
	require.NoError(t, err)
	assert.Equal(t, "[1 -0.5 true null 1 0 R null]", string(out))

	_, err = parse(strings.Repeat("[", 1000)).AppendSyntax(nil, nil)
	assert.Equal(t, OverLimit, AsDiagnostic(err).Cause)
}
