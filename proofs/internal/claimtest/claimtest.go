// Package claimtest shows that claims can fail.
package claimtest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Mutant is a claim's own check, given a constant pushed past what is observed, or a wrong dynamic.
type Mutant func(*testing.T) theory.Verdict

// Verified is the verdict on the claim. A witness must replay.
func Verified(claim *proofs.Claim, request proofs.Request) Mutant {
	return func(t *testing.T) theory.Verdict {
		request.Claims = []*proofs.Claim{claim}
		results, err := proofs.Verify(t.Context(), request)
		require.NoError(t, err)
		if results[0].Verdict == theory.Refuted {
			replayed, err := proofs.Replay(t.Context(), results, claim)
			require.NoError(t, err)
			require.Len(t, replayed, 1)
			require.Equal(t, theory.Refuted, replayed[0].Verdict)
			require.Empty(t, replayed[0].Fault)
		}
		return results[0].Verdict
	}
}

// Refutes fails unless every claim that should hold is listed, and each of its mutants is refuted.
func Refutes(t *testing.T, claims []*proofs.Claim, mutants map[string][]Mutant) {
	for _, claim := range claims {
		if !claim.Expected.Holds() {
			continue
		}
		t.Run(claim.Name, func(t *testing.T) {
			t.Parallel()
			require.Contains(t, mutants, claim.Name)
			for i, mutant := range mutants[claim.Name] {
				assert.Equal(t, theory.Refuted, mutant(t), "mutant %d", i)
			}
		})
	}
}
