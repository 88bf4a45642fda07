package proofs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/interval"
	"example.com/forgetful/prover"
)

// Grounds says why the hypotheses of a theorem hold. Formulas are written as in a proof file, in its declared
// constants and functions and the hypothesis's own variables.
type Grounds struct {
	// Domain lists the hypotheses that only say for which parameters the claim is made, such as "0 < δ <= 1/2".
	// That a constant n is an integer is "floor(n) = n".
	Domain []string
	// Facts lists formulas that hold for all values of their variables, each with what establishes it.
	Facts []Ground
	// Model gives the values at which any other hypothesis without variables is evaluated.
	Model prover.Model
}

// Ground is a formula, with the comparison that establishes it.
type Ground struct {
	Formula string
	Because Comparison
}

// Follows holds if the kernel accepted the theorem, and the grounds establish every hypothesis that the kernel says
// it rests on. It is inapplicable if a hypothesis fails, and is never false: only a case refutes.
func Follows(theorem prover.Theorem, grounds Grounds) Comparison {
	all := accepted(theorem)
	for _, hypothesis := range theorem.Hypotheses() {
		if c := grounds.establish(hypothesis); !c.established() {
			all = And(all, c.asHypothesis())
		}
	}
	return all
}

func accepted(theorem prover.Theorem) Comparison {
	if err := theorem.Err(); err != nil {
		return Undecided(err)
	}
	return Comparison{state: held}
}

func (g Grounds) establish(hypothesis prover.Statement) Comparison {
	closed := len(hypothesis.Variables()) == 0 // a domain or a model has one value for a name, and a variable takes them all
	if closed && slices.ContainsFunc(g.Domain, hypothesis.Says) {
		return Comparison{state: held}
	}
	if i := slices.IndexFunc(g.Facts, func(fact Ground) bool { return hypothesis.Says(fact.Formula) }); i >= 0 && g.Facts[i].Because.state != empty {
		return g.Facts[i].Because
	}
	holds := interval.Unknown
	if closed {
		holds = hypothesis.Holds(g.Model)
	}
	text := fmt.Sprintf("%s, that %v", hypothesis.Name(), hypothesis)
	if holds == interval.Unknown {
		text = "nothing establishes " + text
	}
	return Comparison{state: stateOf(holds), reason: text}
}

// Theorems makes a claim of each theorem in a checked file, and of each other step that fails. The domain of a claim
// is the hypotheses of its theorem.
func Theorems(file *prover.Checked) (claims []*Claim) {
	for _, theorem := range file.Theorems() {
		var assumed []string
		for _, hypothesis := range theorem.Hypotheses() {
			assumed = append(assumed, hypothesis.Name()+": "+hypothesis.String())
		}
		domain := "all values of its symbols"
		if len(assumed) > 0 {
			domain += " with " + strings.Join(assumed, "; ")
		}
		claims = append(claims, Deduction(theorem.Name(), theorem.String(), func(context.Context, *Subject, Request) Evidence {
			return Evidence{Domain: domain, Steps: accepted(theorem)}
		}))
	}
	return claims
}
