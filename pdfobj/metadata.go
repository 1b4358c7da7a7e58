package pdfobj

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"strings"
	"time"
)

// Metadata describes a document. Its text comes from the file, and may have control characters.
type Metadata struct {
	Title      string `json:"title,omitempty"`
	Author     string `json:"author,omitempty"`
	Subject    string `json:"subject,omitempty"`
	Keywords   string `json:"keywords,omitempty"`
	Creator    string `json:"creator,omitempty"`  // the program that made the original
	Producer   string `json:"producer,omitempty"` // the program that made the PDF
	Created    string `json:"created,omitempty"`  // ISO 8601, as precise as the file is; empty if unreadable
	Modified   string `json:"modified,omitempty"` // likewise
	Language   string `json:"language,omitempty"`
	Version    string `json:"version,omitempty"`    // such as "1.7"
	Encryption string `json:"encryption,omitempty"` // such as "AES 256-bit, revision 6"; empty if there is none
	Tagged     bool   `json:"tagged"`               // it has a structure tree
}

// Metadata merges the information dictionary and the XMP packet. Where they differ XMP wins,
// unless the dictionary was modified later (ISO 32000-2 §14.3.4).
func (d *Document) Metadata() Metadata {
	dict := d.trailer.Get("Info")
	text := func(key string) string { return strings.TrimSpace(dict.Get(key).Text()) }
	info := Metadata{
		Title: text("Title"), Author: text("Author"), Subject: text("Subject"), Keywords: text("Keywords"),
		Creator: text("Creator"), Producer: text("Producer"),
		Created: isoDate(text("CreationDate")), Modified: isoDate(text("ModDate")),
	}
	packet, _ := d.catalog.Get("Metadata").AppendDecoded(nil) // whatever decodes is of use
	a, b := readXMP(packet), info
	if parseISO(b.Modified).After(parseISO(a.Modified)) {
		a, b = b, a
	}
	m := Metadata{
		Title: cmp.Or(a.Title, b.Title), Author: cmp.Or(a.Author, b.Author),
		Subject: cmp.Or(a.Subject, b.Subject), Keywords: cmp.Or(a.Keywords, b.Keywords),
		Creator: cmp.Or(a.Creator, b.Creator), Producer: cmp.Or(a.Producer, b.Producer),
		Created: cmp.Or(a.Created, b.Created), Modified: cmp.Or(a.Modified, b.Modified),
		Language: cmp.Or(d.catalog.Get("Lang").Text(), a.Language, b.Language),
		Version:  max(version(bytes.TrimPrefix(d.data, []byte(headerPrefix))), version(d.catalog.Get("Version").nameBytes())),
		Tagged:   !d.catalog.Get("StructTreeRoot").Get("K").IsNull(),
	}
	if d.crypt != nil {
		m.Encryption = d.crypt.String()
	}
	return m
}

// version returns the "1.7" that b begins with, or "".
func version(b []byte) string {
	if isDigit(byteAt(b, 0)) && byteAt(b, 1) == '.' && isDigit(byteAt(b, 2)) {
		return string(b[:3])
	}
	return ""
}

const (
	rdfNamespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	dcNamespace  = "http://purl.org/dc/elements/1.1/"
	pdfNamespace = "http://ns.adobe.com/pdf/1.3/"
	xmpNamespace = "http://ns.adobe.com/xap/1.0/"
)

// An xmpProperty has either text or a list of items.
type xmpProperty struct {
	XMLName xml.Name
	Text    string `xml:",chardata"`
	List    struct {
		XMLName xml.Name
		Items   []struct {
			Language string `xml:"lang,attr"`
			Text     string `xml:",chardata"`
		} `xml:"li"`
	} `xml:",any"`
}

// value joins a list, or picks the default among translations.
func (p xmpProperty) value() string {
	var texts []string
	for _, item := range p.List.Items {
		text := strings.TrimSpace(item.Text)
		if item.Language == "x-default" && p.List.XMLName.Local == "Alt" {
			return text
		}
		if text != "" && (texts == nil || p.List.XMLName.Local != "Alt") {
			texts = append(texts, text)
		}
	}
	return cmp.Or(strings.Join(texts, "; "), strings.TrimSpace(p.Text))
}

// readXMP reads a packet as far as it is well-formed. A property is an attribute or a child of an
// outermost rdf:Description; inner ones describe other things, such as placed images.
func readXMP(packet []byte) Metadata {
	values := make(map[xml.Name]string)
	decoder := xml.NewDecoder(bytes.NewReader(packet))
	decoder.Strict = false
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		start, ok := token.(xml.StartElement)
		if !ok || start.Name != (xml.Name{Space: rdfNamespace, Local: "Description"}) {
			continue
		}
		for _, attribute := range start.Attr {
			values[attribute.Name] = strings.TrimSpace(attribute.Value)
		}
		var description struct {
			Properties []xmpProperty `xml:",any"`
		}
		_ = decoder.DecodeElement(&description, &start) // the next Token repeats the error
		for _, property := range description.Properties {
			values[property.XMLName] = property.value()
		}
	}
	get := func(space, local string) string { return values[xml.Name{Space: space, Local: local}] }
	return Metadata{
		Title: get(dcNamespace, "title"), Author: get(dcNamespace, "creator"), Subject: get(dcNamespace, "description"),
		Keywords: cmp.Or(get(pdfNamespace, "Keywords"), get(dcNamespace, "subject")),
		Creator:  get(xmpNamespace, "CreatorTool"), Producer: get(pdfNamespace, "Producer"),
		Created: isoDate(get(xmpNamespace, "CreateDate")), Modified: isoDate(get(xmpNamespace, "ModifyDate")),
		Language: get(dcNamespace, "language"),
	}
}

// isoDate converts a date such as D:20240131120000+09'00' (ISO 32000-2 §7.9.4). One that is in
// ISO 8601 already stays as it is, and anything else gives "".
func isoDate(s string) string {
	s = strings.TrimPrefix(s, "D:")
	if !parseISO(s).IsZero() {
		return s
	}
	zone := strings.TrimLeft(s, "0123456789")
	digits := s[:len(s)-len(zone)]
	if len(digits) < 4 || len(digits) > 14 || len(digits)%2 != 0 {
		return ""
	}
	punctuated := []byte(digits[:4])
	for i := 4; i < len(digits); i += 2 {
		punctuated = append(punctuated, "--T::"[i/2-2], digits[i], digits[i+1])
	}
	iso := string(punctuated)
	if len(digits) == len("2024013112") {
		iso += ":00"
	}
	zone = strings.ReplaceAll(zone, "'", "") + "00"
	if zone[0] == 'Z' {
		zone = "Z"
	} else if len(zone) >= len("+0900") {
		zone = zone[:3] + ":" + zone[3:5]
	}
	for _, candidate := range []string{iso + zone, iso} {
		if !parseISO(candidate).IsZero() {
			return candidate
		}
	}
	return ""
}

// parseISO returns the zero time for what is no ISO 8601 date.
func parseISO(s string) time.Time {
	if s == "" {
		return time.Time{}
	}
	for _, layout := range [...]string{
		time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly, "2006-01", "2006",
	} {
		if t, err := time.Parse(layout, s); err == nil {
			return t
		}
	}
	return time.Time{}
}
