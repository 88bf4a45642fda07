package proofs

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/forgetful/theory"
)

// tally gathers the outcomes of one claim on many cases. Its result does not depend on the order of adding them.
type tally struct {
	claim       *Claim
	counts      [stateCount]int
	first       [stateCount]indexed // for each state, the case with the least index
	tightest    []record            // for each inequality, over the cases that hold
	approximate bool
}

type indexed struct {
	outcome
	index int
}

type record struct {
	part
	index    int // of its case
	position int // the earliest that it has in any case
}

// add records the outcome of the case with this index.
func (t *tally) add(index int, o outcome) {
	t.counts[o.state]++
	if t.counts[o.state] == 1 || index < t.first[o.state].index {
		t.first[o.state] = indexed{o, index}
	}
	if o.state != held {
		return
	}
	t.approximate = t.approximate || o.approximate
	for position, p := range o.parts {
		i := slices.IndexFunc(t.tightest, func(r record) bool { return r.sameInequality(p) })
		if i < 0 {
			t.tightest = append(t.tightest, record{p, index, position})
			continue
		}
		r := &t.tightest[i]
		r.position = min(r.position, position)
		if p.margin < r.margin || p.margin == r.margin && index < r.index {
			r.part, r.index = p, index
		}
	}
}

func (t *tally) refuted() bool { return t.counts[failed] > 0 }

// result gives the verdict, which is ifHeld when no case failed or was undecided, and at least one held.
func (t *tally) result(ifHeld theory.Verdict) Result {
	r := Result{Undecided: t.counts[unknown], Empty: t.counts[empty], Inapplicable: t.counts[inapplicable]}
	r.Cases = t.counts[held] + t.counts[failed] + r.Undecided
	switch {
	case t.refuted():
		r.Verdict = theory.Refuted
		r.show(t.claim, t.first[failed].outcome)
	case r.Undecided > 0:
		o := t.first[unknown]
		r.Verdict, r.Reason = theory.Undecided, o.Reason()
		if o.on.String() != "" {
			r.Reason += fmt.Sprintf(" (%.200v)", o.on)
		}
	case r.Cases > 0:
		r.Verdict = ifHeld
		if t.approximate && ifHeld == theory.Certified {
			r.Verdict = theory.Tested
		}
		r.showInequalities(t.tightestParts())
		r.Figures = slices.Clone(t.first[held].figures)
	case r.Inapplicable > 0:
		r.Verdict, r.Reason = theory.Inapplicable, t.first[inapplicable].Reason()
	case r.Empty > 0:
		r.Verdict, r.Reason = theory.Inapplicable, t.first[empty].Reason()
	default:
		r.Verdict, r.Reason = theory.Undecided, "no case was checked"
	}
	if r.Verdict == theory.Measured || r.Verdict == theory.Vacuous {
		r.showFirstFigure()
	}
	return r
}

func (t *tally) tightestParts() (c Comparison) {
	slices.SortFunc(t.tightest, func(a, b record) int {
		return cmp.Or(cmp.Compare(a.position, b.position), cmp.Compare(a.quantity, b.quantity), cmp.Compare(a.relation, b.relation))
	})
	for _, r := range t.tightest {
		c.parts = append(c.parts, r.part)
	}
	return c
}
