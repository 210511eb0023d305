package graph

// An Attribute is a named constant of an operation. Its Kind says which field holds it.
type Attribute struct {
	// Name is that of the operator's argument. A constant's data is "values". A variable's operations have "name", and
	// its declaration also "var_shape", "type" and, if there is one, "initial_value".
	Name string
	Kind AttributeKind
	// IsDefault says that the file leaves the attribute out, and that its value is the format's default.
	IsDefault bool

	Int      int64
	Float    float64
	Ints     []int64
	Text     string
	Element  Element // also beside Int and Float, where the file gives the number a type
	Constant *Constant
}

// An AttributeKind is the form of an attribute.
type AttributeKind uint8

// The forms of attributes.
const (
	OpaqueAttribute   AttributeKind = iota // data that the reader cannot see into, such as that of another dialect
	IntAttribute                           // Int
	BoolAttribute                          // Int, 0 or 1
	FloatAttribute                         // Float
	IntsAttribute                          // Ints; var_shape may hold Dynamic
	TextAttribute                          // Text: a string, a symbol with no @, or the name of an enum's value
	ElementAttribute                       // Element, as for acc_type
	ConstantAttribute                      // Constant
	OtherAttribute                         // a form that nothing in TOSA takes, such as a list of real numbers
)

// Attribute returns the attribute of that name, or nil.
func (o *Operation) Attribute(name string) *Attribute {
	for i := range o.Attributes {
		if o.Attributes[i].Name == name {
			return &o.Attributes[i]
		}
	}
	return nil
}

// A Constant is the data of a tensor or a shape.
type Constant struct {
	// Type is what the data says of itself, which need not be the type of the operation's result.
	Type Type
	// Ints or Floats hold the elements in row-major order, if the reader keeps them. Booleans are 0 and 1.
	Ints   []int64
	Floats []float64
	// Splat says that Ints or Floats has one number, which stands for every element.
	Splat bool
	// Elided says that the file leaves the data out.
	Elided bool
	// Stored is how much data the file holds, and Needed how much Type takes in that format, both in Unit. They differ
	// only if the data does not fit its shape: a reader leaves out padding that its format allows.
	Stored, Needed int64
	Unit           string // "byte" or "element"
	// Scales is how many scales the file holds for a block-scaled type, and NeededScales how many Type takes. They too
	// leave out padding.
	Scales, NeededScales int64
}
