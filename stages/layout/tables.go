package layout

// tables holds the page's tables, which items refer to by number.
type tables struct{}

func (t *tables) reset() {}

// takeRuledTables replaces the lines of each table that tags or rules mark out by one item. The items
// are all of one direction, and are and stay in the order of their baselines.
func (w *Worker) takeRuledTables(items []item) []item { return items }

// takeAlignedTables does the same, within one column, for tables that only alignment marks out.
func (w *Worker) takeAlignedTables(items []item) []item { return items }

// writeTable writes the table of a row's item to the draft.
func (w *Worker) writeTable(*item) {}
