package theorem

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// A looser constant keeps a condition true, so both sides of each are compared with values worked out from the proof.
func TestEachSideConditionHasItsOwnConstants(t *testing.T) {
	c := assumptions.Constants{C1: q("0.06"), C3: q("0.4")} // with h = 0.2 and δ = 1e-5, c₁/(3hδ) = 10,000
	got := sideConditions(c, number("0.2"), number("1e-5")).Inequalities()
	want := []struct {
		quantity string
		observed float64
		relation proofs.Relation
		claimed  float64
	}{
		{"c₁N", 600, "≥", 60},
		{"δ", 1e-5, "≤", 1.0 / 15},
		{"h(Ts − 1)/5", 0.06, "≥", 0.05},
		{"δ/c₁", 1.0 / 6000, "≤", 0.5},
		{"(1 − c₁)(1 + δ)", 0.9400094, "<", 1},
		{"c₁/(6hδ)", 5000, "≥", 1},
		{"1 + c₃ + δ", 1.40001, "≤", 2},
		{"hδ·c₁N/10", 1.2e-4, "≥", 1.2e-4},
		{"h·c₃δM/2", 1.2e-5, "≥", 1.2e-5},
	}
	require.Len(t, got, len(want))
	for i, w := range want {
		assert.Equal(t, w.quantity, got[i].Quantity)
		assert.Equal(t, w.relation, got[i].Relation, w.quantity)
		assert.InEpsilon(t, w.observed, value(t, got[i].Observed.Lo), 1e-10, w.quantity)
		assert.InEpsilon(t, w.claimed, value(t, got[i].Claimed.Lo), 1e-10, w.quantity)
	}
}

// The descent condition is an equality only at h = ¼, and δ is its own observed value.
func TestSideConditionsAreTakenAtTheCorner(t *testing.T) {
	evidence := atTheCorner(t.Context(), proofs.NewSubject(theory.Entropy()), proofs.Request{})
	conditions := evidence.Steps.Inequalities()
	require.Len(t, conditions, 9)
	assert.InEpsilon(t, 6.89e-6, value(t, conditions[1].Observed.Lo), 1e-10)
	assert.Equal(t, conditions[2].Claimed, conditions[2].Observed)
}

func value(t *testing.T, text string) float64 {
	t.Helper()
	f, _ := q(text).Float64()
	return f
}
