package theorem

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func BenchmarkStageOneCase(b *testing.B) {
	claim, subject, random := descent.claim(), proofs.NewSubject(theory.Entropy()), rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		delta, eta := math.Pow(10, -6-6*random.Float64()), 0.05+0.95*random.Float64()
		c, err := claim.Check(b.Context(), proofs.Case{
			"regularizer": subject, "delta": exact(new(big.Rat).SetFloat64(delta)), "eta": exact(new(big.Rat).SetFloat64(eta)),
		})
		require.NoError(b, err)
		require.Equal(b, interval.Yes, c.Holds())
	}
}
