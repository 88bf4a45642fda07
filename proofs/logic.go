package proofs

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"example.com/forgetful/interval"
)

// severity orders the states for a conjunction, which takes the most severe of its terms.
var severity = [stateCount]int{empty: 0, held: 1, inapplicable: 2, unknown: 3, failed: 4}

// And holds if all of them do, and fails if any does.
func And(terms ...Comparison) Comparison {
	all := Comparison{state: empty}
	for _, term := range terms {
		all.include(term)
	}
	return all
}

// include is for a conjunction that owns its slices.
func (c *Comparison) include(term Comparison) {
	if severity[term.state] > severity[c.state] {
		c.state, c.reason = term.state, term.reason
	}
	c.imprecise = c.state == unknown && (c.imprecise || term.imprecise)
	c.undefined = c.state == unknown && (c.undefined || term.undefined)
	c.approximate = c.approximate || term.approximate
	c.figures = append(c.figures, term.figures...)
	c.suspects = append(c.suspects, term.suspects...)
	for _, p := range term.parts {
		switch i := slices.IndexFunc(c.parts, p.sameInequality); {
		case i < 0:
			c.parts = append(c.parts, p)
		case p.tighter(c.parts[i]):
			c.parts[i] = p
		}
	}
}

// tightenedBy reports whether including the term would keep one of its inequalities.
func (c *Comparison) tightenedBy(term Comparison) bool {
	return slices.ContainsFunc(term.parts, func(p part) bool {
		i := slices.IndexFunc(c.parts, p.sameInequality)
		return i < 0 || p.tighter(c.parts[i])
	})
}

func (p part) sameInequality(q part) bool {
	return p.quantity == q.quantity && p.relation == q.relation
}

// tighter ranks a false inequality first, then an unknown one, then the least margin.
func (p part) tighter(q part) bool {
	if p.state == held && q.state == held {
		return p.margin < q.margin
	}
	return severity[p.state] > severity[q.state]
}

// ForAll checks each round from first to last, and stops at the first that fails. An empty range holds.
func ForAll(first, last int, check func(t int) Comparison) Comparison {
	all := And()
	for t := first; t <= last && all.state != failed; t++ {
		round := interval.Exact(big.NewRat(int64(t), 1), 64)
		all.include(check(t).At(round))
	}
	return all
}

// Implies holds if the premise fails or the conclusion holds. A false premise leaves nothing compared.
func Implies(premise, conclusion Comparison) Comparison {
	switch {
	case premise.state == failed:
		return And()
	case premise.state == inapplicable:
		return premise.asHypothesis()
	case premise.Holds() == interval.Yes && !premise.approximate, conclusion.Holds() == interval.Yes:
		return conclusion
	}
	// The premise may be false, so the conclusion cannot refute.
	return Comparison{reason: "its premise is undecided: " + premise.Reason(), imprecise: true}
}

// Given is the conclusion if the hypothesis holds. If that fails the result is inapplicable, and if it is undecided
// so is the result. In both cases the conclusion is not called.
func Given(hypothesis Comparison, conclusion func() Comparison) Comparison {
	if !hypothesis.established() {
		return hypothesis.asHypothesis()
	}
	return conclusion()
}

// established is that the comparison holds, and not merely to within a tolerance.
func (c Comparison) established() bool { return c.Holds() == interval.Yes && !c.approximate }

// asHypothesis is what becomes of a claim whose hypothesis is not established.
func (c Comparison) asHypothesis() Comparison {
	switch {
	case c.state == inapplicable:
		return Inapplicable(c.reason)
	case c.state == failed:
		return Inapplicable("an assumption fails: " + c.failure())
	case c.state != unknown:
		return Comparison{reason: "an assumption is only tested"}
	}
	const undecided = "an assumption is undecided: " // once, however deep the assumption lies
	return Comparison{reason: undecided + strings.TrimPrefix(c.Reason(), undecided), imprecise: c.imprecise}
}

// failure words a comparison that fails.
func (c Comparison) failure() string {
	if q := c.broken().inequality(); q != nil {
		return cmp.Or(c.reason, q.Quantity+" = "+q.Brief(false))
	}
	return c.reason
}
