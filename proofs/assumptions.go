package proofs

import (
	"errors"
	"fmt"
	"math/big"
	"sync"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Assumptions is what package assumptions found for one regularizer. It gives each finding as a comparison, and is
// the only way to make one from a finding, since the verdict of a finding is a field that anyone can set.
type Assumptions struct {
	report *assumptions.Report
	err    error
}

type derivation struct {
	reg       *theory.Regularizer
	constants [4]string // L, c₂, c₃ and δ′, each empty if absent
}

// Assumptions checks the given C2, C3 and DeltaMax, or derives them if there are none. A nil L is the least one.
// The work is done once for each set of constants. If they are not valid, every finding is undecided.
func (s *Subject) Assumptions(given assumptions.Constants) Assumptions {
	key := derivation{reg: s.Regularizer}
	for i, constant := range []*big.Rat{given.L, given.C2, given.C3, given.DeltaMax} {
		if constant != nil {
			key.constants[i] = constant.RatString()
		}
	}
	derive, known := s.derived.Load(key)
	if !known {
		given = cloneConstants(given)
		derive, _ = s.derived.LoadOrStore(key, sync.OnceValue(func() (a Assumptions) {
			if given.C2 == nil && given.C3 == nil && given.DeltaMax == nil {
				a.report, a.err = assumptions.Derive(key.reg, given.L)
			} else {
				a.report, a.err = assumptions.Check(key.reg, given)
			}
			return a
		}))
	}
	return derive.(func() Assumptions)()
}

func cloneConstants(c assumptions.Constants) assumptions.Constants {
	c.L, c.C1, c.C2, c.C3, c.DeltaMax = clone(c.L), clone(c.C1), clone(c.C2), clone(c.C3), clone(c.DeltaMax)
	return c
}

func clone(q *big.Rat) *big.Rat {
	if q == nil {
		return nil
	}
	return new(big.Rat).Set(q)
}

// Constants is a copy of the constants.
func (a Assumptions) Constants() assumptions.Constants {
	if a.report == nil {
		return assumptions.Constants{}
	}
	return cloneConstants(a.report.Constants)
}

// Report is a copy of the findings, with the constants and the points at which a part fails.
func (a Assumptions) Report() *assumptions.Report {
	if a.report == nil {
		return &assumptions.Report{}
	}
	r := *a.report
	r.Constants = a.Constants()
	for _, f := range []*assumptions.Finding{&r.Unbiased, &r.Rational, &r.Lipschitz, &r.Item1, &r.Item2} {
		f.Witness = clone(f.Witness)
	}
	return &r
}

// The quantities of the two items.
const (
	shiftNeeded = "δ·(shift needed)"
	lift        = "F − ½"
)

// All is both assumptions, for all E and all δ ≤ δ′.
func (a Assumptions) All() Comparison { return a.finding("", "", (*assumptions.Report).Weakest) }

// Unbiased is F(0) = ½.
func (a Assumptions) Unbiased() Comparison {
	return a.finding("F(0)", equal, func(r *assumptions.Report) assumptions.Finding { return r.Unbiased })
}

// Rational is that F tends to 1 and to 0.
func (a Assumptions) Rational() Comparison {
	return a.finding("", "", func(r *assumptions.Report) assumptions.Finding { return r.Rational })
}

// Lipschitz is that F is L-Lipschitz.
func (a Assumptions) Lipschitz() Comparison {
	return a.finding("sup |F′|", atMost, func(r *assumptions.Report) assumptions.Finding { return r.Lipschitz })
}

// Item1 is item 1 of Assumption 2, for all δ ≤ δ′.
func (a Assumptions) Item1() Comparison {
	return a.finding(shiftNeeded, atMost, func(r *assumptions.Report) assumptions.Finding { return r.Item1 })
}

// Item2 is item 2 of Assumption 2, for all δ ≤ δ′.
func (a Assumptions) Item2() Comparison {
	return a.finding(lift, atLeast, func(r *assumptions.Report) assumptions.Finding { return r.Item2 })
}

// Item1At is item 1 at one δ ≤ δ′.
func (a Assumptions) Item1At(delta Number) Comparison {
	return Given(a.reaches(delta), func() Comparison { return found(shiftNeeded, atMost, a.report.Item1At(delta.Rat)) })
}

// Item2At is item 2 at one δ ≤ δ′.
func (a Assumptions) Item2At(delta Number) Comparison {
	return Given(a.reaches(delta), func() Comparison { return found(lift, atLeast, a.report.Item2At(delta.Rat)) })
}

// reaches is that there are constants, and that they speak of this δ.
func (a Assumptions) reaches(delta Number) Comparison {
	switch r := a.report; {
	case r == nil:
		return a.All()
	case r.C1 == nil || r.C2 == nil:
		return Inapplicable("Assumption 1 does not hold")
	case !delta.Present() || delta.Cmp(r.DeltaMax) > 0:
		return Inapplicable("δ is above δ′")
	}
	return Comparison{state: held}
}

// InRegime is the theorem's hypothesis: both assumptions, δ ≤ δ′ and η ≤ 1/(4L). It holds or is inapplicable,
// unless an assumption is undecided.
func (a Assumptions) InRegime(delta, eta Number) Comparison {
	return Given(a.All(), func() Comparison {
		if !delta.Present() || !eta.Present() || !a.report.InRegime(delta.Rat, eta.Rat) {
			return Inapplicable(fmt.Sprintf("outside the regime δ ≤ %v, η ≤ %v", Number{a.report.DeltaMax}, Number{a.report.EtaMax()}))
		}
		return Comparison{state: held}
	})
}

func (a Assumptions) finding(quantity string, relation Relation, part func(*assumptions.Report) assumptions.Finding) Comparison {
	switch {
	case a.err != nil:
		return Undecided(a.err)
	case a.report == nil:
		return Undecided(errors.New("the assumptions were not derived"))
	}
	return found(quantity, relation, part(a.report))
}

func found(quantity string, relation Relation, f assumptions.Finding) Comparison {
	holds := interval.Unknown
	switch {
	case f.Verdict == theory.Inapplicable:
		return Inapplicable(f.Reason)
	case f.Verdict == theory.Refuted:
		holds = interval.No
	case f.Verdict.Holds():
		holds = interval.Yes
	}
	c := Comparison{state: stateOf(holds), reason: f.Reason}
	if quantity != "" && f.Observed.Defined() && f.Claimed.Defined() {
		c.parts = compare(quantity, f.Observed, relation, f.Claimed, holds).parts
	}
	return c
}
