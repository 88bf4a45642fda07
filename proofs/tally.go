package proofs

import (
	"context"
	"fmt"

	"example.com/forgetful/theory"
)

// Tally gathers the outcomes of one claim on many cases. Its result does not depend on the order of adding them.
type Tally struct {
	Claim       *Claim
	Regularizer string

	counts   [theory.Inapplicable + 1]int
	first    [theory.Inapplicable + 1]indexed // for each verdict, the case with the least index
	tightest []tightest                       // for each part
}

type indexed struct {
	Outcome
	index int
}

type tightest struct {
	Comparison
	margin float64
	index  int
}

// Add records the outcome of the case with this index.
func (t *Tally) Add(index int, o Outcome) {
	if t.counts[o.Verdict]++; t.counts[o.Verdict] == 1 || index < t.first[o.Verdict].index {
		t.first[o.Verdict] = indexed{o, index}
	}
	if !o.Verdict.Holds() {
		return
	}
	for i, part := range o.Parts {
		next := tightest{part, part.margin(), index}
		if i == len(t.tightest) {
			t.tightest = append(t.tightest, next)
		}
		if old := t.tightest[i]; part.Relation != "" && (old.Relation == "" || next.margin < old.margin || next.margin == old.margin && index < old.index) {
			t.tightest[i] = next
		}
	}
}

// Refuted reports whether a counterexample has been seen.
func (t *Tally) Refuted() bool { return t.counts[theory.Refuted] > 0 }

// Result is the verdict on random cases, with any counterexample shrunk.
func (t *Tally) Result(ctx context.Context) Result {
	r := t.result(theory.Tested, func(o Outcome) Outcome { return shrunk(ctx, t.Claim, o) })
	r.Domain = fmt.Sprintf("random cases (%d): %s", r.Cases, t.Claim.Space.Description)
	return r
}

func (t *Tally) result(holds theory.Verdict, shrink func(Outcome) Outcome) Result {
	r := Result{Verdict: holds, Undecided: t.counts[theory.Undecided]}
	r.Cases = t.counts[theory.Tested] + t.counts[theory.Refuted] + r.Undecided
	switch {
	case t.Refuted():
		r.Verdict = theory.Refuted
		r.show(shrink(t.first[theory.Refuted].Outcome))
	case r.Undecided > 0:
		o := t.first[theory.Undecided]
		r.Verdict, r.Reason = theory.Undecided, fmt.Sprintf("%s (%.200v)", o.Reason, o.Case)
	case r.Cases == 0 && t.counts[theory.Inapplicable] > 0:
		r.Verdict, r.Reason = theory.Inapplicable, t.first[theory.Inapplicable].Reason
	case r.Cases == 0:
		r.Verdict, r.Reason = theory.Undecided, "no case was checked"
	default:
		o := Outcome{Verdict: holds}
		for _, part := range t.tightest {
			o.Parts = append(o.Parts, part.Comparison)
		}
		r.show(o)
	}
	r.label(t.Claim, t.Regularizer)
	return r
}
