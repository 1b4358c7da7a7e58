package script

import (
	"bytes"
	"strings"
	"unicode"
)

const mostStockWords = 4

// formOfStockWords knows the words with which most documents of a kind name their parts.
func formOfStockWords(text string, words uint8) Form {
	if words > mostStockWords || len(text) > len("Список литературы:") {
		return 0
	}
	var buffer [40]byte
	switch string(appendLetters(buffer[:0], text)) {
	case "abstract", "аннотация", "要旨", "あらまし", "摘要", "초록":
		return Conventional | Abstract
	case "summary", "executivesummary", "introduction", "background", "methods", "materialsandmethods", "results", "discussion",
		"resultsanddiscussion", "conclusion", "conclusions", "acknowledgment", "acknowledgments", "acknowledgement", "acknowledgements",
		"references", "bibliography", "literaturecited", "contents", "tableofcontents", "preface", "foreword",
		"zusammenfassung", "einleitung", "literatur", "résumé", "références", "resumen", "introducción", "referencias", "resumo",
		"введение", "заключение", "литература", "списоклитературы",
		"概要", "要約", "目次", "まとめ", "目录", "前言", "结论", "결론",
		"はじめに", "おわりに", "謝辞", "参考文献", "引言", "요약", "서론", "참고문헌":
		return Conventional
	case "article", "researcharticle", "originalarticle", "reviewarticle", "originalresearch", "originalpaper", "researchpaper",
		"casereport", "openaccess":
		return Rubric
	case "or", "and", "oder", "und", "ou", "et", "vs", "versus":
		return Fragment
	}
	return 0
}

// namesForm reports whether a text is the name of a business form, with at most its number.
func namesForm(text string) bool {
	if digit := strings.IndexFunc(text, unicode.IsDigit); digit >= 0 {
		text = text[:strings.LastIndexByte(text[:digit], ' ')+1]
		for _, sign := range [...]string{"No. ", "Nr. ", "n° ", "N° "} {
			text = strings.TrimSuffix(text, sign)
		}
	}
	var buffer [32]byte
	switch string(appendLetters(buffer[:0], text)) {
	case "invoice", "taxinvoice", "receipt", "paymentreceipt", "quotation", "purchaseorder", "creditnote", "deliverynote", "memorandum",
		"rechnung", "gutschrift", "angebot", "lieferschein", "facture", "devis", "factura", "fattura", "fatura", "factuur", "faktura",
		"請求書", "見積書", "納品書", "注文書", "領収書":
		return !Announces([]byte(text))
	}
	return false
}

// NamesAbstract reports whether a text is only the word "Abstract".
func NamesAbstract(text []byte) bool { return bytes.EqualFold(text, []byte("abstract")) }

// OpensAbstract reports whether a paragraph starts with the word "Abstract" as a heading that is run in.
func OpensAbstract(text []byte) bool {
	const word = "abstract"
	if len(text) <= len(word) || !NamesAbstract(text[:len(word)]) {
		return false
	}
	next := First(bytes.TrimLeft(text[len(word):], " "))
	return strings.ContainsRune(".:—–-", next) || text[len(word)] == ' ' && unicode.IsUpper(next)
}
