package ocr

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pdflow/pdflow/stages/internal/program"
)

const (
	defaultLanguage  = "eng"
	verticalSuffix   = "_vert"
	orientationModel = "osd"
)

// languagesOfScripts has the commonest language of each script that Tesseract can tell from Latin.
var languagesOfScripts = [...]struct{ script, language string }{
	{"Arabic", "ara"}, {"Bengali", "ben"}, {"Cyrillic", "rus"}, {"Devanagari", "hin"}, {"Greek", "ell"},
	{"Han", "chi_sim"}, {"Han", "chi_tra"}, {"Han", "jpn"}, {"Hangul", "kor"}, {"Hebrew", "heb"},
	{"Hiragana", "jpn"}, {"Katakana", "jpn"}, {"Korean", "kor"}, {"Tamil", "tam"}, {"Thai", "tha"},
	{"Japanese", "jpn"}, {"Japanese", "chi_sim"}, {"Japanese", "chi_tra"}, // Tesseract says so of some Chinese pages
}

// installed are the names of Tesseract's models.
type installed []string

func listInstalled(ctx context.Context) (installed, error) {
	list, err := program.Tesseract.Run(ctx, nil, "--list-langs")
	_, names, _ := strings.Cut(string(list), "\n")
	return strings.Fields(names), err
}

func (in installed) has(model string) bool { return slices.Contains(in, model) }

func (in installed) check(languages []string) error {
	for _, name := range languages {
		if !in.has(name) {
			return fmt.Errorf("%w: install Tesseract's language %q (Debian: tesseract-ocr-%s); it has %s",
				ErrUnavailable, name, strings.ReplaceAll(name, "_", "-"), strings.Join(in, ", "))
		}
	}
	return nil
}

// forScript returns the languages to try for a script.
func (in installed) forScript(script string) (languages []string) {
	for _, each := range languagesOfScripts {
		if each.script == script && in.has(each.language) {
			languages = append(languages, each.language)
		}
	}
	return languages
}

// isJapanese reports whether some lines have more kana than a misreading of Chinese does.
func isJapanese(lines []Line) bool {
	const leastKanaShare = 0.2
	var kana, all float32
	for _, line := range lines {
		for _, word := range line.Words {
			for _, r := range word.Text {
				if all++; isKana(r) {
					kana++
				}
			}
		}
	}
	return kana > leastKanaShare*all
}

func isKana(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) || r == 'ー' }

// dividesWords reports whether Tesseract's table has a row for each syllable, though the language has spaces.
func dividesWords(models string) bool { return strings.Contains(models, "kor") }

// models returns the models for the level lines of some languages, and for their columns, each as Tesseract's
// argument. To give it both at once would take up to three times as long.
func (in installed) models(languages []string) (level, vertical string) {
	var levels, verticals []string
	for _, name := range languages {
		plain := strings.TrimSuffix(name, verticalSuffix)
		if in.has(plain) && !slices.Contains(levels, plain) {
			levels = append(levels, plain)
		}
		if model := plain + verticalSuffix; in.has(model) && !slices.Contains(verticals, model) {
			verticals = append(verticals, model)
		}
	}
	if levels == nil {
		levels = verticals
	}
	return strings.Join(levels, "+"), strings.Join(verticals, "+")
}
