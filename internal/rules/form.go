package rules

// Predicates that only [Argument.FormChecks] use. They are never unknown, and no stored format has them.
const (
	KindHasForm  Kind = "hasForm"  // (value): its form is in the FormSet Number
	KindIsOfEnum Kind = "isOfEnum" // (value): it is a FormEnum of the enum Name
)

// FormSet is a set of forms, with bit n for the form that has the number n.
type FormSet uint16

// FormsWhere returns the forms that pass a test.
func FormsWhere(passes func(Form) bool) FormSet {
	var set FormSet
	for form := range FormGraph + 1 {
		if passes(form) {
			set |= 1 << form
		}
	}
	return set
}

// Has reports whether a form is in the set.
func (s FormSet) Has(form Form) bool { return s&(1<<form) != 0 }
