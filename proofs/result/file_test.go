package result

import (
	"bytes"
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/proofs"
	_ "example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/theory"
)

// Whatever a results file holds, reading and replaying it must not panic, nor refute a claim that is true.
func FuzzResultsFile(f *testing.F) {
	for _, witness := range []string{
		`"claim": "talk.memory", "witness": {"regularizer": "entropy", "delta": "0.155", "eta": "1.79", "t": {"lo": "18", "hi": "18"}}`,
		`"claim": "stage2.flat", "witness": {"regularizer": "euclidean", "delta": "1e-6", "eta": "0.1", "L": "0.5"}`,
		`"claim": "equiv.lift", "witness": {"regularizer": "entropy", "eta": "1", "game": [["0", "1"]], "rounds": 2, "copies": 2}`,
		`"claim": "game.bad-region", "witness": {"delta": "0.1", "x": "1", "y": "0.7"}`,
		`"claim": "assumption2.item2", "witness": {"regularizer": "x^2", "delta": "1e-3", "c2": "0.1", "c3": "0.5", "delta_max": "0.1"}`,
		`"claim": "response.optimal", "figures": [{"name": "L", "value": {"lo": "1", "hi": "2"}}], "witness": {"regularizer": "x^4", "eta": "1", "E": "2"}`,
	} {
		f.Add([]byte(`{"version": 1, "results": [{"verdict": "refuted", ` + witness + `}]}`))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		stored, err := Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		encoded, err := Encode(stored)
		require.NoError(t, err)
		_, err = Read(bytes.NewReader(encoded))
		require.NoError(t, err)
		Regressions(stored, stored)

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		replayed, _ := proofs.Replay(ctx, stored)
		for _, r := range replayed {
			if r.Verdict == theory.Refuted && r.Expected != theory.Refuted {
				require.Contains(t, r.Claim, "assumption", r.Witness)
			}
		}
	})
}
