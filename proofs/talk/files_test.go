package talk

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs/internal/claimtest"
	"example.com/forgetful/proofs/theorem"
	"example.com/forgetful/prover"
)

func TestMain(m *testing.M) { seeded.Main(m, 30) }

func survey(t *testing.T, f theorem.File) *claimtest.Survey {
	checked, err := f.Checked()
	require.NoError(t, err)
	return &claimtest.Survey{Statements: checked.Statements()}
}

func hundredths(t *rapid.T, name string, most int64) *big.Rat {
	return big.NewRat(rapid.Int64Range(1, most).Draw(t, name), 100)
}

func shortRun(r *claimtest.Run) bool { return r.Rounds() == 200 }

func TestTheRepairsHoldAlongRealRuns(t *testing.T) {
	t.Parallel()
	s := survey(t, repairsProof)
	rapid.Check(t, func(t2 *rapid.T) {
		subject := builtins()[rapid.IntRange(0, 3).Draw(t2, "regularizer")]
		rule := dynamics.Rule{Regularizer: subject.Regularizer, Step: dynamics.Constant(hundredths(t2, "100η", 200))}
		run := claimtest.Play(t2, t, rule, hundredths(t2, "100δ", 50), shortRun)
		model := run.Model(theorem.Grounds(subject, assumptions.Constants{}, 128).Model)
		require.Empty(t2, s.Broken(t2, run, model))
	})
	assert.Equal(t, []string{"step"}, s.Unsettled())
}

// ogdaModel takes x and y from the run. A run does not show x̂, so that is made from its losses.
func ogdaModel(run *claimtest.Run) prover.Model {
	const prec = 128
	m := run.Model(prover.Model{Values: map[string]interval.Real{}, Functions: map[string]func(...interval.Real) interval.Real{}, Prec: prec})
	halfStep := interval.FloatOf(run.Eta).Mul(interval.Point(0.5))
	for player, name := range []string{"x", "y"} {
		hats := []interval.Float{{}, interval.Point(0.5)}
		for t := 1; t < run.Rounds(); t++ {
			hats = append(hats, hats[t].Sub(halfStep.Mul(run.Loss[player][t])).Max(interval.Point(0)).Min(interval.Point(1)))
		}
		m.Functions[name], m.Functions[name+"hat"] = claimtest.Sequence(run.Play[player], 0), claimtest.Sequence(hats, 0)
	}
	return m
}

func TestOGDAsProofHoldsAlongItsRunsAndNoOthers(t *testing.T) {
	t.Parallel()
	s := survey(t, ogdaProof)
	var brokenByOthers []string
	rapid.Check(t, func(t2 *rapid.T) {
		delta, step := hundredths(t2, "100δ", 50), dynamics.Constant(hundredths(t2, "100η", 33))
		run := claimtest.Play(t2, t, dynamics.OGDA(step), delta, shortRun)
		require.Empty(t2, s.Broken(t2, run, ogdaModel(run)))

		other := claimtest.Play(t2, t, withoutOptimism(step), delta, shortRun)
		brokenByOthers = append(brokenByOthers, survey(t, ogdaProof).Broken(t2, other, ogdaModel(other))...)
	})
	assert.Subset(t, []string{"start", "step", "steps", "corners"}, s.Unsettled())
	assert.Contains(t, brokenByOthers, "step")
	assert.Contains(t, brokenByOthers, "P_falls")
}
