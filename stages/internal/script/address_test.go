package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pdflow/pdflow/stages/internal/script"
)

func TestAddressParts(t *testing.T) {
	for want, lines := range map[script.AddressParts][]string{
		script.Postcode:     {"Salem, OR 97301-1234", "D-20457 Hamburg", "8001 Zürich", "Melbourne VIC 3000", "Wendle EW3 8QT", "00-950 Warszawa", "〒100-0001"},
		script.Street:       {"4 Quay Road", "Hafenstraße 4", "9 rue du Port", "P.O. Box 12", "93B Sai Yu Chung", "港町1丁目"},
		script.Organisation: {"Marsh Ferries Ltd.", "University of the Isles", "Veer B.V.", "株式会社港"},
		script.Telephone:    {"+44 20 7946 0000", "Tel. 555 0100", "☎ (555) 010-0100"},
		script.Online:       {"ann@example.org", "www.example.org", "https://example.org"},
		0:                   {"2031 Annual Report", "Invoice 12345", "Quay Road", "the company", "409141 Boats sink when holed", "1 234 567 890"},
	} {
		for _, line := range lines {
			assert.Equal(t, want, script.AddressPartsOf([]byte(line)), line)
		}
	}
}

func TestCutLabel(t *testing.T) {
	for text, want := range map[string]string{
		"Due date: 4 May": "Due date|4 May", "Total :": "Total|", "件名：見積": "件名|見積", "Customer:2": "Customer|2", "email: a@b.org": "email|a@b.org",
		"At 12:30": "", "https://example.org": "", "std::vector": "", "as follows: this": "", "It was said by all of them: no": "", "A: yes": "",
	} {
		got := ""
		if label, value, found := script.CutLabel([]byte(text)); found {
			got = string(label) + "|" + string(value)
		}
		assert.Equal(t, want, got, text)
	}
}
