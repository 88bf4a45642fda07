package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/forgetful/prover/internal/search"
	"example.com/forgetful/prover/kernel"
)

func (r *reader) addFact(f *Fact) *Fact {
	f.Index = len(r.script.Facts)
	r.facts[f.Name] = f
	r.script.Facts = append(r.script.Facts, f)
	if len(f.Variables) == 0 {
		r.automatic = append(r.automatic, f)
	}
	return f
}

// heading reads "name(parameters):".
func (r *reader) heading(kind Kind) *Fact {
	f := &Fact{Kind: kind, Place: r.place()}
	f.Name = r.unused(r.title())
	f.Variables = r.parameters()
	r.expect(":")
	return f
}

func (r *reader) assume() {
	f := r.heading(Hypothesis)
	first := r.next
	f.Statement = r.formula()
	if r.reachOfFormula(f.Statement) != constants {
		r.fail("a hypothesis may speak only of constants and functions, and not of the state")
	}
	f.Text = r.since(first)
	r.quantify(f)
	r.addFact(f)
}

// quantify puts a fact's variables before its text, which may be false without their sorts. It then adds the round.
func (r *reader) quantify(f *Fact) {
	var names []string
	for _, v := range f.Variables {
		if v.Of().Sort() == kernel.Integer {
			names = append(names, "integer "+v.Name())
		} else {
			names = append(names, v.Name())
		}
	}
	if names != nil {
		f.Text = "for all " + strings.Join(names, ", ") + ": " + f.Text
	}
	f.Variables = r.withRound(f.Variables, f.Statement.Variables())
}

func (r *reader) using() {
	name := r.title()
	if r.facts[name] == nil {
		r.unknown("fact", name, slices.Sorted(maps.Keys(r.facts)))
	}
	if _, ok := search.NewPremise(0, r.facts[name].Statement); !ok {
		r.fail("%s must be named where it is needed, as no application in it has all its variables as arguments", name)
	}
	r.automatic = append(r.automatic, r.facts[name])
}

func (r *reader) lemma(kind Kind) {
	f := r.heading(kind)
	first := r.next
	switch {
	case r.accept("always"):
		f.Statement = kernel.If(kernel.Int(1).AtMost(r.script.Round.Of()), r.formula())
		f.Text = r.since(first)
	case r.accept("eventually"):
		r.eventually(f, first)
	default:
		f.Statement = r.formula()
		f.Text = r.since(first)
	}

	// Spell the conclusions now, while the latest text for each is the statement's own.
	failure := func(text string) string { return fmt.Sprintf("%s: cannot show %s", f.Name, text) }
	_, wanted := kernel.Suppositions(f.Statement)
	conclusions := r.claims(f.Place, kernel.And(wanted...), f.Text, failure)
	r.quantify(f)
	f.Argument = r.argument(f.Statement)
	for r.accept("have") {
		f.Argument.Lines = append(f.Argument.Lines, r.line(failure)...)
	}
	r.accept("qed")
	f.Argument.Lines = append(f.Argument.Lines, hinted(conclusions, r.hints())...)
	r.addFact(f)
}

// eventually reads "condition at round". The kernel proves the condition in that round, which says more.
func (r *reader) eventually(f *Fact, first int) {
	e := &Eventually{Condition: r.formulaBy(r.disjunction)}
	if r.accept("implies") {
		r.fail(`"eventually P implies Q" holds in any round where P fails; if that is meant, write "eventually (P implies Q)"`)
	}
	if r.reachOfFormula(e.Condition) == phaseEnds {
		r.fail("what eventually holds may not mention the end of a phase")
	}
	f.Text = r.since(first)
	r.expect("at")
	if e.Witness = r.term(); e.Witness.Sort() != kernel.Integer || slices.Contains(e.Witness.Variables(), r.script.Round) {
		r.fail("the round must be an integer that does not depend on t")
	}
	at := kernel.Substitution{r.script.Round: e.Witness}
	for _, c := range e.Condition.Conjuncts() {
		r.spellings = append(r.spellings, spelling{c.Substitute(at), r.spell(c, f.Text)})
	}
	exists := kernel.Int(1).AtMost(e.Witness)
	r.spellings = append(r.spellings, spelling{exists, "that the round is at least 1"})
	f.Eventually, f.Statement = e, kernel.And(exists, e.Condition.Substitute(at))
}

func (r *reader) argument(goal kernel.Formula) *Argument {
	a := &Argument{Goal: goal, Automatic: slices.Clip(r.automatic)}
	r.script.Arguments = append(r.script.Arguments, a)
	return a
}

// line reads "formula by hints", which is one claim for each conjunct.
func (r *reader) line(failure func(text string) string) []Line {
	place, first := r.place(), r.next
	f := r.formula()
	lines := r.claims(place, f, r.since(first), failure)
	return hinted(lines, r.hints())
}

func (r *reader) claims(place Place, f kernel.Formula, text string, failure func(text string) string) (lines []Line) {
	for _, claim := range f.Conjuncts() {
		r.countLine()
		lines = append(lines, Line{Claim: claim, Place: place, Failure: failure(r.spell(claim, text))})
	}
	return lines
}

func (r *reader) countLine() {
	if r.lines++; r.lines > maxLines {
		r.fail("a proof is limited to %d steps", maxLines)
	}
}

func hinted(lines []Line, hints []search.Lesson) []Line {
	for i := range lines {
		lines[i].Hints = hints
	}
	return lines
}

func (r *reader) hints() (hints []search.Lesson) {
	if !r.accept("by") {
		return nil
	}
	r.commas(func() {
		name := r.title()
		if f := r.facts[name]; f != nil {
			hints = append(hints, search.Instance(f.Index, f.Statement, r.values(name, f.Variables)))
		} else if s := r.names[name]; s != nil && s.Role == Definition {
			hints = append(hints, search.Unfolding(r.named(name).term))
		} else if _, isCondition := r.conditions[name]; isCondition || s != nil && s.Role == Abbreviation {
			r.fail("%s is an abbreviation, which a step sees with no hint", name)
		} else {
			r.unknown("fact", name, slices.Sorted(maps.Keys(r.facts)))
		}
		hints[len(hints)-1].Fact.Map(r.counted)
		if len(hints) > maxHints {
			r.fail("a step is limited to %d hints", maxHints)
		}
	})
	return hints
}
