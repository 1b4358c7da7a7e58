package block

// A Field is a label and its value, as on a form or an invoice.
type Field struct {
	Label, Value string
	Name         string // of the form's widget, if the value is in one
}
