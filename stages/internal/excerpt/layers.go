package excerpt

import (
	"fmt"
	"strings"

	"github.com/pdflow/pdflow/pdfobj"
)

// layerStates holds a document's default configuration of optional content (ISO 32000-2 §8.11.4), so
// that a copy can have it for only the layers that it uses.
type layerStates struct {
	listed, on, off   layerSet
	baseState, intent pdfobj.Value
	usages            []layerUsage
}

// A layerUsage says which layers follow their own /Usage, such as being shown only in print.
type layerUsage struct {
	event, category pdfobj.Value
	layers          layerSet
}

type layerSet map[pdfobj.ID]bool

func newLayerSet(array pdfobj.Value) layerSet {
	set := layerSet{}
	for layer := range array.Items() {
		set[layer.ID()] = true
	}
	return set
}

func readLayerStates(properties pdfobj.Value) *layerStates {
	config := properties.Get("D")
	s := &layerStates{
		listed: newLayerSet(properties.Get("OCGs")), on: newLayerSet(config.Get("ON")), off: newLayerSet(config.Get("OFF")),
		baseState: config.Get("BaseState"), intent: config.Get("Intent"),
	}
	for usage := range config.Get("AS").Items() {
		s.usages = append(s.usages, layerUsage{usage.Get("Event"), usage.Get("Category"), newLayerSet(usage.Get("OCGs"))})
	}
	return s
}

// layerProperties returns the catalog's entry for the layers that have been copied, if any.
func (c *copier) layerProperties() string {
	if len(c.layers) == 0 {
		return ""
	}
	copied := func(set layerSet) string {
		var list strings.Builder
		for _, id := range c.layers {
			if set[id] {
				fmt.Fprintf(&list, "%d 0 R ", c.numbers[id])
			}
		}
		return list.String()
	}
	s := c.layerStates()
	var usages strings.Builder
	for _, u := range s.usages {
		if list := copied(u.layers); list != "" {
			fmt.Fprintf(&usages, "<< %s%s/OCGs [%s] >> ", c.entry("Event", u.event), c.entry("Category", u.category), list)
		}
	}
	return fmt.Sprintf("/OCProperties << /OCGs [%s] /D << /Order [%[1]s] /ON [%s] /OFF [%s] /AS [%s] %s%s>> >> ",
		copied(s.listed), copied(s.on), copied(s.off), &usages, c.entry("BaseState", s.baseState), c.entry("Intent", s.intent))
}
