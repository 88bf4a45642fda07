package proofs

import (
	"context"
	"fmt"
	"strings"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Claim is one checkable statement.
type Claim struct {
	Name      string
	Statement string
	// Expected is the verdict that Verify should reach. It is Refuted for a statement known to be false.
	Expected theory.Verdict
	// Space holds the claim's free parameters, and is nil if it has none.
	Space *Space

	// check decides one case.
	check func(*Instance) Outcome
	// prove, if set, settles the claim for Verify, in place of checking the cases of its space.
	prove func(ctx context.Context, s *Subject, request Request) Result
	// everyRegularizer marks a claim with no space that is still about the regularizer asked for.
	everyRegularizer bool
	// hint is a case that Verify tries before searching, for a counterexample that is rare.
	hint func() Case
}

// PerRegularizer reports whether the claim is about whichever regularizer is asked for.
func (c *Claim) PerRegularizer() bool {
	return c.everyRegularizer || c.Space != nil && c.Space.perRegularizer
}

// Outcome is the result of checking a claim on one case.
type Outcome struct {
	// Verdict is Tested if the case holds, or else Refuted, Undecided or Inapplicable.
	Verdict theory.Verdict
	Parts   []Comparison
	Reason  string
	// Case is the case that was decided. A check may hand over to one that it knows to fail.
	Case Case
}

// conjunction is the outcome of a claim that has these parts.
func conjunction(parts ...Comparison) Outcome {
	holds := interval.Yes
	for _, part := range parts {
		holds = holds.And(part.Holds)
	}
	o := Outcome{Verdict: theory.Tested.When(holds), Parts: parts}
	if o.Verdict == theory.Undecided {
		o.Reason = fmt.Sprintf("%s is too close to its bound to tell at the greatest precision", o.worst().Quantity)
	}
	return o
}

func (o Outcome) worst() Comparison {
	worst := nothingToCheck
	for _, part := range o.Parts {
		worst = worse(worst, part)
	}
	return worst
}

func inapplicable(reason string) Outcome {
	return Outcome{Verdict: theory.Inapplicable, Reason: reason}
}
func undecided(err error) Outcome {
	return Outcome{Reason: strings.TrimPrefix(err.Error(), theory.ErrUndecided.Error()+": ")}
}

// Instance is a case with the work that its claims share, such as the trajectory. It is not safe for concurrent use.
type Instance struct {
	Case
	ctx          context.Context
	sharp        bool // spend more on each lap, so that observed values are worth showing
	replay       bool // the case is a stored witness, and must fail at its own point
	proved       *assumptions.Report
	lap          *lap.Lap
	trajectories []*Trajectory
}

// NewInstance does no work until a claim is checked.
func NewInstance(ctx context.Context, c Case) *Instance { return &Instance{Case: c, ctx: ctx} }

// Check decides the claim on a case from its space.
func (c *Claim) Check(in *Instance) Outcome {
	o := c.check(in)
	if o.Case.Subject == nil {
		o.Case = in.Case
	}
	return o
}

// report is the verdict on the assumptions, with the case's constants if it has them.
func (in *Instance) report() *assumptions.Report {
	switch {
	case in.proved != nil:
	case in.C2.Rat == nil:
		in.proved = in.Subject.report(in.L)
	default: // validate has seen to what Check would reject
		given := assumptions.Constants{L: in.L.Rat, C2: in.C2.Rat, C3: in.C3.Rat, DeltaMax: in.DeltaMax.Rat}
		in.proved, _ = assumptions.Check(in.Subject.Regularizer, given)
	}
	return in.proved
}

// unmet is the outcome of a claim whose hypothesis is the finding, unless that is proved.
func unmet(hypothesis assumptions.Finding) (Outcome, bool) {
	switch hypothesis.Verdict {
	case theory.Proved:
		return Outcome{}, false
	case theory.Undecided:
		return Outcome{Reason: "an assumption is undecided: " + hypothesis.Reason}, true
	default:
		return inapplicable("an assumption fails: " + hypothesis.Reason), true
	}
}

// real is exact, with enough bits to tell δ from 0 beside 1.
func (in *Instance) real(n Number) interval.Real {
	prec := 192
	for _, p := range in.parameters() {
		if p.value.Rat != nil {
			prec += p.value.Denom().BitLen()
		}
	}
	return interval.Exact(n.Rat, uint(prec))
}

func (in *Instance) rule(algorithm dynamics.Algorithm) dynamics.Rule {
	return dynamics.Rule{Algorithm: algorithm, Regularizer: in.Subject.Regularizer, Step: dynamics.Constant(in.Eta.Rat)}
}
