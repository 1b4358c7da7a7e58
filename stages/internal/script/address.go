package script

import (
	"bytes"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// AddressParts is a set of the parts of an address that some lines hold.
type AddressParts uint8

// The parts of an address.
const (
	Postcode     AddressParts = 1 << iota
	Street                    // or a post office box
	Organisation              // a company, university or department
	Telephone
	Online // an e-mail or web address
)

// IsAddress reports whether some rows with these parts, so many of which have a postcode, are one address. A postcode
// is enough, and so are any two other parts. A house's number may look like a second postcode; more make a list.
func IsAddress(parts AddressParts, rows, postcodes int) bool {
	const mostPostcodes = 2
	enough := postcodes > 0 || bits.OnesCount8(uint8(parts)) > 1
	return enough && rows > max(postcodes, 1) && postcodes <= mostPostcodes
}

// AddressPartsOf returns the parts of an address that a line holds.
func AddressPartsOf(line []byte) (parts AddressParts) {
	numbered := HasDigit(line)
	if numbered && isPhoneNumber(line) {
		return Telephone
	}
	var before []byte
	for rest := line; len(rest) > 0; {
		var word []byte
		word, rest = nextWord(rest)
		if parts |= partNamedBy(word); numbered && isPostcode(before, word, rest) {
			parts |= Postcode
		}
		before = word
	}
	if !numbered {
		return parts &^ (Street | Telephone)
	}
	if parts == 0 && opensWithHouseNumber(line) {
		return Street
	}
	return parts
}

// opensWithHouseNumber reports whether a line is a small number, perhaps with a letter, and a name of several words.
func opensWithHouseNumber(line []byte) bool {
	var buffer [4]byte
	number, name := nextWord(line)
	switch string(patternOf(buffer[:0], number)) {
	case "99", "999", "9A", "99A", "999A":
		return unicode.IsUpper(First(name)) && bytes.IndexByte(name, ' ') > 0 && CountSmallWords(name) == 0
	}
	return false
}

func nextWord(text []byte) (word, rest []byte) {
	for i, c := range text {
		if c == ' ' {
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

// partNamedBy returns the part of an address that a word belongs to.
func partNamedBy(word []byte) AddressParts {
	if Last(word) >= firstRadical || First(word) >= firstRadical {
		return partInIdeographs(word)
	}
	var buffer [32]byte
	lower := buffer[:0]
	for i, c := range word {
		switch {
		case c == '@' && i > 0, c == '/' && i > 0 && word[i-1] == ':', c == '.' && string(lower) == "www":
			return Online
		case len(lower) == len(buffer), c == '.', c == ',', c == ':', c == '(', c == ')':
		case 'A' <= c && c <= 'Z':
			lower = append(lower, c|lowercaseBit)
		default:
			lower = append(lower, c)
		}
	}
	switch string(lower) {
	case "street", "st", "road", "rd", "avenue", "ave", "av", "boulevard", "blvd", "lane", "drive", "way", "square", "plaza", "place",
		"parkway", "highway", "suite", "floor", "box", "rue", "chemin", "allée", "route", "via", "viale", "piazza", "calle", "avenida",
		"rua", "ul", "postfach", "postbus", "ул":
		return Street
	case "inc", "ltd", "limited", "llc", "llp", "plc", "corp", "corporation", "company", "co", "gmbh", "ag", "kg", "sarl", "sas", "sa", "bv",
		"srl", "spa", "pty", "university", "universität", "université", "universidad", "università", "universiteit", "college",
		"institute", "institut", "department", "dept", "school", "faculty", "laboratory", "laboratories", "lab", "labs":
		if !unicode.IsLower(First(word)) {
			return Organisation
		}
	case "tel", "tél", "telephone", "téléphone", "telefon", "phone", "fax", "telefax", "mobile", "mobil":
		return Telephone
	}
	return streetByEnding(lower)
}

// streetByEnding knows the streets of the languages that write a street's name as one word.
func streetByEnding(word []byte) AddressParts {
	ends := func(ending string) bool {
		return len(word) >= len(ending) && string(word[len(word)-len(ending):]) == ending
	}
	german := ends("straße") || ends("strasse") || ends("str") || ends("weg") || ends("platz") || ends("allee") || ends("gasse")
	if german || ends("straat") || ends("laan") || ends("gatan") || ends("vej") {
		return Street
	}
	return 0
}

func partInIdeographs(word []byte) AddressParts {
	has := func(s string) bool { return bytes.Contains(word, []byte(s)) }
	switch {
	case has("@"):
		return Online
	case has("〒"), has("邮编"), has("邮政编码"):
		return Postcode
	case has("丁目"), has("番地"):
		return Street
	case has("電話"), has("电话"), has("전화"):
		return Telephone
	case has("株式会社"), has("有限公司"), has("주식회사"):
		return Organisation
	}
	return 0
}

// isPhoneNumber reports whether a line is one, with at most an icon before it.
func isPhoneNumber(line []byte) bool {
	const leastDigits, mostDigits = 9, 15
	if c, size := utf8.DecodeRune(line); size > 1 && !unicode.IsLetter(c) {
		line = bytes.TrimLeft(line[size:], " ")
	}
	digits := 0
	for _, c := range line {
		if IsASCIIDigit(rune(c)) {
			digits++
		} else if bytes.IndexByte([]byte("+()-/ "), c) < 0 {
			return false
		}
	}
	return leastDigits <= digits && digits <= mostDigits && bytes.ContainsAny(line, "+(-")
}

// CountSmallWords counts the words of a line that start with a small letter, and are longer than the articles and
// prepositions in a name. Prose has many, and a name or a label few. It stops at four.
func CountSmallWords(line []byte) (n int) {
	const longestParticle, enough = len("der"), 4
	for len(line) > 0 && n < enough {
		var word []byte
		word, line = nextWord(line)
		if len(word) > longestParticle && unicode.IsLower(First(word)) {
			n++
		}
	}
	return n
}

// MayBeIcon reports whether c may be the picture of a telephone or an envelope, from a font that does not say so.
func MayBeIcon(c rune) bool {
	return c == utf8.RuneError || unicode.Is(unicode.Co, c) || within(c, '✆', '✉')
}

// HeadsAddress reports whether a line without a colon is the heading over an address, such as "Contact us".
func HeadsAddress(line []byte) bool {
	for word := range bytes.FieldsSeq(line) {
		for _, heading := range [...]string{"contact", "contacts", "kontakt", "contacto", "address", "adresse", "anschrift", "information"} {
			if bytes.EqualFold(word, []byte(heading)) {
				return !IsLabel(line)
			}
		}
	}
	return false
}

// HasNumberOrLink reports whether a line has a digit, or an e-mail or web address.
func HasNumberOrLink(line []byte) bool {
	return HasDigit(line) || bytes.IndexByte(line, '@') >= 0 || bytes.Contains(line, []byte("www."))
}
