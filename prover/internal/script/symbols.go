package script

import (
	"slices"

	"example.com/forgetful/prover/kernel"
)

// reach is how much of the trajectory a term depends on. Each includes those before it.
type reach uint8

const (
	constants reach = iota
	thisRound       // the state in round t
	anyRound
	phaseEnds
)

func (r *reader) reachOf(t kernel.Term) (most reach) {
	symbol, args := t.Parts()
	if s := r.script.symbols[symbol]; s != nil {
		most = s.reach
	}
	if most == thisRound {
		if round, _ := args[len(args)-1].Parts(); round != r.script.Round {
			most = anyRound
		}
	}
	for _, arg := range args {
		most = max(most, r.reachOf(arg))
	}
	return most
}

func (r *reader) reachOfFormula(f kernel.Formula) (most reach) {
	f.Map(func(t kernel.Term) kernel.Term {
		most = max(most, r.reachOf(t))
		return t
	})
	return most
}

func (r *reader) addSymbol(s *Symbol) {
	r.names[s.Name()], r.script.symbols[s.Symbol] = s, s
	r.script.Symbols = append(r.script.Symbols, s)
}

func (r *reader) declare(sort kernel.Sort) {
	place := r.place()
	s := &Symbol{Symbol: kernel.Declare(r.unused(r.name()), 0, sort)}
	if sort == kernel.Integer {
		whole := kernel.Builtins().Floor.Of(s.Of()).Equal(s.Of())
		s.Whole = &Fact{Name: s.Name(), Kind: Hypothesis, Place: place, Text: s.Name() + " is an integer", Statement: whole}
	}
	r.addSymbol(s)
}

func (r *reader) function() {
	name := r.unused(r.name())
	if r.peek().text != "(" {
		r.unexpected("its arguments, as in " + name + "(u)")
	}
	r.addSymbol(&Symbol{Symbol: kernel.Declare(name, len(r.parameters()), kernel.Real)})
}

func (r *reader) state() {
	if r.hasRecursion() {
		r.fail("the state must be declared before the recursion")
	}
	r.addSymbol(&Symbol{Symbol: kernel.Declare(r.unused(r.name()), 1, kernel.Real), Role: State, timed: true, reach: thisRound})
}

// define reads "name(parameters) = term", or for an abbreviation also "name(parameters): formula".
func (r *reader) define(role Role) {
	name := r.unused(r.name())
	parameters := r.parameters()
	if role == Abbreviation && r.accept(":") {
		f := r.formula()
		r.conditions[name] = condition{f, r.withRound(parameters, f.Variables()), r.comparisons}
		return
	}
	r.expect("=")
	body := r.term()
	parameters = r.withRound(parameters, body.Variables())
	symbol, err := kernel.Define(name, parameters, body, role == Definition)
	if err != nil {
		r.fail("%w", err)
	}
	timed := slices.Contains(parameters, r.script.Round)
	r.addSymbol(&Symbol{Symbol: symbol, Role: role, Parameters: parameters, Body: body, timed: timed, reach: r.reachOf(body)})
}

// The two facts that a recursion gives.
const startName, stepName = "start", "step"

// recursion gives each state one first value, and one next value that depends on this round alone. Some sequences
// satisfy any such equations, so they cannot be what makes a proof vacuous.
func (r *reader) recursion() {
	if r.hasRecursion() {
		r.fail("there is a recursion already")
	}
	place, first := r.place(), r.next
	t, one := r.script.Round.Of(), kernel.Int(1)
	var starts, steps []kernel.Formula
	missing := slices.DeleteFunc(slices.Clone(r.script.Symbols), func(s *Symbol) bool { return s.Role != State })
	for len(starts) == 0 || r.atName() {
		name := r.name()
		i := slices.IndexFunc(missing, func(s *Symbol) bool { return s.Name() == name })
		if i < 0 {
			r.fail("%s is not a state, or has its equations already", name)
		}
		r.expect("starts")
		start := r.term()
		if r.reachOf(start) != constants || len(start.Variables()) > 0 {
			r.fail("the first value of %s may depend only on constants", name)
		}
		r.expect("becomes")
		next := r.term()
		if r.reachOf(next) > thisRound {
			r.fail("the next value of %s may depend only on round t", name)
		}
		starts = append(starts, missing[i].Of(one).Equal(start))
		steps = append(steps, missing[i].Of(t.Plus(one)).Equal(next))
		missing = slices.Delete(missing, i, i+1)
	}
	if len(missing) > 0 {
		r.fail("the recursion leaves out %s", missing[0].Name())
	}
	text := r.since(first)
	r.addFact(&Fact{Name: r.unused(startName), Kind: Recursion, Place: place, Text: text, Statement: kernel.And(starts...)})
	r.automatic = append(r.automatic, r.addFact(&Fact{
		Name: r.unused(stepName), Kind: Recursion, Place: place, Text: text,
		Statement: kernel.If(one.AtMost(t), kernel.And(steps...)), Variables: []kernel.Symbol{r.script.Round},
	}))
}

func (r *reader) checkRecursion() {
	for _, s := range r.script.Symbols {
		if s.Role == State && !r.hasRecursion() {
			r.fail("the state %s has no recursion", s.Name())
		}
	}
}

func (r *reader) hasRecursion() bool {
	return r.facts[stepName] != nil && r.facts[stepName].Kind == Recursion
}
