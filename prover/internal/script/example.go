package script

import (
	"fmt"

	"example.com/forgetful/prover/kernel"
)

// example gives values to declared symbols. Hypotheses that contradict each other would prove anything, and
// hypotheses that all hold at these values do not.
type example struct {
	values map[kernel.Symbol]kernel.Symbol
	place  Place
}

// choose reads "name(parameters) = term". It replaces an earlier choice, such as one from an imported file.
func (r *reader) choose() {
	if r.example.values == nil {
		r.example.values = map[kernel.Symbol]kernel.Symbol{}
	}
	r.example.place = r.place()
	name := r.name()
	declared := r.names[name]
	if declared == nil || r.script.symbols[declared.Symbol] == nil || declared.Role != Declared {
		r.fail("%s is not a declared constant or function", name)
	}
	parameters := r.parameters()
	if len(parameters) != declared.Arity() {
		r.fail("the number of arguments to %s must be %d, and is %d", name, declared.Arity(), len(parameters))
	}
	r.expect("=")
	body := r.term()
	if r.reachOf(body) != constants {
		r.fail("an example may speak only of constants and functions, and not of the state")
	}
	body = r.interpret(body)
	if len(parameters) == 0 && declared.Of().Sort() == kernel.Integer && body.Sort() != kernel.Integer {
		r.fail("%s must be an integer", name)
	}
	value, err := kernel.Define(name, parameters, body, false)
	if err != nil {
		r.fail("%w", err)
	}
	r.example.values[declared.Symbol] = value
}

// interpret puts the example's values into a term, through every definition. A symbol with no value stays, and
// the hypotheses must then hold whatever it is.
func (r *reader) interpret(t kernel.Term) kernel.Term {
	symbol, args := t.Parts()
	if symbol == (kernel.Symbol{}) {
		return t
	}
	if body, defined := t.Unfolded(); defined && r.script.symbols[symbol] != nil {
		return r.interpret(r.counted(body))
	}
	for i, arg := range args {
		args[i] = r.interpret(arg)
	}
	if value, chosen := r.example.values[symbol]; chosen {
		symbol = value
	}
	return symbol.Of(args...)
}

func (r *reader) meetHypotheses() {
	r.automatic = nil
	for _, f := range r.script.Facts {
		if f.Kind != Hypothesis {
			continue
		}
		failure := fmt.Sprintf("the example at %s is not shown to meet the hypothesis %s; a later example can add values or change them",
			r.example.place, f.Name)
		if r.example.values == nil {
			failure = "no example shows that the hypothesis " + f.Name + " can hold, so the proof may be vacuous"
		}
		a := r.argument(f.Statement.Map(func(t kernel.Term) kernel.Term { return r.counted(r.interpret(t)) }))
		_, wanted := kernel.Suppositions(a.Goal)
		for _, claim := range wanted {
			r.countLine()
			a.Lines = append(a.Lines, Line{Claim: claim, Place: f.Place, Failure: failure})
		}
		f.Argument = a
	}
}
