package coq

import (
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
	for _, f := range m.script.Results() {
		m.line("\nTheorem %s :", m.factName(f))
		var binders []string
		for _, d := range m.declarations() {
			binders = append(binders, "("+d.name+" : "+d.kind+")")
		}
		if len(binders) > 0 {
			m.line("  forall %s,", strings.Join(binders, " "))
		}
		for _, s := range m.mentioned(f) {
			if definition := m.definition(s); definition != "" {
				m.line("  let %s in", definition)
			}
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

// mentioned lists the symbols in a theorem and its hypotheses, and in their definitions.
func (m *module) mentioned(f *script.Fact) []*script.Symbol {
	formulas := []kernel.Formula{f.Statement}
	if f.Eventually != nil {
		formulas[0] = f.Eventually.Condition
	}
	for _, h := range m.assumed(f) {
		formulas = append(formulas, h.Statement)
	}
	return m.script.Mentioned(formulas...)
}
