package result_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

func TestAVerdictMayOnlyGetStronger(t *testing.T) {
	stronger := map[theory.Verdict][]theory.Verdict{
		theory.Undecided:    {theory.Tested, theory.Certified, theory.Proved},
		theory.Tested:       {theory.Certified, theory.Proved},
		theory.Certified:    {theory.Proved},
		theory.Inapplicable: {theory.Proved},
		theory.Proved:       nil, theory.Refuted: nil, theory.Measured: nil, theory.Vacuous: nil,
	}
	for old, allowed := range stronger {
		for now := range stronger {
			lines := result.Regressions([]proofs.Result{{Verdict: old}}, []proofs.Result{{Verdict: now}})
			assert.Equal(t, now == old || slices.Contains(allowed, now), lines == nil, "from %v to %v", old, now)
		}
	}
}

func TestAFigureIsWorseOnlyIfWhollyOnItsWorseSide(t *testing.T) {
	for better, passing := range map[proofs.Better][]string{proofs.Higher: {"2", "3"}, proofs.Lower: {"1", "2"}, proofs.Same: {"2"}} {
		with := func(lo, hi string) []proofs.Result {
			return []proofs.Result{{Figures: []proofs.Figure{{Name: "c", Value: interval.Enclosure{Lo: lo, Hi: hi}, Better: better}}}}
		}
		for _, now := range []string{"1", "2", "3"} {
			lines := result.Regressions(with("1.5", "2"), with(now, now))
			assert.Equal(t, slices.Contains(passing, now), lines == nil, "%s, where %s is better", now, better)
		}
	}
}
