package linebuilder

import "unicode"

// A characterKind is a class of characters that ruby and spacing tell apart.
type characterKind uint8

const (
	otherKind characterKind = iota
	ideograph
	kana
	alphabetic
)

const (
	firstIdeograph, lastIdeograph         = '\u3400', '\u9fff'
	firstCompatibility, lastCompatibility = '\uf900', '\ufaff'
	firstRareIdeograph                    = '\U00020000'
)

func isKana(r rune) bool { return 'ぁ' <= r && r <= 'ヿ' }

func kindOf(r rune) characterKind {
	switch {
	case firstIdeograph <= r && r <= lastIdeograph, r == '々', r == '〆', r == '〇', r == 'ヶ': // these signs take readings too
		return ideograph
	case isKana(r):
		return kana
	case firstCompatibility <= r && r <= lastCompatibility, r >= firstRareIdeograph:
		return ideograph
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return alphabetic
	}
	return otherKind
}

func isWideLetter(r rune) bool {
	kind := kindOf(r)
	return kind == ideograph || kind == kana && r != '・'
}
