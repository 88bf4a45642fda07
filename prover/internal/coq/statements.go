package coq

import (
	"slices"
	"strings"

	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/kernel"
)

// conclusion forgets which round witnesses an "eventually".
func (m *module) conclusion(f *script.Fact) string {
	if f.Eventually == nil {
		return m.quantified(f.Variables, f.Statement)
	}
	t := m.symbol(m.script.Round)
	exists := "exists " + t + " : R, integer " + t + ` /\ 1 <= ` + t + ` /\ (` + m.formula(f.Eventually.Condition) + ")"
	return strings.TrimSuffix(m.quantified(f.Variables, kernel.And()), "True") + exists
}

// arguments is what a theorem takes once its section is closed, in order.
func (m *module) arguments(f *script.Fact) string {
	symbols := each(m.declarations(), func(d declaration) string { return d.name })
	return strings.Join(append(symbols, each(m.assumed(f), m.factName)...), " ")
}

func (m *module) closedName(f *script.Fact) string { return m.identifier(f.Name + " closed") }

// close gives a theorem its final form, and fixes which hypotheses it takes.
func (m *module) close(f *script.Fact) {
	m.line("\nLemma %s : %s.\nProof using %s.", m.closedName(f), m.conclusion(f), m.arguments(f))
	var binders []string
	for _, v := range f.Variables {
		binders = append(binders, m.binders(v)...)
	}
	proof := "(" + strings.Join(append([]string{m.factName(f)}, binders...), " ") + ")"
	if len(binders) > 0 {
		m.line("intros %s.", strings.Join(binders, " "))
	}
	if e := f.Eventually; e != nil {
		m.line("exists %s.", m.argument(e.Witness))
		proof = "(conj " + m.integer(e.Witness) + " " + proof + ")"
	}
	m.line("exact %s.\nQed.", proof)
}

// statements states each theorem so that it can be read alone, and returns their names.
func (m *module) statements() (names []string) {
	m.line("\nModule %s.", m.name)
	for _, f := range m.theorems() {
		m.line("\nTheorem %s :", m.factName(f))
		var binders []string
		for _, d := range m.declarations() {
			binders = append(binders, "("+d.name+" : "+d.kind+")")
		}
		if len(binders) > 0 {
			m.line("  forall %s,", strings.Join(binders, " "))
		}
		for _, s := range m.mentioned(f) {
			m.line("  let %s in", m.definition(s))
		}
		for _, h := range m.assumed(f) {
			m.line("  forall %s : %s,", m.factName(h), m.quantified(h.Variables, h.Statement))
		}
		m.line("  %s.", m.conclusion(f))
		m.line("Proof. cbv zeta. exact %s.%s. Qed.", m.proofName, m.closedName(f))
		names = append(names, m.name+"."+m.factName(f))
	}
	m.line("\nEnd %s.", m.name)
	return names
}

// mentioned lists the defined symbols in a theorem and its hypotheses, and in their definitions.
func (m *module) mentioned(f *script.Fact) []*script.Symbol {
	found := map[*script.Symbol]bool{}
	var visit func(kernel.Term) kernel.Term
	visit = func(t kernel.Term) kernel.Term {
		symbol, args := t.Parts()
		for _, arg := range args {
			visit(arg)
		}
		s := m.script.Symbol(symbol)
		if s == nil || found[s] {
			return t
		}
		if body, defined := t.Unfolded(); defined {
			found[s] = true
			visit(body)
		} else if s.Role == script.End {
			found[s] = true
			visit(s.Phase.From)
			s.Phase.Until.Map(visit)
		}
		return t
	}
	for _, h := range m.assumed(f) {
		h.Statement.Map(visit)
	}
	if f.Eventually != nil {
		f.Eventually.Condition.Map(visit)
	} else {
		f.Statement.Map(visit)
	}
	return slices.DeleteFunc(slices.Clone(m.script.Symbols), func(s *script.Symbol) bool { return !found[s] })
}
