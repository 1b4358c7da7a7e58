package lexicon

import "testing"

// dividing is a document whose typesetter divides words, with more words of its own.
func dividing(words string) document {
	return document{words: "harbour morning " + words, breaks: "har-|bour mor-|ning"}
}

const german = "Debian-Paket Linux-Kernel "

func TestTheDocumentsOwnSpellingDecides(t *testing.T) {
	runBreakTests(t, []breakTest{
		{"an unknown word is joined", document{}, "unfortu-|nately", "unfortunately"},
		{"so it is after a typographic hyphen", document{}, "unfortu‐|nately", "unfortunately"},
		{"so is a Russian one", document{}, "в Моск-|ве", "в Москве"},
		{"so is a French one", document{}, "élé-|gant", "élégant"},
		{"a known compound keeps its hyphen", document{words: "(Cross-sectional)"}, "a cross-|sectional view", "a cross-sectional view"},
		{"the commoner spelling wins", document{words: "email e-mail email"}, "by e-|mail", "by email"},
		{"also where that has a hyphen", document{words: "e-mail email e-mail"}, "by e-|mail", "by e-mail"},
		{"a known word is joined at a capital", document{words: "JavaScript"}, "in Java-|Script", "in JavaScript"},
		{"a known word is joined in a compound", document{words: "harbour"}, "the har-|bour-side inn", "the harbour-side inn"},
		{"and at the end of a compound", document{words: "harbour"}, "an off-har-|bour inn", "an off-harbour inn"},
		{"a known compound is joined whole", document{words: "on-site-only"}, "on-si-|te-only", "on-site-only"},
		{"a short word in a compound may be chance", document{words: "today"}, "day-to-|day work", "day-to-day work"},
		{"a short word alone is not", document{words: "today", lineEnds: 500}, "to-|day", "today"},
	})
}

func TestSuspendedHyphens(t *testing.T) {
	runBreakTests(t, []breakTest{
		{"one before and is spaced", document{}, "pre-|and post-war", "pre- and post-war"},
		{"the second of a pair keeps its own", dividing(""), "pre- and post-|processing", "pre- and post-processing"},
		{"one after a word is spaced", document{words: "two"}, "two-|or three-fold", "two- or three-fold"},
		{"one in German is spaced", document{words: german}, "Ein-|und Ausgabe", "Ein- und Ausgabe"},
		{"a last syllable is no conjunction", document{}, "a conduct-|or of heat", "a conductor of heat"},
		{"nor is one before a comma", document{}, "a thous-|and, or more", "a thousand, or more"},
	})
}

func TestPlacesWhereNoWordIsDivided(t *testing.T) {
	runBreakTests(t, []breakTest{
		{"before a capital", dividing(""), "the anti-|Roman party", "the anti-Roman party"},
		{"after a capital", dividing(""), "a PDF-|like file", "a PDF-like file"},
		{"after one letter", dividing(""), "an x-|ray", "an x-ray"},
		{"in an acronym after a word", dividing(""), "on a CD-|ROM.", "on a CD-ROM."},
		{"in an acronym before a word", dividing(""), "CD-|ROM drives", "CD-ROM drives"},
		{"but text in capitals is divided", dividing(""), "NO WAR-|RANTY AT ALL", "NO WARRANTY AT ALL"},
		{"and so is a word with a soft hyphen", dividing(""), "Mac¬|Donald", "MacDonald"},
	})
}

func TestPartsOfCompounds(t *testing.T) {
	runBreakTests(t, []breakTest{
		{"self opens a compound", dividing(""), "self-|taught", "self-taught"},
		{"but not before a suffix", dividing(""), "self-|ish", "selfish"},
		{"based closes a compound", dividing(""), "land-|based", "land-based"},
		{"two words are a compound", dividing("salt marsh"), "salt-|marsh plants", "salt-marsh plants"},
		{"a word and a suffix are not", dividing("harm"), "harm-|less", "harmless"},
		{"a prefix and a word are not", dividing("stand"), "under-|stand", "understand"},
		{"a known head and a word are a compound", dividing("deep-sea water"), "deep-|water", "deep-water"},
		{"a common tail makes a compound", dividing("rust-proof fire-proof"), "frost-|proof", "frost-proof"},
		{"two words are joined in German", dividing(german + "Paket Verwaltung"), "die Paket-|verwaltung", "die Paketverwaltung"},
		{"but not in English with a few names", dividing("anti-Roman deep-sea tide-mill salt marsh"), "salt-|marsh", "salt-marsh"},
		{"a short word may be a prefix", dividing("for given"), "for-|given", "forgiven"},
		{"a short word may be a suffix", dividing("short age"), "short-|age", "shortage"},
		{"a short known head and a word are a compound", dividing("non-stop empty"), "non-|empty", "non-empty"},
		{"but not before a syllable", dividing("pre-war"), "pre-|cious", "precious"},
		{"nor is a head of two letters", dividing("re-enter cover"), "re-|cover", "recover"},
		{"unless the tail is known too", dividing("on-site off-deck"), "on-|deck", "on-deck"},
	})
}

func TestHyphensInLongerCompounds(t *testing.T) {
	dividingCompounds := func(words string) document {
		return document{words: "harbour " + words, breaks: "har-|bour-side"}
	}
	runBreakTests(t, []breakTest{
		{"a compound is broken at its hyphens", dividing(""), "state-of-the-|art", "state-of-the-art"},
		{"also at its first", dividing(""), "matter-|of-fact", "matter-of-fact"},
		{"unless the document divides compounds", dividingCompounds(""), "long-suf-|fering", "long-suffering"},
		{"or is German", dividing(german), "Debian-Instal-|lation", "Debian-Installation"},
		{"two words still keep the hyphen", dividingCompounds("year round"), "all-year-|round", "all-year-round"},
		{"a word and a suffix do not", dividingCompounds("harm"), "near-harm-|less", "near-harmless"},
		{"a prefix and a word do not", dividingCompounds("stand"), "half-under-|stand", "half-understand"},
	})
}

func TestHyphensInCodeAndAddresses(t *testing.T) {
	runBreakTests(t, []breakTest{
		{"code keeps its hyphen", document{}, "apt-`|get", "apt-get"},
		{"unless the document divides words", dividing(""), "getoptli-`|brary", "getoptlibrary"},
		{"a known first part keeps it", dividing("dpkg"), "dpkg-`|deb", "dpkg-deb"},
		{"a known last part keeps it", dividing("cache"), "apt-`|cache", "apt-cache"},
		{"a path keeps it", document{}, "/usr/share/base-|files here", "/usr/share/base-files here"},
		{"a file's name keeps it", document{}, "the release-|notes.txt file", "the release-notes.txt file"},
		{"an identifier keeps it", document{}, "the iso-|latin_one table", "the iso-latin_one table"},
		{"a platform keeps it", document{}, "linux-|amd64", "linux-amd64"},
		{"a note mark after a long ending makes no platform", document{}, "unfortu-|nately12 so", "unfortunately12 so"},
		{"a short ending makes none", document{}, "walk-|ing home", "walking home"},
		{"a Latin word after ideographs keeps it", document{}, "設定はapt-|get", "設定はapt-get"},
		{"a Latin word before ideographs keeps it", document{}, "apt-|getで行う", "apt-getで行う"},
		{"unless the document divides such words", dividing(""), "設定はconfig-|urationで", "設定はconfigurationで"},
	})
}

func TestTheTypesettersHabits(t *testing.T) {
	const compounds = "salt-|marsh tide-|mill"
	runBreakTests(t, []breakTest{
		{"one who breaks only known compounds divides no word", document{words: "salt-marsh tide-mill", breaks: compounds}, "sea-|wall", "sea-wall"},
		{"nor one who breaks only between words", document{words: "salt marsh tide mill", breaks: compounds}, "sea-|wall", "sea-wall"},
		{"a word on the left alone shows no such habit", document{words: "salt tide", breaks: compounds}, "unfortu-|nately", "unfortunately"},
		{"nor a word on the right alone", document{words: "marsh mill", breaks: compounds}, "unfortu-|nately", "unfortunately"},
		{"nor a single compound", document{words: "salt-marsh", breaks: compounds}, "unfortu-|nately", "unfortunately"},
		{"nor compounds beside divided words", document{words: "salt-marsh tide-mill harbour", breaks: compounds + " har-|bour"}, "unfortu-|nately", "unfortunately"},
		{"one who uses soft hyphens means the hard ones", document{breaks: "di¬|vided wo¬|rds"}, "un pare-|feu", "un pare-feu"},
		{"very rare hyphens belong to their words", document{lineEnds: 100}, "un pare-|feu", "un pare-feu"},
		{"unless one is known to divide a word", document{words: "harbour", breaks: "har-|bour", lineEnds: 500}, "unfortu-|nately", "unfortunately"},
		{"a rare hyphen after a word belongs to it", document{words: "tide", lineEnds: 40}, "tide-|mill", "tide-mill"},
		{"a rare hyphen before a word belongs to it", document{words: "mill", lineEnds: 40}, "tide-|mill", "tide-mill"},
		{"a rare hyphen between syllables does not", document{lineEnds: 40}, "unfortu-|nately", "unfortunately"},
		{"nor one after a short word", document{words: "for", lineEnds: 40}, "for-|tune", "fortune"},
	})
}
