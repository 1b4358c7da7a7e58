package script

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Title is what the words of a short text say of it as a heading.
type Title struct {
	Number Numbering
	Form   Form
	// Words counts two ideographs as a word. It is at least 1 once the text has been read.
	Words uint8
}

// Form is a set of things that words look like.
type Form uint16

// The forms.
const (
	Wordless     Form = 1 << iota // a number, a symbol or a single letter
	Sentence                      // it ends with a full stop
	Fragment                      // it ends with a comma or a semicolon
	Announcement                  // it ends with a colon
	SmallInitial                  // it starts with a word in small letters
	Enclosed                      // in brackets or quotation marks
	Data                          // an amount, a date, an address, an equation, or a label with its value
	Name                          // a few capitalised words, as a person's name is
	Names                         // several of those, or one with an initial
	Conventional                  // what a part of most papers and reports is called, such as "Introduction"
	Abstract                      // that, for the part which follows a paper's title and authors
	Genre                         // it says what kind of form a page is, as "Invoice 42" does
	Exclamation
	Option // it has a check box
	Price  // it has a currency sign and a number
	Rubric // it says what kind of article a journal prints, as "Original Research" does
)

// Is reports whether the title has any of some forms.
func (t *Title) Is(some Form) bool { return t.Form&some != 0 }

// ReadTitle reads a short text.
func ReadTitle(text string) Title {
	const mostWords = 255
	words, number := cutNumbering(text)
	if number.Depth == 0 && opensWithSmallLetter(text) {
		words, number = text[len("a. "):], Numbering{Counter: SmallLetters, Depth: 1}
	}
	if words == "" {
		words = text
	}
	c := countCharacters(words)
	t := Title{Number: number, Words: uint8(min(c.words+c.ideographs/2, mostWords-1))}
	t.Words = max(t.Words, 1)
	if t.Form = formOfEnds(words); c.marks > 0 && t.Words <= mostNameWords { // it may have an initial
		t.Form |= formOfNames(words)
	}
	if c.letters == 0 || c.letters == 1 && c.ideographs == 0 && number.Depth == 0 {
		t.Form |= Wordless
	}
	hundreds := number.Depth == 1 && len(text)-len(words) == len("100 ") && IsASCIIDigit(rune(text[0])) && isDigits(text[:len("100")]) // a page or a house
	if hundreds || c.operators > 0 || c.digits > 0 && isNumeric(words, c) || c.marks > 0 && isAddressOrField(words) {
		t.Form |= Data
	}
	if c.boxes > 0 {
		t.Form |= Option
	}
	if c.digits > 0 && strings.ContainsFunc(words, isCurrency) {
		t.Form |= Price
	}
	if stock := formOfStockWords(words, t.Words); stock != 0 && (stock != Rubric || number.Depth == 0) {
		t.Form = t.Form&^(Name|Names|SmallInitial) | stock
	}
	return t
}

// opensWithSmallLetter reports whether a text is like "a. Title". With a small word after it, the letter is an item's.
func opensWithSmallLetter(text string) bool {
	if len(text) <= len("a. ") || !isSmall(text[0]) || text[1:len("a. ")] != ". " {
		return false
	}
	first, _ := utf8.DecodeRuneInString(text[len("a. "):])
	return unicode.IsUpper(first) && text[0] != 'v' // as between the parties to a lawsuit
}

// ReadFrontMatter adds the forms that only matter around a document's title.
func (t *Title) ReadFrontMatter(text string) {
	words, _ := cutNumbering(text)
	switch {
	case t.Is(Conventional):
	case t.Words <= mostStockWords && namesForm(words):
		t.Form = t.Form&^(Name|Names|SmallInitial) | Genre
	default:
		t.Form |= formOfNames(words)
	}
}

type characterCounts struct{ words, letters, ideographs, digits, marks, operators, boxes int }

func countCharacters(text string) (n characterCounts) {
	inWord := false
	for _, c := range text {
		if within(c|lowercaseBit, 'a', 'z') && inWord {
			n.letters++
			continue
		}
		wide := Unspaced(c)
		switch {
		case IsLetter(c):
			n.letters++
		case unicode.IsDigit(c):
			n.digits++
		case c == ':' || c == '@' || c == '.' || c == '：':
			n.marks++
		case c == '=' || isOperator(c):
			n.operators++
		case IsCheckBox(c):
			n.boxes++
		}
		if wide {
			n.ideographs++
		} else if c != ' ' && !inWord {
			n.words++
		}
		inWord = c != ' ' && !wide
	}
	return n
}

func isCurrency(c rune) bool { return c == '$' || c >= utf8.RuneSelf && unicode.Is(unicode.Sc, c) }

// isOperator reports whether c is a sign of mathematics that is not also used as punctuation.
func isOperator(c rune) bool {
	return within(c, '∀', '⋿') && !strings.ContainsRune("−∗∼∙⋅⋆∣∞∆", c)
}

func formOfEnds(text string) (f Form) {
	first, _ := utf8.DecodeRuneInString(text)
	last, size := utf8.DecodeLastRuneInString(text)
	switch last {
	case '.', '。', '．':
		if !EndsInEllipsis(text) {
			f = Sentence
		}
	case ',', ';', '、', '，':
		f = Fragment
	case ':', '：':
		f = Announcement
	case '殿', '様': // an addressee's title
		if strings.HasSuffix(text[:len(text)-size], " ") || strings.HasSuffix(text[:len(text)-size], "\u3000") {
			f = Data
		}
	case '!', '！':
		f = Exclamation
	case ')', '）', '”', '"', '»', '“':
		if first == '"' || IsOpening(first) && !strings.ContainsRune(text[:len(text)-size], last) {
			f = Enclosed
		}
	}
	if unicode.IsLower(first) {
		if word, _, _ := strings.Cut(text, " "); !strings.ContainsFunc(word, func(c rune) bool { return unicode.IsUpper(c) || IsWide(c) }) {
			f |= SmallInitial
		}
	}
	return f
}

// TitleKey hashes the letters and digits of a title, whatever their case.
func TitleKey(title string) uint64 {
	const fnvPrime = 1099511628211
	var key uint64
	for _, r := range title {
		if lower := r | lowercaseBit; within(lower, 'a', 'z') {
			key = key*fnvPrime + uint64(lower)
		} else if IsLetter(r) || unicode.IsDigit(r) {
			key = key*fnvPrime + uint64(toLower(r))
		}
	}
	return key
}

// AppendWords appends the letters and digits of a text in lower case, with one space before and after each run of them.
func AppendWords(dst []byte, text string) []byte {
	dst = append(dst, ' ')
	for _, c := range text {
		if IsLetter(c) || unicode.IsDigit(c) {
			dst = utf8.AppendRune(dst, toLower(c))
		} else if dst[len(dst)-1] != ' ' {
			dst = append(dst, ' ')
		}
	}
	if dst[len(dst)-1] != ' ' {
		dst = append(dst, ' ')
	}
	return dst
}
