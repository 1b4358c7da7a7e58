package pdfobj

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pdflow/pdflow/pdfobj/pdftest"
)

// fixture reads a file that qpdf made from one page of ours, so that the handler is checked against
// another implementation. The owner's password is always "owner".
func fixture(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name + ".pdf")
	require.NoError(t, err)
	return string(data)
}

func TestEncryption(t *testing.T) {
	for name, c := range map[string]struct{ user, description string }{
		"linearized":            {"", ""},
		"r2-rc4-40":             {"user", "RC4 40-bit, revision 2"},
		"r3-rc4-128":            {"üser€", "RC4 128-bit, revision 3"},
		"r4-rc4":                {"user", "RC4 128-bit, revision 4"},
		"r4-aes-clear-metadata": {"user", "AES 128-bit, revision 4"},
		"r4-aes-no-password":    {"", "AES 128-bit, revision 4"},
		"r5-aes":                {"user", "AES 256-bit, revision 5"},
		"r6-aes":                {"SªSL\u00adprep", "AES 256-bit, revision 6"},
		"r6-aes-no-password":    {"", "AES 256-bit, revision 6"},
	} {
		t.Run(name, func(t *testing.T) {
			file := fixture(t, name)
			for _, file := range []string{file, strings.ReplaceAll(file, "startxref", "         ")} {
				for _, password := range []string{c.user, "owner"} {
					d, err := OpenBytes([]byte(file), Options{Password: password})
					require.NoError(t, err)
					assert.Equal(t, []string{"BT (secret) Tj ET   "}, contents(d, 1))
					m := d.Metadata()
					assert.Equal(t, []string{"Locked", "key", c.description}, []string{m.Title, m.Keywords, m.Encryption})
				}
			}
			_, none := OpenBytes([]byte(file), Options{})
			_, wrong := OpenBytes([]byte(file), Options{Password: "wrong"})
			if c.user == "" {
				assert.NoError(t, wrong)
				return
			}
			assert.ErrorIs(t, none, ErrPasswordNeeded)
			assert.ErrorIs(t, wrong, ErrWrongPassword)
		})
	}
}

func TestIdentityCryptFilters(t *testing.T) {
	file := strings.Replace(fixture(t, "r4-aes-no-password"), "/StrF /StdCF", "/StrF /Identity", 1)
	file += "90 0 obj (clear) endobj 91 0 obj " + pdftest.Stream("/Filter[/Crypt/AHx]", "41") + " endobj %%EOF"
	d := open(t, file)
	assert.Equal(t, "clear", d.Object(90).Text())
	data, err := d.Object(91).AppendDecoded(nil)
	require.NoError(t, err)
	assert.Equal(t, "A", string(data))
	assert.Equal(t, []string{"BT (secret) Tj ET   "}, contents(d, 1))
}

func TestEncryptedFileWithoutItsTrailer(t *testing.T) {
	modern, _, _ := strings.Cut(fixture(t, "r6-aes-no-password"), "trailer")
	assert.Equal(t, []string{"BT (secret) Tj ET   "}, contents(open(t, modern), 1))

	old, _, _ := strings.Cut(fixture(t, "r4-aes-no-password"), "trailer")
	_, err := OpenBytes([]byte(old), Options{})
	assert.ErrorContains(t, err, "the trailer is lost")
}

func TestEncryptedFileCutOffBeforeItsDictionary(t *testing.T) {
	for _, name := range []string{"r3-rc4-128", "r4-aes-no-password", "r6-aes"} {
		file, _, _ := strings.Cut(fixture(t, name), "/Standard")
		_, err := OpenBytes([]byte(file), Options{})
		assert.ErrorIs(t, err, ErrKeyLost, name)
		assert.ErrorContains(t, err, "cut off before its encryption dictionary", name)
	}
	b := pdftest.New()
	b.Trailer = "/Encrypt 99 0 R"
	_, err := OpenBytes(b.Bytes(), Options{})
	assert.ErrorIs(t, err, ErrKeyLost)
}

func TestUnsupportedEncryption(t *testing.T) {
	for _, dict := range []string{
		"<</Filter/Adobe.PubSec/V 4>>", "<</Filter/Standard/V 6/R 7>>", "<</Filter/Standard/V 4/R 4/CF<</X<</CFM/New>>>>>>",
	} {
		b := pdftest.New()
		b.Trailer = "/Encrypt " + dict
		_, err := OpenBytes(b.Bytes(), Options{})
		assert.ErrorIs(t, err, ErrUnsupportedEncryption, dict)
	}
}
