package query

import (
	"slices"

	"github.com/tosagen/tosagen/internal/review/digest"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Description is one operator, with all its tuples or those that a target gets.
type Description struct {
	head
	Name        string            `json:"name"`
	Group       string            `json:"group"`
	Arguments   []argument        `json:"arguments"`
	Tuples      []tuple           `json:"tuples"`
	Conditions  []*tree.Assertion `json:"conditions"`
	Definitions []tree.Definition `json:"definitions"` // of the variables in the trees
	Outputs     []string          `json:"outputs"`     // the formulas of the outputs, for people
	Unchecked   []string          `json:"unchecked"`   // the rules that could not be taken in

	Restrictions []tree.Restriction `json:"restrictions,omitempty"` // of a backend
	Unsupported  []string           `json:"unsupported,omitempty"`  // why a backend leaves nothing of the operator

	backend *rules.Backend
	spec    *spec.Spec
	op      *spec.Operator
	target  *spec.Target
	summary digest.Summary
	program *rules.Program
}

type argument struct {
	Name        string        `json:"name"`
	Category    spec.Category `json:"category"`
	Kind        spec.Kind     `json:"kind"`
	ElementType string        `json:"elementType,omitempty"`
	Shape       string        `json:"shape,omitempty"`
	Rank        string        `json:"rank,omitempty"`
	Optional    bool          `json:"optional"`
	Description string        `json:"description"`
	Limits      []limit       `json:"limits,omitempty"`
	ConstantIn  []offers.JSON `json:"constantIn,omitempty"`
	LiftedBy    []offers.JSON `json:"liftedBy,omitempty"`
	Values      []enumValue   `json:"values,omitempty"`
	Requires    []offers.JSON `json:"requires,omitempty"`    // who has the argument at all, if not everyone
	Unavailable bool          `json:"unavailable,omitempty"` // the target is not among them

	source    *spec.Argument
	existsFor []spec.Offer
}

type limit struct {
	Value   string           `json:"value"`
	Maximum string           `json:"maximum"`
	Levels  map[string]int64 `json:"levels"`
	Device  *int64           `json:"device,omitempty"` // a device's own bound, if that is lower
	Check   *tree.Assertion  `json:"check,omitempty"`  // nil if the limit could not be resolved
}

type enumValue struct {
	Name        string        `json:"name"`
	Requires    []offers.JSON `json:"requires,omitempty"`
	Unsupported []string      `json:"unsupported,omitempty"` // why a device never takes it
}

// Describe gathers what there is to know of an operator. target may be nil.
func Describe(p *rules.Program, op *spec.Operator, target *spec.Target) *Description {
	d := &Description{
		head: newHead(p, target), Name: op.Name, Group: op.Group,
		Arguments: []argument{}, Tuples: []tuple{},
		spec: p.Spec, op: op, target: target, backend: p.Backend(), program: p,
	}
	lowered := p.Operator(op.Name)
	trees := tree.Of(lowered)
	for _, arg := range lowered.Arguments {
		d.Arguments = append(d.Arguments, d.argument(lowered, arg, trees))
	}
	d.addConditions(lowered, trees)
	if d.backend != nil {
		d.Restrictions, d.Unsupported = tree.RestrictionsOf(lowered), tree.WhyUnsupported(lowered, d.backend)
	}
	for _, signature := range op.Signatures() {
		if target != nil {
			isRefused := func(t *spec.Tuple) bool { return !target.Allows(t) || lowered.Refusals(t) != nil }
			signature.Tuples = slices.DeleteFunc(signature.Tuples, isRefused)
		}
		if len(signature.Tuples) > 0 {
			d.Tuples = append(d.Tuples, newTuple(op, signature, takenBy(target, signature.Offers())))
		}
	}
	return d
}

// addConditions leaves out those that do not hold for the target's version.
func (d *Description) addConditions(op *rules.Operator, trees *tree.Rules) {
	isOfOtherVersions := func(since, until spec.Version) bool {
		if d.target == nil {
			return false
		}
		hasEnded := !until.IsZero() && until.Compare(d.target.Version) < 0
		return hasEnded || since.Compare(d.target.Version) > 0
	}
	isLeftOut := func(s digest.Statement) bool { return isOfOtherVersions(s.Since, s.Until) }
	d.summary = digest.Summarize(d.program, op)
	d.summary.Conditions = slices.DeleteFunc(d.summary.Conditions, isLeftOut)
	d.summary.Outputs = slices.DeleteFunc(d.summary.Outputs, isLeftOut)
	d.Outputs = []string{}
	for _, statement := range d.summary.Outputs {
		d.Outputs = append(d.Outputs, statement.Lines...)
	}
	leftOut := map[string]bool{}
	for _, a := range op.Assertions {
		if a.Condition != nil && isOfOtherVersions(a.Condition.Since, a.Condition.Until) {
			leftOut[a.Condition.Name] = true
		}
	}
	d.Conditions = slices.DeleteFunc(trees.Conditions, func(a *tree.Assertion) bool { return leftOut[a.Name] })
	d.Definitions, d.Unchecked = trees.Definitions, trees.Unchecked
}

func (d *Description) argument(op *rules.Operator, arg *rules.Argument, trees *tree.Rules) argument {
	a := argument{
		Name: arg.Name, Category: arg.Category, Kind: arg.Kind, ElementType: arg.ElementType,
		Shape: arg.Shape, Optional: arg.Optional,
		Description: arg.Description, ConstantIn: offers.ToJSON(offers.From(arg.ConstantIn)),
		LiftedBy: offers.ToJSON(offers.From(arg.LiftedBy)),
	}
	a.source, a.existsFor = arg.Argument, digest.Availability(arg)
	a.Requires, a.Unavailable = offers.ToJSON(a.existsFor), lacks(d.target, a.existsFor)
	if arg.Ranks != nil {
		a.Rank = arg.Ranks.String()
	}
	for _, l := range arg.Limits {
		values := map[string]int64{}
		for _, level := range d.levels() {
			if maximum := level.Maximum(l.Maximum); maximum != nil {
				values[level.Name] = maximum.Value
			}
		}
		described := limit{Value: l.Value, Maximum: l.Maximum, Levels: values}
		if checks := tree.Find(trees.Limits, l.Pos); len(checks) > 0 {
			described.Check = checks[0]
		}
		if bound, ok := digest.DeviceBound(d.program, op, l); ok {
			described.Device = &bound
		}
		a.Limits = append(a.Limits, described)
	}
	if arg.Enum != nil {
		a.ElementType = arg.Enum.Name
		for _, value := range arg.Enum.Values {
			requires := offers.ToJSON(offers.From(arg.Enum.Requires(value)))
			a.Values = append(a.Values, enumValue{value.Name, requires, digest.WhyRefused(op, arg, value)})
		}
	}
	return a
}

func (d *Description) levels() []*spec.Level {
	if d.backend != nil {
		return []*spec.Level{d.backend.Level}
	}
	return slices.DeleteFunc(slices.Clone(d.spec.Levels), func(level *spec.Level) bool {
		return d.target != nil && d.target.Level != level.Name
	})
}
