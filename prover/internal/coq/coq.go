// Package coq writes checked scripts for Coq, which checks them again with no help from the kernel.
//
// Each rule of the kernel is a lemma in rules.v. Nothing here is trusted, since the theorems are stated again at the
// end of the file, each with every definition and hypothesis that it needs.
package coq

import (
	_ "embed"
	"fmt"
	"path"
	"strings"

	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/kernel"
)

//go:embed rules.v
var rules string

// Proof is a script with the steps that the kernel accepted.
type Proof struct {
	Script *script.Script
	Steps  func(*script.Argument) []kernel.Step
	// Assumed lists the hypotheses that a fact rests on, the recursion's included, in the order of the script.
	Assumed func(*script.Fact) []*script.Fact
}

// File is the text of one file for all the proofs.
func File(proofs []Proof) string {
	var body, statements strings.Builder
	var theorems []string
	modules := newNames()
	for i, p := range proofs {
		base := strings.TrimSuffix(path.Base(p.Script.File), ".proof")
		if _, repeated := modules.of[base]; repeated {
			base = fmt.Sprint(base, " ", i+1)
		}
		m := &module{names: newNames(), script: p.Script, steps: p.Steps, assumed: p.Assumed, out: &body}
		m.name, m.proofName = modules.identifier(base), modules.identifier(base+" proof")
		m.proofs()
		m.out = &statements
		theorems = append(theorems, m.statements()...)
	}
	return rules + body.String() + "\n(* ======== The theorems ======== *)\n" + statements.String() +
		"\nDefinition everything := " + nest(theorems, "(conj %s %s)", "I") + ".\nPrint Assumptions everything.\n"
}

// module writes one script.
type module struct {
	*names
	script          *script.Script
	steps           func(*script.Argument) []kernel.Step
	assumed         func(*script.Fact) []*script.Fact
	name, proofName string
	out             *strings.Builder
}

func (m *module) line(format string, args ...any) {
	m.out.WriteString(fmt.Sprintf(format, args...) + "\n")
}

func (m *module) factName(f *script.Fact) string {
	if f.Kind == script.Ended { // its own name is that of the round
		return m.identifier(f.Name + " ends")
	}
	return m.identifier(f.Name)
}

// binders names a variable or a constant and, if it is an integer, the fact that it is.
func (m *module) binders(s kernel.Symbol) []string {
	if s.Arity() == 0 && s.Of().Sort() == kernel.Integer {
		return []string{m.symbol(s), m.integerName(s)}
	}
	return []string{m.symbol(s)}
}

// declaration is a name with its type.
type declaration struct{ name, kind string }

// declarations lists the symbols that have no definition, and which of them are integers.
func (m *module) declarations() (all []declaration) {
	for _, s := range m.script.Symbols {
		if s.Role != script.Declared && s.Role != script.State {
			continue
		}
		binders := m.binders(s.Symbol)
		all = append(all, declaration{binders[0], strings.Repeat("R -> ", s.Arity()) + "R"})
		if len(binders) > 1 {
			all = append(all, declaration{binders[1], "integer " + binders[0]})
		}
	}
	return all
}

// definition is "name parameters := body", or empty for a symbol that has none.
func (m *module) definition(s *script.Symbol) string {
	head := m.symbol(s.Symbol)
	switch s.Role {
	case script.End:
		return fmt.Sprintf("%s := first %s %s", head, m.argument(s.Phase.From), m.ofRound(m.formula(s.Phase.Until)))
	case script.Abbreviation, script.Definition:
		for _, p := range s.Parameters {
			head += " (" + m.symbol(p) + " : R)"
		}
		return head + " := " + m.term(s.Body, sumLevel)
	default:
		return ""
	}
}

// integrality proves that a defined constant is an integer. It is empty for any other symbol.
func (m *module) integrality(s *script.Symbol) string {
	switch {
	case s.Role == script.Declared || s.Arity() > 0 || s.Of().Sort() != kernel.Integer:
		return ""
	case s.Role == script.End:
		return "Rules.found _ " + m.integer(s.Phase.From)
	}
	return m.integer(s.Body)
}

func (m *module) ofRound(text string) string {
	return "(fun " + m.symbol(m.script.Round) + " : R => " + text + ")"
}

func (m *module) proofs() {
	for _, s := range m.script.Symbols {
		m.global[s.Name()] = true
	}
	for _, f := range m.script.Facts {
		m.global[f.Name] = true
	}
	m.line("\nModule %s.\nSection Proofs.", m.proofName)
	for _, d := range m.declarations() {
		m.line("Variable %s : %s.", d.name, d.kind)
	}
	abbreviations := []string{"Rminus", "Rdiv", "pow"}
	for _, s := range m.script.Symbols {
		if definition := m.definition(s); definition != "" {
			m.line("Definition %s.", definition)
		}
		if s.Role == script.Abbreviation {
			abbreviations = append(abbreviations, m.symbol(s.Symbol))
		}
		if proof := m.integrality(s); proof != "" {
			m.line("Definition %s : integer %s := %s.", m.integerName(s.Symbol), m.symbol(s.Symbol), proof)
		}
	}
	m.line("Ltac expand := cbv beta iota delta [%s]; Rules.distribute.", strings.Join(abbreviations, " "))
	for _, f := range m.script.Facts {
		m.fact(f)
	}
	for _, f := range m.script.Results() {
		m.close(f)
	}
	m.line("End Proofs.\nEnd %s.", m.proofName)
}

func (m *module) fact(f *script.Fact) {
	switch f.Kind {
	case script.Hypothesis, script.Recursion:
		m.line("\nHypothesis %s : %s.", m.factName(f), m.quantified(f.Variables, f.Statement))
	case script.Lemma, script.Theorem:
		m.lemma(m.factName(f), f.Variables, f.Argument)
	case script.During:
		m.phase(f.Phase)
	case script.Ended: // it was written with the phase
	}
}

func (m *module) lemma(name string, variables []kernel.Symbol, a *script.Argument) {
	m.line("\nLemma %s : %s.\nProof.", name, m.quantified(variables, a.Goal))
	m.prove(variables, a)
	m.line("Qed.")
}

func (m *module) phase(p *script.Phase) {
	entry, step := m.identifier(p.During.Name+" entry"), m.identifier(p.During.Name+" step")
	m.lemma(entry, nil, p.Entry)
	m.lemma(step, p.During.Variables, p.Step)
	conclude := func(f *script.Fact, proof string) {
		m.line("Lemma %s : %s.\nProof. exact %s. Qed.", m.factName(f), m.quantified(f.Variables, f.Statement), proof)
	}
	invariant, from := m.ofRound(m.formula(p.Invariant)), m.integer(p.From)
	if p.Ended == nil {
		conclude(p.During, fmt.Sprintf("(Rules.onward %s %s %s %s)", invariant, from, entry, step))
		return
	}
	ranks := each(p.Ranks, func(r kernel.Rank) string {
		return "(" + m.ofRound(m.term(r.Value, sumLevel)) + ", " + m.term(r.Fall, sumLevel) + ")"
	})
	rule := fmt.Sprintf("(@Rules.until _ %s %s %s %s %s %s %s %s)",
		invariant, m.ofRound(m.formula(p.Until)), m.ofRound(m.formula(kernel.Not(p.Until))),
		nest(append(ranks, "nil"), "(cons %s %s)", ""), from, m.ofRound(opposite(p.Until)), entry, step)
	conclude(p.During, "(proj1 "+rule+")")
	conclude(p.Ended, "(proj2 "+rule+")")
}
