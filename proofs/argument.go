package proofs

import (
	"cmp"
	"context"
	"slices"

	"example.com/forgetful/theory"
)

// Argument covers the whole domain of a claim at once. The subject is nil unless the claim is per regularizer.
type Argument func(ctx context.Context, subject *Subject, request Request) Evidence

// Evidence is what an argument rests on. [Verify] derives the verdict from it:
//
//   - proved, if the steps compare something and all hold, with no tolerance;
//   - inapplicable, if they are, as when a hypothesis of [Given] fails;
//   - refuted, only if the claim fails on a case, whether its own or one that the steps are [Comparison.Suspecting];
//   - and otherwise undecided, with the step that did not go through as the reason.
type Evidence struct {
	// Domain says for which parameters the claim follows from the steps.
	Domain string
	// Steps is everything that must hold, with any figures that it is [Comparison.Showing].
	Steps Comparison
	// Direct says that the steps are the claim's own inequalities, where they are tightest. A result then shows
	// them, in place of those observed on the cases.
	Direct bool
}

// ProvedBy returns a copy of the claim that has a general argument, and expects to be proved. Its cases are still
// checked, and one that refutes it beats the argument.
func (c *Claim) ProvedBy(argument Argument) *Claim {
	proved := *c
	proved.argument, proved.Expected = argument, theory.Proved
	return &proved
}

// Deduction is a claim with an argument, and no cases.
func Deduction(name, statement string, argument Argument) *Claim {
	return (&Claim{Name: name, Statement: statement}).ProvedBy(argument)
}

// argue weighs the claim's argument against the result on its cases.
func (c *Claim) argue(ctx context.Context, subject *Subject, request Request, onCases Result) (Result, error) {
	var evidence Evidence
	stopped, err := guard(c.Name, func() { evidence = c.argument(ctx, subject, request) })
	if err != nil {
		return Result{}, err
	}
	if stopped != nil {
		evidence.Steps = *stopped
	}
	steps := evidence.Steps

	witness, err := c.firstFailure(ctx, steps.suspects)
	switch {
	case err != nil:
		return Result{}, err
	case witness != nil:
		r := Result{Verdict: theory.Refuted, Domain: evidence.Domain}
		r.show(c, *witness)
		r.Reason = cmp.Or(steps.reason, r.Reason)
		return r, nil
	case onCases.Verdict == theory.Refuted:
		return onCases, nil
	}

	r := onCases
	if r.Cases > 0 {
		r.ObservedOn = r.Domain
	}
	if evidence.Direct {
		r = Result{Cases: r.Cases, Undecided: r.Undecided, Empty: r.Empty, Inapplicable: r.Inapplicable, Figures: r.Figures}
		r.showInequalities(steps)
	}
	r.Domain = evidence.Domain
	r.Verdict, r.Reason = evidence.verdict()
	if r.Verdict == theory.Proved {
		r.Figures = slices.Concat(r.Figures, steps.figures)
	}
	return r, nil
}

// verdict is the only place where a claim becomes proved.
func (e Evidence) verdict() (_ theory.Verdict, reason string) {
	switch steps := e.Steps; {
	case steps.state == inapplicable:
		return theory.Inapplicable, steps.reason
	case steps.state == unknown:
		return theory.Undecided, steps.Reason()
	case steps.state == failed:
		return theory.Undecided, "the argument does not go through: " + steps.failure()
	case steps.state == empty:
		return theory.Undecided, "the argument compares nothing"
	case steps.approximate:
		return theory.Undecided, "the argument rests on a tolerance"
	case e.Domain == "":
		return theory.Undecided, "the argument names no domain"
	}
	return theory.Proved, ""
}
