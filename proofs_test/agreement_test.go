package proofs_test

import (
	"math/big"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs/refute"
	"example.com/forgetful/theory"
)

// inside allows only for the reference's own error, which is far below the width of the enclosures.
func inside(t require.TestingT, want *big.Float, got interval.Big) {
	lo, hi, ok := got.Rats()
	require.True(t, ok)
	own := float(0x1p-170)
	require.True(t, fromRat(lo).Cmp(add(want, own)) <= 0 && sub(want, own).Cmp(fromRat(hi)) <= 0, "%.50g is not in %v", want, got)
}

var spellings = rapid.SampledFrom([][2]string{
	{"entropy", "entropy"}, {"euclidean", "euclidean"}, {"logbarrier", "logbarrier"}, {"tsallis:1/2", "tsallis"},
	{"entropy", "x*log(x)"}, {"logbarrier", "-log(x)"}, {"tsallis:1/2", "-2*x^0.5"},
})

func fraction(t *rapid.T, name string, lo, hi, den int64) *big.Rat {
	return big.NewRat(rapid.Int64Range(lo, hi).Draw(t, name), den)
}

func TestReferenceResponseIsEnclosed(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		names, eta, e := spellings.Draw(t, "reg"), fraction(t, "η", 1, 300, 100), fraction(t, "E", -3000, 3000, 70)
		want := references[names[0]].argmin(vector{mul(fromRat(eta), fromRat(e)), float(0)})
		got := theory.MustParse(names[1]).F(eta, e, uint(rapid.IntRange(53, 140).Draw(t, "bits")))
		inside(t, want[0], got.X.Big(160))
		inside(t, want[1], got.Z.Big(160))
	})
}

func TestReferenceLapIsEnclosed(t *testing.T) {
	t.Parallel()
	delta, eta := big.NewRat(1, 10), big.NewRat(3, 5)
	for name := range references {
		history, t1, t2, exit := lapOf(name, delta, eta, 450)
		stages, err := lap.First(t.Context(), lap.OFTRL(theory.MustParse(name), delta, eta))
		require.NoError(t, err)
		require.Equal(t, []interval.Float{interval.Point(float64(t1)), interval.Point(float64(t2)), interval.Point(float64(exit))},
			[]interval.Float{stages.T1, stages.T2, stages.Texit}, name)
		peak := slices.MaxFunc(history[t2:exit], func(a, b round) int { return a.gap.Cmp(b.gap) })
		inside(t, peak.gap, stages.PeakGap.Big(64))
	}
}

func TestReferenceConfirmsTheWitnesses(t *testing.T) {
	t.Parallel()
	confirmed := 0
	for _, r := range results(t) {
		if r.Witness == nil || r.Witness.Round == nil {
			continue
		}
		w := r.Witness
		at, err := strconv.Atoi(w.Round.Lo)
		require.NoError(t, err)
		require.LessOrEqual(t, at, 100, "%s: shrinking should find an early round", r.Claim)
		reg, delta, eta := w.Case["regularizer"].String(), w.Number("delta").Rat, w.Number("eta").Rat
		history, t1, t2, exit := lapOf(reg, delta, eta, at)
		now, before := history[at], history[at-1]
		dx, dy := sub(now.x[0], before.x[0]), sub(now.y[0], before.y[0])
		sumX := func(t int) *big.Float { return sub(history[t].sumX[0], history[t].sumX[1]) }
		l := map[string]float64{"entropy": 0.25, "euclidean": 0.5}[reg]
		assert.True(t, map[string]func() bool{
			"talk.x-rises": func() bool { return at <= t1 && dx.Sign() < 0 },
			"talk.y-falls": func() bool { return at <= t1 && dy.Sign() > 0 },
			"talk.y-step": func() bool {
				return t1 < at && at < t2 && dy.Cmp(mul(float(l), mul(fromRat(eta), fromRat(delta)))) > 0
			},
			"talk.x-keeps-rising": func() bool { return t1 < at && at <= t2 && dx.Sign() < 0 },
			"talk.y-keeps-rising": func() bool { return t2 < at && at <= exit && dy.Sign() < 0 },
			"talk.memory":         func() bool { return at == exit && sumX(at).Cmp(sumX(t1)) < 0 },
		}[r.Claim](), "%s: %v", r.Claim, w)
		confirmed++
	}
	assert.Equal(t, 6, confirmed)
}

func TestReferenceConfirmsARefutedRate(t *testing.T) {
	t.Parallel()
	rate, err := refute.ParseRate("3/sqrt(T)")
	require.NoError(t, err)
	eta := big.NewRat(1, 10)
	found, err := refute.Find(t.Context(), rate, theory.Entropy(), eta)
	require.NoError(t, err)
	at, err := strconv.Atoi(found.T.Lo)
	require.NoError(t, err)
	history, _, t2, exit := lapOf("entropy", found.Delta.Rat, eta, at)
	assert.True(t, t2 <= at && at < exit)
	assert.Positive(t, history[at].gap.Cmp(quo(float(3), sqrt(float(float64(at))))))
	inside(t, history[at].gap, interval.BigOf(interval.MustParse(found.Gap.Lo), 80).Hull(interval.BigOf(interval.MustParse(found.Gap.Hi), 80)))
}
