package search

import (
	"math/big"
	"slices"

	"example.com/forgetful/prover/kernel"
)

// Premise is a fact that a step may use without naming it.
type Premise struct {
	index     int
	statement kernel.Formula

	// A fact with variables is used wherever one of its triggers matches an atom of the step.
	triggers []trigger
	// Each conjunct of any other is used if the step has all of its atoms.
	conjuncts []conjunct
}

type conjunct struct {
	lesson *Lesson
	atoms  []kernel.Atom
}

// trigger is an application to all the variables of a fact, as in F(u) or a(t + 1).
type trigger struct {
	symbol    kernel.Symbol
	variables []kernel.Symbol
	ahead     *big.Rat // what is added to each of them
}

// NewPremise prepares the kernel's premise with this index. It fails if the fact has variables and nothing to trigger it.
func NewPremise(index int, statement kernel.Formula) (p *Premise, ok bool) {
	p = &Premise{index: index, statement: statement}
	variables := statement.Variables()
	if len(variables) == 0 {
		for _, f := range statement.Conjuncts() {
			if isEvident(f) {
				continue
			}
			atoms := slices.DeleteFunc(atomsOf(f), isTime)
			lesson := Instance(index, f, nil)
			p.conjuncts = append(p.conjuncts, conjunct{&lesson, atoms})
		}
		return p, true
	}
	// Only the applications that are furthest ahead count, so that a recursion is unfolded backward.
	for _, atom := range atomsOf(statement) {
		t, ok := triggerOf(atom.Term(), variables)
		switch {
		case !ok:
		case p.triggers == nil || t.ahead.Cmp(p.triggers[0].ahead) > 0:
			p.triggers = []trigger{t}
		case t.ahead.Cmp(p.triggers[0].ahead) == 0:
			p.triggers = append(p.triggers, t)
		}
	}
	return p, p.triggers != nil
}

// isEvident reports whether f is a true comparison of numbers, which adds nothing to any step.
func isEvident(f kernel.Formula) bool {
	if f.Form() < kernel.AtMost {
		return false
	}
	margin, strict := f.Margin()
	value, isNumber := margin.Value()
	return isNumber && (value.Sign() == 0 && !strict || value.Sign() > 0 && f.Form() != kernel.Equal)
}

// isTime reports whether the atom is an integer constant. Those link the phases, so each step counts as having them.
func isTime(atom kernel.Atom) bool {
	t := atom.Term()
	_, args := t.Parts()
	return len(args) == 0 && t.Sort() == kernel.Integer
}

func triggerOf(application kernel.Term, variables []kernel.Symbol) (t trigger, ok bool) {
	symbol, args := application.Parts()
	t.symbol = symbol
	for _, arg := range args {
		inside := arg.Variables()
		if len(inside) != 1 {
			return t, false
		}
		ahead, shifted := arg.Minus(inside[0].Of()).Value()
		if !shifted || t.ahead != nil && ahead.Cmp(t.ahead) != 0 {
			return t, false
		}
		t.variables, t.ahead = append(t.variables, inside[0]), ahead
	}
	missing := func(v kernel.Symbol) bool { return !slices.Contains(t.variables, v) }
	return t, !slices.ContainsFunc(variables, missing)
}

// match finds the values at which the trigger is the application. A trigger that looks ahead matches a(t + 1) and
// a(T + 2), but not a(t) or a(1), as the rounds before those may not exist.
func (t trigger) match(symbol kernel.Symbol, args []kernel.Term) (kernel.Substitution, bool) {
	if symbol != t.symbol {
		return nil, false
	}
	values := kernel.Substitution{}
	for i, arg := range args {
		if t.ahead.Sign() != 0 {
			arg = arg.Minus(kernel.Number(t.ahead))
			if value, fixed := arg.Value(); value.Sign() < 0 || fixed && value.Sign() == 0 {
				return nil, false
			}
		}
		if t.variables[i].Of().Sort() == kernel.Integer && arg.Sort() != kernel.Integer {
			return nil, false
		}
		values[t.variables[i]] = arg
	}
	return values, true
}

// atomsOf lists the atoms in f once each, those inside arguments included.
func atomsOf(f kernel.Formula) []kernel.Atom {
	var set atomSet
	set.addFormula(f)
	return set.list
}

type atomSet struct {
	list []kernel.Atom
	has  map[string]bool
}

func (s *atomSet) addFormula(f kernel.Formula) {
	for _, part := range f.Parts() {
		s.addFormula(part)
	}
	left, right := f.Sides()
	s.addTerm(left)
	s.addTerm(right)
}

func (s *atomSet) addTerm(t kernel.Term) {
	if s.has == nil {
		s.has = map[string]bool{}
	}
	for _, m := range t.Monomials() {
		for _, atom := range m.Atoms {
			if s.has[atom.Key] {
				continue
			}
			s.has[atom.Key] = true
			s.list = append(s.list, atom)
			_, args := atom.Term().Parts()
			for _, arg := range args {
				s.addTerm(arg)
			}
		}
	}
}

// Instance is the lesson that a premise gives at some values.
func Instance(premise int, statement kernel.Formula, values kernel.Substitution) Lesson {
	if len(values) > 0 {
		statement = statement.Substitute(values)
	}
	return Lesson{statement, func(then kernel.Refutation) kernel.Refutation {
		return kernel.Instance{Premise: premise, Values: values, Then: then}
	}}
}

// Unfolding is the lesson that gives the meaning of a term.
func Unfolding(t kernel.Term) Lesson {
	return Lesson{kernel.Meaning(t), func(then kernel.Refutation) kernel.Refutation { return kernel.Unfold{Term: t, Then: then} }}
}

// maxAtoms stops facts that trigger each other without end. The search could not hold more atoms anyway.
const maxAtoms = 256

// relevant picks what the premises, and the symbols of arithmetic, say about the atoms of a step: instances of facts
// with variables, and facts with none.
func relevant(step kernel.Formula, premises []*Premise) (triggered []Lesson, closed []*Lesson) {
	var atoms atomSet
	atoms.addFormula(step)

	b := kernel.Builtins()
	learn := func(lesson Lesson) {
		if !slices.ContainsFunc(triggered, func(old Lesson) bool { return old.Fact.Same(lesson.Fact) }) {
			triggered = append(triggered, lesson)
			atoms.addFormula(lesson.Fact)
		}
	}
	for i := 0; i < min(len(atoms.list), maxAtoms); i++ {
		term := atoms.list[i].Term()
		symbol, args := term.Parts()
		if slices.Contains([]kernel.Symbol{b.Inverse, b.Floor, b.Max, b.Min}, symbol) {
			learn(Unfolding(term))
		}
		for _, p := range premises {
			for _, t := range p.triggers {
				if values, ok := t.match(symbol, args); ok {
					learn(Instance(p.index, p.statement, values))
				}
			}
		}
	}

	absent := func(atom kernel.Atom) bool { return !atoms.has[atom.Key] }
	for _, p := range premises {
		for _, c := range p.conjuncts {
			if !slices.ContainsFunc(c.atoms, absent) {
				closed = append(closed, c.lesson)
			}
		}
	}
	// An atom's own atoms come after it, and what is known of them helps with its cases.
	slices.Reverse(triggered)
	return triggered, closed
}
