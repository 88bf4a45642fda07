package coq

import (
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/kernel"
)

// Coq's levels. A lower one binds more tightly.
const (
	argumentLevel    = 9
	applicationLevel = 10
	powerLevel       = 30
	signLevel        = 35
	productLevel     = 40
	sumLevel         = 50
)

var builtin = kernel.Builtins()

type infix struct {
	mark  string
	level int
}

var infixes = map[kernel.Symbol]infix{
	builtin.Plus: {"+", sumLevel}, script.Minus: {"-", sumLevel},
	builtin.Times: {"*", productLevel}, script.Over: {"/", productLevel},
}

var functions = map[kernel.Symbol]string{builtin.Floor: "floor", builtin.Max: "Rmax", builtin.Min: "Rmin"}

// term keeps the shape of t, so that Coq's substitution and the kernel's give the same text.
func (n *names) term(t kernel.Term, within int) string {
	text, level := n.bare(t)
	if level > within {
		return "(" + text + ")"
	}
	return text
}

func (n *names) argument(t kernel.Term) string { return n.term(t, argumentLevel) }

func (n *names) bare(t kernel.Term) (text string, level int) {
	symbol, args := t.Parts()
	if isNumber(t) {
		return number(t)
	}
	if op, ok := infixes[symbol]; ok {
		return n.term(args[0], op.level) + " " + op.mark + " " + n.term(args[1], op.level-1), op.level
	}
	if exponent, ok := script.Exponent(symbol); ok {
		return fmt.Sprint(n.term(args[0], powerLevel-1), " ^ ", exponent), powerLevel
	}
	switch {
	case symbol == builtin.Negate && isNumber(args[0]): // "- 3" would be read as one number
		return "Ropp " + n.argument(args[0]), applicationLevel
	case symbol == builtin.Negate:
		return "- " + n.term(args[0], signLevel-1), signLevel
	case symbol == builtin.Inverse:
		return "/ " + n.term(args[0], signLevel-1), signLevel
	}
	text, ok := functions[symbol]
	if !ok {
		text = n.symbol(symbol)
	}
	for _, arg := range args {
		text, level = text+" "+n.argument(arg), applicationLevel
	}
	return text, level
}

func isNumber(t kernel.Term) bool {
	symbol, _ := t.Parts()
	return symbol == kernel.Symbol{}
}

func number(t kernel.Term) (text string, level int) {
	switch q, _ := t.Value(); {
	case !q.IsInt():
		return q.Num().String() + " / " + q.Denom().String(), productLevel
	case q.Sign() < 0:
		return q.RatString(), signLevel
	default:
		return q.RatString(), 0
	}
}

var marks = map[kernel.Form]string{
	kernel.AtMost: " <= ", kernel.Below: " < ", kernel.Equal: " = ",
	kernel.Conjunction: ` /\ `, kernel.Disjunction: ` \/ `, kernel.Implication: " -> ",
}

// formula nests a list of parts to the right, and writes a list of one as that one.
func (n *names) formula(f kernel.Formula) string {
	parts := f.Parts()
	switch {
	case isComparison(f):
		left, right := f.Sides()
		return n.term(left, sumLevel) + marks[f.Form()] + n.term(right, sumLevel)
	case len(parts) == 0 && f.Form() == kernel.Conjunction:
		return "True"
	case len(parts) == 0:
		return "False"
	case len(parts) == 1:
		return n.formula(parts[0])
	}
	return strings.Join(each(parts, func(part kernel.Formula) string {
		if isComparison(part) || f.Form() == kernel.Implication && len(part.Parts()) > 1 && part.Form() != kernel.Implication {
			return n.formula(part)
		}
		return "(" + n.formula(part) + ")"
	}), marks[f.Form()])
}

func isComparison(f kernel.Formula) bool { return f.Form() >= kernel.AtMost }

func each[T any](list []T, text func(T) string) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = text(item)
	}
	return texts
}

// nest joins texts two at a time from the right, as the connectives are joined.
func nest(texts []string, format, none string) string {
	if len(texts) == 0 {
		return none
	}
	nested := texts[len(texts)-1]
	for _, text := range slices.Backward(texts[:len(texts)-1]) {
		nested = fmt.Sprintf(format, text, nested)
	}
	return nested
}

// quantified is a formula for all values of some variables.
func (n *names) quantified(variables []kernel.Symbol, f kernel.Formula) string {
	text := n.formula(f)
	for _, v := range slices.Backward(variables) {
		id := n.symbol(v)
		if v.Of().Sort() == kernel.Integer {
			text = "integer " + id + " -> " + text
		}
		text = "forall " + id + " : R, " + text
	}
	return text
}

// integer proves that a term of that sort is an integer.
func (n *names) integer(t kernel.Term) string {
	symbol, args := t.Parts()
	if len(args) > 0 { // a defined constant has a proof of its own
		if body, defined := t.Unfolded(); defined {
			return n.integer(body)
		}
	}
	switch symbol {
	case kernel.Symbol{}:
		return "(Rules.number " + n.argument(t) + ")"
	case builtin.Plus:
		return "(Rules.sum " + n.integer(args[0]) + " " + n.integer(args[1]) + ")"
	case builtin.Times:
		return "(Rules.product " + n.integer(args[0]) + " " + n.integer(args[1]) + ")"
	case builtin.Negate:
		return "(Rules.negative " + n.integer(args[0]) + ")"
	case builtin.Floor:
		return "(Rules.floored " + n.argument(args[0]) + ")"
	default:
		return n.integerName(symbol)
	}
}

// opposite proves that exactly one of f and its negation holds. Coq fills in the terms.
func opposite(f kernel.Formula) string {
	parts := each(f.Parts(), opposite)
	switch f.Form() {
	case kernel.AtMost:
		return "Rules.not_le"
	case kernel.Below:
		return "Rules.not_lt"
	case kernel.Equal:
		return "Rules.not_eq"
	case kernel.Conjunction:
		return nest(parts, "(Rules.not_and %s %s)", "Rules.not_true")
	case kernel.Disjunction:
		return nest(parts, "(Rules.not_or %s %s)", "Rules.not_false")
	default:
		return nest(parts, "(Rules.not_if %s %s)", "")
	}
}
