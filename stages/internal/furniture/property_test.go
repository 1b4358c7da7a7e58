package furniture_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	st "github.com/pdflow/pdflow/stages/internal/stagetest"
)

// A run is a generated file, with how often each of its lines must come out.
type run struct {
	*rand.Rand
	pages []string
	once  []string       // lines that repeat, and must come out once
	own   map[string]int // lines that differ from page to page, and must come out each time
}

func pick[T any](r *run, choices ...T) T { return choices[r.IntN(len(choices))] }

// name returns a word that no other call gives.
func (r *run) name() string {
	word := []byte("Z")
	for range 7 {
		word = append(word, byte('a'+r.IntN(26)))
	}
	return string(word)
}

func (r *run) put(font string, size, x, y float64, text string) string {
	r.own[text]++
	return st.Put(font, size, x, y, text)
}

// prose returns a paragraph of so many rows, with words of its own.
func (r *run) prose(y float64, rows int) string {
	text := make([]string, rows)
	for i := range text {
		name := r.name()
		r.own[name]++
		text[i] = "and the clerk wrote " + name + " into the ledger of the harbour office before"
	}
	text[rows-1] += " noon."
	return st.Rows(st.Roman, 72, y, text...)
}

// fixed returns lines that are the same on every page.
func (r *run) fixed(size, y float64, lines ...string) (content string) {
	for i, line := range lines {
		r.once = append(r.once, line)
		content += st.Put(st.Roman, size, 72, y+1.2*size*float64(i), line)
	}
	return content
}

func (r *run) invoices(count int) {
	head := r.fixed(pick(r, 8.0, 10), 40, []string{"Quay Supplies Ltd", "4 Dock Road", "Hull HU1 2AB", "Tel 01482 5550", "VAT GB 9912"}[:1+r.IntN(5)]...)
	foot := r.fixed(pick(r, 8.0, 10), 750, "Pay to IBAN DE89 3704 0044 0532 0130 00")
	first, form := pick(r, 1, 17, 480, 1041, 20250), pick(r, "Invoice No. %d", "Invoice #%d", "Order %d", "INV-%d")
	size, x, y, totalY := pick(r, 9.0, 10, 16), pick(r, 72.0, 420), pick(r, 115.0, 130), pick(r, 420.0, 700)
	for i := range count {
		page := head + r.put(st.Roman, size, x, y, fmt.Sprintf(form, first+i)) + r.put(st.Roman, 10, 72, 200, "Bill to: "+r.name())
		// Totals may agree by chance.
		total := fmt.Sprintf("Total due: EUR %d.00", 100+pick(r, i, i-i%2))
		r.pages = append(r.pages, page+r.prose(240, 3+r.IntN(9))+r.put(st.Roman, 10, 72, totalY, total)+foot)
	}
}

func (r *run) forms(count int) {
	head := r.fixed(pick(r, 9.0, 14), 50, "Application for a berth") + r.fixed(10, 400, "The applicant declares that all of these answers are true.")
	form := pick(r, "Question %d", "Question %d: where do you moor?", "Applicant %d")
	for i := range count {
		page := head + r.put(st.Roman, 10, 72, 110, fmt.Sprintf(form, i+1)) + r.put(st.Roman, 10, 72, 250, "Name:") + r.put(st.Roman, 10, 72, 280, r.name())
		r.pages = append(r.pages, page+r.put(st.Roman, 10, 72, 740, "Signed by "+r.name()))
	}
}

func (r *run) letters(count int) {
	head := r.fixed(pick(r, 9.0, 10, 18), 45, "Harbour Office") + r.fixed(8, 72, "Quay Street 12", "Open from 9 to 5")
	stamp := "q .7 .7 -.7 .7 400 0 cm " + r.fixed(60, 600, "CANCELLED") + "Q\n"
	for range count {
		page := head + stamp + r.put(st.Roman, 10, 72, 130, "Dear "+r.name()+",") + r.prose(160, 4+r.IntN(20))
		r.pages = append(r.pages, page+r.put(st.Roman, 10, 72, pick(r, 500.0, 720), "Reference "+r.name()))
	}
}

func (r *run) slides(count int) {
	foot, size, title := r.fixed(8, 760, "Harbour Days 2031"), pick(r, 10.5, 11, 20), ""
	for i := range count {
		if i%2 == 0 || r.IntN(2) == 0 { // two slides may share a title
			title = r.name() + " in brief"
		}
		page := []string{r.put(st.Bold, size, 72, 60, title), foot, st.Put(st.Roman, 8, 500, 760, fmt.Sprint(i+1))}
		for j := range 2 + r.IntN(4) {
			page = append(page, r.put(st.Roman, 10, 72, 220+30*float64(j), "• "+r.name()))
		}
		r.pages = append(r.pages, strings.Join(page, ""))
	}
}

// occurrences counts a line in text, but not where more digits follow it.
func occurrences(text, line string) (n int) {
	for _, rest := range strings.Split(text, line)[1:] {
		if rest == "" || rest[0] < '0' || rest[0] > '9' {
			n++
		}
	}
	return n
}

func TestOwnTextStaysAndRepeatsAreWrittenOnce(t *testing.T) {
	kinds := map[string]func(*run, int){"invoices": (*run).invoices, "forms": (*run).forms, "letters": (*run).letters, "slides": (*run).slides}
	for name, generate := range kinds {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(40) {
				r := &run{Rand: rand.New(rand.NewPCG(seed, 2)), own: map[string]int{}}
				count := pick(r, 1, 2, 3, 4, 7, 30)
				generate(r, count)
				text := strings.Join(written(t, r.pages...), "\n")
				for line, times := range r.own {
					require.Equal(t, times, occurrences(text, line), "seed %d, %d pages: %q", seed, count, line)
				}
				times := []int{1}
				if count == 2 { // two sheets of a form are both written whole
					times = append(times, 2)
				}
				for _, line := range r.once {
					require.Contains(t, times, occurrences(text, line), "seed %d, %d pages: %q", seed, count, line)
				}
			}
		})
	}
}
