package theorem

import (
	"io/fs"
	"math/big"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/internal/claimtest"
	"example.com/forgetful/prover"
	"example.com/forgetful/theory"
)

// The proof files are about a recursion of their own. These tests evaluate everything in them, the recursion, the
// hypotheses, the lemmas and the invariants, along trajectories from package dynamics.

func TestMain(m *testing.M) { seeded.Main(m, 30) }

func survey(t *testing.T, f File) *claimtest.Survey {
	checked, err := f.Checked()
	require.NoError(t, err)
	return &claimtest.Survey{Statements: checked.Statements()}
}

// firstLap marks the stage times, and any other end, and goes a little past Texit.
func firstLap(t require.TestingT, test *testing.T, rule dynamics.Rule, delta *big.Rat, mark func(*claimtest.Run, int)) *claimtest.Run {
	xStar, yStar := theory.Equilibrium(delta)
	xEdge, yEdge := float(xStar), float(yStar)
	return claimtest.Play(t, test, rule, delta, func(r *claimtest.Run) bool {
		now := r.Rounds()
		x, y := r.Play[dynamics.X][now], r.Play[dynamics.Y][now]
		r.EndIf("Ts", "", interval.Point(0.75).LessEq(x))
		r.EndIf("T1", "", xEdge.LessEq(x))
		r.EndIf("T2", "T1", yEdge.LessEq(y))
		r.EndIf("Texit", "T2", x.Less(xEdge))
		mark(r, now)
		return r.Ends["Texit"] > 0 && now > r.Ends["Texit"]+3
	})
}

func oftrl(reg *theory.Regularizer, eta *big.Rat) dynamics.Rule {
	return dynamics.Rule{Regularizer: reg, Step: dynamics.Constant(eta)}
}

// level is the argument at which F is p, times a scale.
func level(reg *theory.Regularizer, scale interval.Real) func(...interval.Real) interval.Real {
	return func(p ...interval.Real) interval.Real {
		return theory.Threshold(reg, theory.StrategyOf(p[0])).Mul(scale)
	}
}

func TestTheTalksProofHoldsAlongRealLaps(t *testing.T) {
	t.Parallel()
	// This δ′ is near the largest that Assumption 2 allows, so that a lap has only some 400,000 rounds.
	given := assumptions.Constants{C2: q("1e-7"), C3: q("0.5"), DeltaMax: q("1.3e-5")}
	s := survey(t, talkProof)
	for _, reg := range []*theory.Regularizer{theory.Euclidean(), theory.Entropy()} {
		subject := proofs.NewSubject(reg)
		a := subject.Assumptions(given)
		require.Equal(t, interval.Yes, a.All().Holds())
		run := firstLap(t, t, oftrl(reg, a.Report().EtaMax()), given.DeltaMax, func(*claimtest.Run, int) {})
		model := run.Model(talkGrounds(subject, a).Model)
		model.Functions["reach"] = level(reg, model.Values["δ"].Frac(1, 1))
		run.Ends["T3"] = run.Ends["T2"] + 35 // about, so that rounds are drawn there too
		rapid.Check(t, func(t *rapid.T) { require.Empty(t, s.Broken(t, run, model)) })
	}
	assert.Equal(t, []string{"step"}, s.Unsettled())
}

func sharpRun(t *rapid.T, test *testing.T, algorithm dynamics.Algorithm) (*claimtest.Run, prover.Model) {
	reg := theory.MustParse(rapid.SampledFrom([]string{"entropy", "euclidean", "logbarrier", "tsallis", "1/x"}).Draw(t, "regularizer"))
	subject := proofs.NewSubject(reg)
	delta := ratio(rapid.Int64Range(10, 20).Draw(t, "1000δ"), 1000)
	eta := exact(subject.Assumptions(assumptions.Constants{}).Report().EtaMax()).Times(ratio(rapid.Int64Range(7, 10).Draw(t, "40h"), 10))
	c := chooseBound(subject, proofs.Number{}, corner{delta, eta})
	require.Equal(t, interval.Yes, c.follows(sharpName).Holds())

	h, rule := float(eta.Times(c.L).Rat), oftrl(reg, eta.Rat)
	rule.Algorithm = algorithm
	run := firstLap(t, test, rule, delta.Rat, func(r *claimtest.Run, now int) {
		v := h.Mul(r.Sum[dynamics.Y][now-1])
		r.EndIf("TV", "", float(c.V.Rat).LessEq(v))
		r.EndIf("TQ", "T1", v.Add(h.Mul(r.Loss[dynamics.Y][now-1])).LessEq(float(c.Q.Rat)))
	})
	model := run.Model(c.grounds().Model)
	model.Functions["θ"] = level(reg, model.Values["L"])
	return run, model
}

func TestTheSharperProofHoldsAlongRealLaps(t *testing.T) {
	t.Parallel()
	s := survey(t, sharpProof)
	rapid.Check(t, func(t2 *rapid.T) {
		run, model := sharpRun(t2, t, dynamics.OFTRL)
		require.Empty(t2, s.Broken(t2, run, model))
	})
	assert.Equal(t, []string{"step", "moves", "at_first"}, s.Unsettled())
}

func TestAnotherLearnerBreaksTheRecursion(t *testing.T) {
	t.Parallel()
	s := survey(t, sharpProof)
	broken := map[string]bool{}
	rapid.Check(t, func(t2 *rapid.T) {
		run, model := sharpRun(t2, t, dynamics.FTRL)
		for _, name := range s.Broken(t2, run, model) {
			broken[name] = true
		}
	})
	assert.True(t, broken["step"], broken)
}

func edited(t *testing.T, name, old, changed string) File {
	folder := fstest.MapFS{}
	for _, file := range []string{"game.proof", "oftrl.proof", name} {
		text, err := fs.ReadFile(files, file)
		require.NoError(t, err)
		folder[file] = &fstest.MapFile{Data: []byte(strings.Replace(string(text), old, changed, 1))}
	}
	return NewFile(name, folder)
}

func TestAChangedProofFailsAtTheStepThatItBreaks(t *testing.T) {
	t.Parallel()
	subject := proofs.NewSubject(theory.Entropy())
	talk := talkGrounds(subject, subject.Assumptions(assumptions.Constants{}))
	sharp := chooseBound(subject, proofs.Number{}, corner{}).grounds()
	for _, c := range []struct{ file, old, changed, want string }{
		{"talk.proof", "gap >= c2 at T3", "gap >= 0.9 at T3", "theorem.main: cannot show gap >= 0.9"},
		{"talk.proof", "keep Ey′ >= (t - 1)/5", "keep Ey′ >= (t - 1)/4", "phase warmup: cannot show that a step keeps Ey′ >= (t - 1)/4"},
		{"talk.proof", "becomes Ex′ + ex", "becomes Ex′/2 + ex", "phase warmup"},
		{"talk.proof", "falls c3*δ/2", "falls δ", "phase wait: cannot show that it ends"},
		// These proofs go through, from a hypothesis that is not the one established.
		{"talk.proof", "δ <= δ′ and η <= 1/(4*L)", "δ <= δ′ and η <= 1/(5*L)", "nothing establishes regime"},
		{"talk.proof", "0 <= F(u) <= 1", "0 <= F(u) <= 1 and F(u) + F(-u) = 1", "nothing establishes range"},
		{"talk.proof", "0 < c1 and", "1/20 <= c1 and", "an assumption fails: constants"},
		{"sharp.proof", "and gap >= c at TQ", "and gap >= 0.9 at TQ", "theorem.sharp: cannot show gap >= 0.9"},
		{"sharp.proof", "K <= 4/15", "K <= 1/2", "small_k: cannot show k <= 4/15"},
	} {
		grounds, name := talk, conclusion.name
		if c.file == "sharp.proof" {
			grounds, name = sharp, sharpName
		}
		got := edited(t, c.file, c.old, c.changed).Follows(grounds, name)
		assert.Equal(t, interval.Unknown, got.Holds(), c.changed)
		assert.Contains(t, got.Reason(), c.want)
	}
}
