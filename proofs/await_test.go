package proofs_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// interrupted runs work, on a fake clock, with a claim that fails once and then takes an hour over each case,
// whatever the context says. Ctrl-C comes after a minute, and the work must be back within a second of it.
func interrupted(t *testing.T, work func(*testing.T, context.Context, proofs.Request)) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int64
		claim := onRange(proofs.Uniform(number("0.1001"), number("0.9999")), func(interval.Real) proofs.Comparison {
			if calls.Add(1) > 1 {
				time.Sleep(time.Hour)
			}
			return no
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		start := time.Now()
		work(t, ctx, only(claim))
		assert.WithinRange(t, time.Now(), start.Add(time.Minute), start.Add(time.Minute+time.Second))
		time.Sleep(time.Hour) // for the checks that were left behind
	})
}

func TestAnInterruptionDoesNotWaitForACheck(t *testing.T) {
	for _, checks := range []int{1, 1000} { // it comes while shrinking, or while searching
		interrupted(t, func(t *testing.T, ctx context.Context, request proofs.Request) {
			results, err := proofs.Search(ctx, request, proofs.Budget{Seed: 1, Checks: checks})
			require.NoError(t, err)
			assert.Equal(t, theory.Refuted, results[0].Verdict)
			assert.Equal(t, 1, results[0].Cases, "only what finished counts")
			assert.Zero(t, results[0].Undecided)
		})
	}
	interrupted(t, func(t *testing.T, ctx context.Context, request proofs.Request) {
		_, err := proofs.Verify(ctx, request)
		assert.ErrorIs(t, err, context.DeadlineExceeded)
	})
}
