package kernel

import (
	"errors"
	"fmt"
	"slices"
)

// Theorem is a statement that follows from some hypotheses. The zero value says only "true".
type Theorem struct {
	hypotheses known
	statement  Formula
}

// Statement holds for all values of its variables.
func (t Theorem) Statement() Formula { return t.statement }

// Hypotheses are all that the statement rests on. Each is assumed for all values of its variables.
func (t Theorem) Hypotheses() []Formula { return slices.Clone(t.hypotheses) }

// Assume gives the theorem that f follows from f.
func Assume(f Formula) Theorem { return Theorem{known{f}, f} }

// Step is a formula, with a refutation of its negation.
type Step struct {
	Claim      Formula
	Refutation Refutation
}

// Suppositions splits "A implies B implies C" into the conjuncts of A and B, and those of C.
func Suppositions(goal Formula) (given, wanted []Formula) {
	for goal.form == Implication {
		given = append(given, goal.parts[0].Conjuncts()...)
		goal = goal.parts[1]
	}
	return given, goal.Conjuncts()
}

// Prove takes the steps in order, starting from what the goal supposes. They must reach all that it concludes.
// Nothing is known of the goal's variables but what it supposes, so it then holds for all their values.
func Prove(goal Formula, premises []Theorem, steps []Step) (Theorem, error) {
	given, wanted := Suppositions(goal)
	facts := known(given)
	for i, step := range steps {
		if err := refute(step.Refutation, facts.with(Not(step.Claim)), premises); err != nil {
			return Theorem{}, fmt.Errorf("step %d: %w", i+1, err)
		}
		facts = facts.with(step.Claim)
	}
	for _, conclusion := range wanted {
		if !facts.has(conclusion) {
			return Theorem{}, errors.New("the steps do not reach the goal")
		}
	}
	return derive(goal, premises...), nil
}

// derive makes a theorem that rests on everything that its premises do.
func derive(statement Formula, premises ...Theorem) Theorem {
	t := Theorem{statement: statement}
	for _, premise := range premises {
		for _, hypothesis := range premise.hypotheses {
			if !t.hypotheses.has(hypothesis) {
				t.hypotheses = append(t.hypotheses, hypothesis)
			}
		}
	}
	return t
}
