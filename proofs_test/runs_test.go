package proofs_test

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// twin is one regularizer, as the product reads it and as the reference has it.
type twin struct {
	text  string
	plain regularizer
}

// summand is a convex function of one probability, and its derivative.
type summand struct {
	format string
	slope  func(x *big.Float) *big.Float
}

var (
	square   = summand{"%s^2", func(x *big.Float) *big.Float { return add(x, x) }}
	summands = rapid.SampledFrom([]summand{
		square,
		{"(-log(%s))", func(x *big.Float) *big.Float { return quo(float(-1), x) }},
		{"%s^3", func(x *big.Float) *big.Float { return mul(float(3), mul(x, x)) }},
		{"(-sqrt(%s))", func(x *big.Float) *big.Float { return quo(float(-0.5), sqrt(x)) }},
		{"exp(%s)", exp},
		{"%s*log(%[1]s)", func(x *big.Float) *big.Float {
			if x.Sign() == 0 {
				return float(math.Inf(-1))
			}
			return add(log(x), float(1))
		}},
	})
)

// asymmetric draws a·f(x1) + b·g(x2) + c·x1. The tilt c often puts the minimum on the boundary.
func asymmetric(t *rapid.T, summands *rapid.Generator[summand]) twin {
	f, g := summands.Draw(t, "f"), summands.Draw(t, "g")
	a, b := fraction(t, "a", 2, 6, 4), fraction(t, "b", 2, 6, 4)
	c := big.NewRat(rapid.SampledFrom([]int64{5, -5, 3, -3, 1, 0}).Draw(t, "c"), 1)
	text := fmt.Sprintf("%v*%s + %v*%s + %v*x1", a, fmt.Sprintf(f.format, "x1"), b, fmt.Sprintf(g.format, "x2"), c)
	return twin{text, partials(func(x1, x2 *big.Float) vector {
		return vector{add(mul(fromRat(a), f.slope(x1)), fromRat(c)), mul(fromRat(b), g.slope(x2))}
	})}
}

func separable(t *rapid.T) twin {
	names := spellings.Draw(t, "reg")
	return twin{names[1], references[names[0]]}
}

func drawGame(t *rapid.T) (*theory.Game, []vector) {
	sizes := rapid.SampledFrom([]int{2, 2, 3})
	rows, cols := make([][]*big.Rat, sizes.Draw(t, "rows")), sizes.Draw(t, "columns")
	plain := make([]vector, len(rows))
	for i := range rows {
		for j := range cols {
			rows[i] = append(rows[i], fraction(t, "entry", -10, 30, 20))
			plain[i] = append(plain[i], fromRat(rows[i][j]))
		}
	}
	game, err := theory.NewGame(rows)
	require.NoError(t, err)
	return game, plain
}

// drawStart draws a strategy at which R has a gradient, on the boundary where that allows.
func drawStart(t *rapid.T, reg twin, actions int) (exact []*big.Rat, plain vector) {
	least := int64(0)
	if reg.text != "euclidean" && (strings.Contains(reg.text, "log") || strings.Contains(reg.text, "sqrt") || !strings.Contains(reg.text, "x1")) {
		least = 1
	}
	weights := rapid.SliceOfN(rapid.Int64Range(least, 5), actions, actions).Filter(func(w []int64) bool { return slices.Max(w) > 0 }).Draw(t, "start")
	var sum int64
	for _, w := range weights {
		sum += w
	}
	for _, w := range weights {
		exact = append(exact, big.NewRat(w, sum))
		plain = append(plain, fromRat(big.NewRat(w, sum)))
	}
	return exact, plain
}

func drawLearner(t *rapid.T, reg twin, algorithm dynamics.Algorithm, actions int, adaptive bool) (dynamics.Rule, learner) {
	step := fraction(t, "step", 1, 20, 10)
	rule := dynamics.Rule{Algorithm: algorithm, Regularizer: theory.MustParse(reg.text), Step: dynamics.Constant(step)}
	plain := learner{regularizer: reg.plain, eta: fromRat(step),
		mirror:     algorithm == dynamics.OMD || algorithm == dynamics.OOMD,
		optimistic: algorithm == dynamics.OFTRL || algorithm == dynamics.OOMD}
	switch variant := rapid.SampledFrom([]string{"plain", "start", "adaptive"}).Draw(t, "variant"); {
	case variant == "start":
		rule.First, plain.first = drawStart(t, reg, actions)
	case variant == "adaptive" && adaptive:
		rule.Step, plain.squares = dynamics.Adaptive(step), plain.eta
	}
	if !plain.mirror && rapid.Bool().Draw(t, "discounted") {
		rule.Discount = fraction(t, "γ", 1, 10, 10)
		plain.discount = fromRat(rule.Discount)
	}
	return rule, plain
}

// agree plays each of the four algorithms against a random one, in every mode that applies.
func agree(t *rapid.T, drawRegularizer func(actions int) twin, rounds int, exact bool) {
	game, a := drawGame(t)
	rows, cols := game.Size()
	regX, regY := drawRegularizer(rows), drawRegularizer(cols)
	algorithms := []dynamics.Algorithm{dynamics.OMD, dynamics.OOMD, dynamics.FTRL, dynamics.OFTRL}
	for _, algorithm := range algorithms {
		x, plainX := drawLearner(t, regX, algorithm, rows, !exact)
		y, plainY := drawLearner(t, regY, rapid.SampledFrom(algorithms).Draw(t, "y's algorithm"), cols, !exact)
		m, opt := dynamics.Match{Game: game, X: x, Y: y}, dynamics.Options{Rounds: int64(rounds), AllGaps: true}

		var want []vector
		gaps := float(0)
		for i, r := range playReference(a, plainX, plainY, rounds) {
			gaps = add(gaps, r.gap)
			want = append(want, slices.Concat(r.x, r.y, vector{r.gap, quo(gaps, float(float64(i+1)))}))
		}
		for row, err := range m.Certified(t.Context(), rapid.SampledFrom([]int{15, 30}).Draw(t, "digits"), opt) {
			require.NoError(t, err)
			for i, got := range compared(row) {
				inside(t, want[row.T-1][i], got)
			}
		}
		for row, err := range m.Float(t.Context(), opt) {
			require.NoError(t, err)
			for i, got := range compared(row) {
				nearest, _ := want[row.T-1][i].Float64()
				require.InDelta(t, nearest, got, 1e-6, "round %d in float64", row.T)
			}
		}
		if !exact {
			continue
		}
		for row, err := range m.Exact(t.Context(), opt) {
			require.NoError(t, err)
			for i, got := range compared(row) {
				inside(t, want[row.T-1][i], interval.BigOf(got, referenceBits))
			}
		}
	}
}

func compared[T any](row dynamics.Row[T]) []T {
	return slices.Concat(row.X, row.Y, []T{row.Gap, row.Mean})
}

func TestReferenceRunIsEnclosed(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) { agree(t, func(int) twin { return separable(t) }, 6, false) })
}

func TestReferenceRunOfAsymmetricFormulas(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		agree(t, func(actions int) twin {
			if actions > 2 {
				return twin{"entropy", references["entropy"]}
			}
			return asymmetric(t, summands)
		}, 5, false)
	})
}

func TestReferenceRunOfQuadraticsIsExact(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		agree(t, func(actions int) twin {
			if actions > 2 {
				return twin{"euclidean", references["euclidean"]}
			}
			return asymmetric(t, rapid.Just(square))
		}, 6, true)
	})
}
