package heading

import (
	"bytes"
	"slices"

	"github.com/pdflow/pdflow/stages/block"
	"github.com/pdflow/pdflow/stages/internal/lexicon"
	"github.com/pdflow/pdflow/stages/internal/region"
	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// What describes a document stands within so many regions of its title, unless they have a page to themselves.
	frontReach = 12
	// An author's affiliation is among so many regions after the name.
	affiliationReach = 5
)

// findAbstract returns the index of the region that opens an abstract, or -1.
func (p *page) findAbstract() int {
	for i := range p.Regions {
		r := &p.Regions[i]
		runIn := p.Number == 1 && r.Kind == block.Paragraph && script.OpensAbstract(p.Opening(r, len("Abstract. ")))
		if runIn || r.Look.Title.Is(script.Abstract) {
			return i
		}
	}
	return -1
}

// readFrontMatter reads a page's short texts for names, and for the name of a form.
func (p *page) readFrontMatter() {
	for i := range p.Regions {
		if r := &p.Regions[i]; hasShape(r) {
			titleOf(p.Page, r).ReadFrontMatter(p.Text(r))
		}
	}
}

// firstProse returns the index of the first prose after the title, or the number of regions.
func (p *page) firstProse() int {
	for i := p.title + 1; i < len(p.Regions); i++ {
		if r := &p.Regions[i]; r.Rows.Len() > 1 && p.contentOf(r) == prose && !p.looksLikeHeading(i) {
			return i
		}
	}
	return len(p.Regions)
}

func isTabular(r region.Region) bool { return r.Tabular || r.Kind == block.Table }

// isInFrontMatter reports whether the candidate is not the title, but comes before the first prose under that.
func (c *candidate) isInFrontMatter() bool {
	return c.index < c.page.frontMatter && c.index != c.page.title
}

// frontMatter knows that what stands around a title is mostly about the document, not part of it.
func frontMatter(c *candidate) verdict {
	switch {
	case c.isAuthors():
		return no("front matter: it names the authors")
	case c.isRubric():
		return no("front matter: it only says what kind of article this is")
	case !c.isInFrontMatter() || c.Is(script.Conventional):
		return noView
	case c.index > c.page.title && !c.isLarge() && c.Words > phraseWords && script.IsAffiliation(c.page.Opening(c.Region, proseOpening)):
		return no("front matter: it is an author's affiliation")
	case c.isLoneAuthor():
		return no("front matter: it is a name under the title, of words that the text's language has not")
	case c.standsOverByline():
		return yes("front matter: the authors' names stand under it")
	case c.index < c.page.abstract && !c.hasSiblings():
		return no("front matter: it stands before the abstract")
	case c.page.hasByline && c.index < c.page.title && !c.hasSiblings():
		return no("front matter: it stands over a paper's title, as the journal's name does")
	case c.isNumbered() || c.rivalsTitle():
		return noView
	case c.usage.placed <= 1 && c.isNearTitle():
		return nearTitle(c)
	}
	return noView
}

// isLoneAuthor reports whether the candidate is a few capitalised words under the title of English prose, of which the
// last is no English word.
func (c *candidate) isLoneAuthor() bool {
	p := c.page
	if !c.Is(script.Name) || c.isNumbered() || c.index < p.title || c.usage.placed >= leastUses || p.frontMatter == len(p.Regions) {
		return false
	}
	text := p.Opening(c.Region, c.Length)
	surname := text[bytes.LastIndexByte(text, ' ')+1:]
	if c.traits.Has(region.Capitals) || len(surname) <= len("Ltd") || !script.IsLetter(script.Last(surname)) || lexicon.IsEnglish(surname) {
		return false
	}
	return bytes.Contains(p.Opening(&p.Regions[p.frontMatter], mostBytes), []byte(" the "))
}

func (c *candidate) isRubric() bool { return c.page.Number == 1 && c.Is(script.Rubric) }

func (c *candidate) standsOverByline() bool {
	titled := c.isLarge() && c.Words > phraseWords && !c.Is(script.Names)
	return titled && c.index+1 < len(c.page.Regions) && c.page.isByline(c.index+1)
}

// rivalsTitle reports whether the candidate stands out so far that it may as well be the title, or a section.
func (c *candidate) rivalsTitle() bool {
	p := c.page
	if c.prominence > striking && c.usage.uses > 1 {
		return true
	}
	asLarge := c.prominence > striking && c.Words > phraseWords && !outranks(p.Regions[p.title].Size, c.size)
	return !p.hasByline && (c.isDisplay() || asLarge)
}

// isNearTitle reports whether only a few lines of text, if any, stand between the title and the candidate.
func (c *candidate) isNearTitle() bool {
	p := c.page
	if c.index < p.title || p.isCover {
		return true
	}
	return c.index-p.title <= frontReach && !slices.ContainsFunc(p.Regions[p.title:c.index], func(r region.Region) bool {
		return r.Kind == block.Table || r.Kind == block.ListItem
	})
}

// nearTitle decides for a text near the title whose style heads nothing else.
func nearTitle(c *candidate) verdict {
	strong := c.prominence >= striking && c.bold() && !c.page.isCover
	light := c.traits.Has(region.Centred) && !c.bold() && c.Words <= phraseWords
	switch {
	case c.leads < matter || c.prominence < striking && !c.leadsDirectly():
		return no("front matter: it stands near the title, and leads no text")
	case c.leads == matter && c.led.Kind == block.Paragraph && !strong:
		return no("front matter: it stands near the title, and leads no prose")
	case light && c.index > c.page.title:
		return no("front matter: it is a few light words under the title, such as a name")
	}
	return noView
}

// isAuthors reports whether the candidate names the document's authors. They may stand beside its first prose.
func (c *candidate) isAuthors() bool {
	p := c.page
	if c.isNumbered() && !c.mayOpenWithInitial() {
		return false
	}
	if c.index >= p.frontMatter {
		section := c.isLarge() || c.hasSiblings() || c.isNumbered()
		return p.Number == 1 && !section && p.namesAuthors(c.index)
	}
	if c.usage.placed >= leastUses && c.hasSiblings() && !p.hasByline {
		return c.Is(script.Names)
	}
	return p.namesAuthors(c.index)
}

// mayOpenWithInitial reports whether the candidate's number is a letter, and no section's text follows.
func (c *candidate) mayOpenWithInitial() bool {
	letter := c.Number.Counter == script.Letters || c.Number.Counter == script.RomanNumerals
	return letter && (c.leads != prose || !c.leadsDirectly())
}

// namesAuthors reports whether region i has several names, or one that an affiliation follows.
func (p *page) namesAuthors(i int) bool {
	t := titleOf(p.Page, &p.Regions[i])
	if !t.Is(script.Name) || t.Is(script.Names) {
		return t.Is(script.Names)
	}
	after := p.Regions[i+1 : min(i+1+affiliationReach, len(p.Regions))]
	for j := range after {
		r := &after[j]
		if p.contentOf(r) == prose {
			break
		}
		if script.IsAffiliation(p.Opening(r, proseOpening)) {
			return true
		}
	}
	return false
}
