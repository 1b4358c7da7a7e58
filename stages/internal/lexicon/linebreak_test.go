package lexicon

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A document is what the lexicon has seen of one. In its texts "|" is a line break, "¬" a soft hyphen,
// and "`" before a line break says that both sides are monospaced.
type document struct {
	words    string // whole, elsewhere
	breaks   string // other broken lines
	lineEnds int    // how many there are in all
}

// breaksOf calls visit for each line break of text, with the text before it as it would be written.
func breaksOf(text string, visit func(kind LineBreak, before, after string) string) string {
	rows := strings.Split(text, "|")
	out := rows[0]
	for _, row := range rows[1:] {
		before, code := strings.CutSuffix(out, "`")
		before, soft := strings.CutSuffix(before, "¬")
		if soft {
			before += "-"
		}
		kind := BreakBetween([]byte(before), []byte(row), code)
		if soft {
			kind = SoftHyphen
		}
		if kind.Spaced() {
			before += " "
		}
		if kind.Undecided() {
			before = visit(kind, before, row)
		}
		out = before + row
	}
	return out
}

func withoutLast(text string) string {
	runes := []rune(text)
	return string(runes[:len(runes)-1])
}

// join resolves the line breaks of text.
func (d document) join(text string) string {
	l := lexiconOf(d.words)
	l.LearnSpacing(d.words)
	l.CountLineEnds(d.lineEnds)
	for _, seen := range []string{d.breaks, text} {
		breaksOf(seen, func(kind LineBreak, before, after string) string {
			l.Observe(kind, []byte(withoutLast(before)), []byte(after))
			return before
		})
	}
	return breaksOf(text, func(kind LineBreak, before, after string) string {
		verdict := l.Resolve(kind, []byte(withoutLast(before)), []byte(after))
		return [...]string{Keep: before, Remove: withoutLast(before), AddSpace: before + " "}[verdict]
	})
}

type breakTest struct {
	name       string
	in         document
	text, want string
}

func runBreakTests(t *testing.T, tests []breakTest) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { assert.Equal(t, test.want, test.in.join(test.text)) })
	}
}

func TestBreaksThatNeedNoWords(t *testing.T) {
	blob := strings.Repeat("QUJD", 60)
	for _, test := range []struct{ name, text, want string }{
		{"two words are spaced", "two|words", "two words"},
		{"so are accented ones", "café|élégant", "café élégant"},
		{"and repeated letters", "déjà|à Paris", "déjà à Paris"},
		{"a spaced hyphen is a dash", "one -|two", "one - two"},
		{"a hyphen alone on its line is a dash", "-|two", "- two"},
		{"a range stays closed", "pages 10-|12", "pages 10-12"},
		{"a hyphen after a digit stays", "a 64-|bit word", "a 64-bit word"},
		{"a hyphen before a digit stays", "in UTF-|8, in utf-|8", "in UTF-8, in utf-8"},
		{"an option in code stays closed", "ls -`|la", "ls -la"},
		{"a minus in code is spaced", "x -`|1", "x - 1"},
		{"a bracket opens onto its word", "see (|below) and [|3]", "see (below) and [3]"},
		{"a closed em dash stays closed", "this—|that and this|—that", "this—that and this—that"},
		{"a closed en dash stays closed", "1914–|18", "1914–18"},
		{"a spaced dash stays spaced", "this —|that and this|— that", "this — that and this — that"},
		{"a doubled dash stays whole", "wait―|―now", "wait――now"},
		{"an ellipsis before a word is spaced", "wait…|now", "wait… now"},

		{"Japanese has no spaces", "日本語の|文章とPDF|の話と|PDF", "日本語の文章とPDFの話とPDF"},
		{"Korean sets a bracket against its word", "설치|(install)", "설치(install)"},
		{"Korean sets a slash against its words", "입력/|출력", "입력/출력"},
		{"Korean keeps a spaced slash", "입력 /|출력", "입력 / 출력"},
		{"Korean has a space after a comma", "입력,|출력", "입력, 출력"},
		{"Korean has a space before Latin", "파일|PDF", "파일 PDF"},
		{"Korean has a space before ideographs", "한국|大學", "한국 大學"},

		{"a URL goes on after a dot", "https://example.|org", "https://example.org"},
		{"a URL goes on after a dot with a digit", "https://doi.org/10.|1000", "https://doi.org/10.1000"},
		{"a URL goes on after www", "www.|Example.org", "www.Example.org"},
		{"a URL ends with its sentence", "see https://example.org.|Then go", "see https://example.org. Then go"},
		{"a URL ends before a word", "see https://example.org|today", "see https://example.org today"},
		{"a URL goes on after an equals sign", "https://example.org/?to=|me@example.org", "https://example.org/?to=me@example.org"},
		{"a URL goes on before a slash", "https://example.org|/page", "https://example.org/page"},
		{"a URL goes on before a dot", "www.example|.org", "www.example.org"},
		{"a URL goes on in its query", "https://example.org/?q=|Tide", "https://example.org/?q=Tide"},
		{"a URL goes on after a slash", "https://example.org/|2024/|page", "https://example.org/2024/page"},
		{"a URL with a last slash ends before a capital", "https://example.org/|Then", "https://example.org/ Then"},
		{"a URL with a last slash ends before a bracket", "https://example.org/|(2024)", "https://example.org/ (2024)"},
		{"a URL goes on after its scheme", "http:|//a.org and https:|//b.org", "http://a.org and https://b.org"},
		{"a scheme's name may end a clause", "over https:|the default", "over https: the default"},
		{"a colon before a path is spaced", "the file:|/etc/hosts", "the file: /etc/hosts"},
		{"a URL goes on where it was cut", "https://example.org/ti|des/2024.html", "https://example.org/tides/2024.html"},
		{"a URL goes on after a dot with a capital", "https://CRAN.|R-project.org/web", "https://CRAN.R-project.org/web"},
		{"a URL goes on in an escape", "https://example.org/a%|20b", "https://example.org/a%20b"},
		{"a URL goes on amid Japanese", strings.Repeat("長い文", 30) + "https://example.org/|tides", strings.Repeat("長い文", 30) + "https://example.org/tides"},
		{"a URL needs no scheme", "example.org/tides/|2024", "example.org/tides/2024"},
		{"a URL with a last slash ends before a preposition", "https://example.org/|for more", "https://example.org/ for more"},
		{"a URL ends before another", "https://a.org/|https://b.org/", "https://a.org/ https://b.org/"},
		{"a URL ends with its bracket", "(https://a.org).|e.g. this", "(https://a.org). e.g. this"},
		{"a URL ends before a year", "https://a.org/b.pdf.|2019.", "https://a.org/b.pdf. 2019."},
		{"a URL ends before a blank", "www.a.org|______", "www.a.org ______"},
		{"a DOI goes on after a dot", "doi:10.1000/j.|tide.2008.|S17", "doi:10.1000/j.tide.2008.S17"},
		{"a DOI goes on after its prefix", "doi: 10.|1000/182", "doi: 10.1000/182"},
		{"a DOI ends with its sentence", "10.1000/182.|Epub 2020", "10.1000/182. Epub 2020"},
		{"an e-mail address goes on", "clerk@|harbour.|org", "clerk@harbour.org"},
		{"an e-mail address ends with its sentence", "clerk@harbour.org.|Then", "clerk@harbour.org. Then"},
		{"an abbreviation is no URL", "approx.|three", "approx. three"},
		{"a word before a path is spaced", "open|/etc/hosts", "open /etc/hosts"},
		{"encoded data is no address", blob + "/|next", blob + "/ next"},

		{"a path goes on after its root", "in /|etc/hosts", "in /etc/hosts"},
		{"a word before a relative path is spaced", "open|src/main", "open src/main"},
		{"a number before a unit is no path", "5|mg/l", "5 mg/l"},
		{"a spaced underscore ends no identifier", "fill in _|here", "fill in _ here"},
		{"a spaced slash stays spaced", "yes /|no", "yes / no"},
		{"a slash between words stays closed", "and/|or", "and/or"},
		{"a slash before a bracket is spaced", "in src/|(see above)", "in src/ (see above)"},
		{"a slash in code stays closed", "lib/`|64", "lib/64"},
		{"a path goes on to a file", "/etc/|hosts.conf", "/etc/hosts.conf"},
		{"a path goes on to a folder", "/usr/|share/doc", "/usr/share/doc"},
		{"a path goes on to a name with an underscore", "/etc/|ssh_config", "/etc/ssh_config"},
		{"a path ends before a word", "in /etc/|are files", "in /etc/ are files"},
		{"a path ends before the last word of a sentence", "in /etc/|too. Then", "in /etc/ too. Then"},
		{"a path ends before the last word of all", "in /etc/|too.", "in /etc/ too."},
		{"a path ends before another", "/etc/|/usr/", "/etc/ /usr/"},
		{"an identifier goes on after an underscore", "max_|size and utf_|8", "max_size and utf_8"},
		{"a blank to fill in ends before a bracket", "Name____|(print)", "Name____ (print)"},
	} {
		t.Run(test.name, func(t *testing.T) { assert.Equal(t, test.want, document{}.join(test.text)) })
	}
}
