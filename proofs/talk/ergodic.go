package talk

import (
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

const ergodicRounds, ergodicSamples = 300, 30

var omwuGames = games("ergodic-omwu", "η ≤ ½, and every T up to 300", ergodicSamples, func(s *proofs.Source) run {
	r := drawRun(s, anySize, ergodicRounds, entropy())
	r.eta = s.Number("eta", upTo(leastStep, number("0.5")))
	return r
})

var ogdaGames = games("ergodic-ogda", "η ≤ 1/(√8‖A‖₂), and every T up to 300", ergodicSamples, func(s *proofs.Source) run {
	r := drawRun(s, anySize, ergodicRounds, euclidean())
	// The floor on 8‖A‖₂² keeps the step finite for a game of zeros.
	limit := squaredNorm(r.entries, r.game).Mul(interval.Point(8)).Max(interval.Point(0.01)).Sqrt().Inv()
	r.eta = s.Number("eta", upTo(leastStep, exact(interval.Round(new(big.Rat).SetFloat64(limit.Lo), 4, interval.Down))))
	return r
})

// squaredNorm has a float, and so a rational, at or above ‖A‖₂² as its upper end. AᵀA has no negative entry, so
// for any positive v its spectral radius is at most the largest (AᵀAv)ⱼ/vⱼ. The SVD only suggests a good v.
func squaredNorm(m proofs.Matrix, game *theory.Game) interval.Float {
	rows, cols := len(m), len(m[0])
	a := mat.NewDense(rows, cols, nil)
	a.Apply(func(i, j int, _ float64) float64 { return interval.FloatOf(m[i][j].Rat).Lo }, a)
	var svd mat.SVD
	var right mat.Dense
	v := make([]interval.Float, cols)
	if svd.Factorize(a, mat.SVDThinV) {
		svd.VTo(&right)
	}
	for j := range v {
		v[j] = interval.Point(1e-9) // keeps v positive
		if !right.IsEmpty() {
			v[j] = interval.Point(right.At(j, 0)).Abs().Add(v[j]).Upper()
		}
	}
	matrix := theory.BindGame(game, interval.Float{}, false)
	av, back := make([]interval.Float, rows), make([]interval.Float, cols)
	matrix.Losses(make([]interval.Float, rows), v, av, back)
	matrix.Losses(av, v, make([]interval.Float, rows), back)
	var bound interval.Float
	for j := range v {
		bound = bound.Max(back[j].Neg().Div(v[j]))
	}
	return bound.Upper()
}

// regret is the numerator of a bound of the form regret/T, with whether the step is small enough for it.
type regret func(r run, eta interval.Float) (bound interval.Float, applies bool)

func omwuRegret(r run, eta interval.Float) (interval.Float, bool) {
	rows, cols := r.game.Size()
	logSize := interval.Point(float64(rows * cols)).Log()
	return logSize.Div(eta).Add(eta).Add(eta), r.eta.Cmp(big.NewRat(1, 2)) <= 0
}

func ogdaRegret(r run, eta interval.Float) (interval.Float, bool) {
	uniform := func(n int) []interval.Float {
		return slices.Repeat([]interval.Float{interval.Point(float64(n)).Inv()}, n)
	}
	rows, cols := r.game.Size()
	losses := make([]interval.Float, rows+cols)
	theory.BindGame(r.game, eta, false).Losses(uniform(rows), uniform(cols), losses[:rows], losses[rows:])
	var squares interval.Float
	for _, l := range losses {
		squares = squares.Add(l.Mul(l))
	}
	return eta.Inv().Add(eta.Mul(squares)), eta.Mul(eta).Mul(squaredNorm(r.entries, r.game)).Hi <= 0.125
}

func ergodicOMWU(regret regret) *proofs.Claim {
	return proofs.Property("rate.ergodic-omwu", "for η ≤ ½, the gap of OMWU's average is at most ((ln d₁ + ln d₂)/η + 2η)/T",
		omwuGames, averageConverges(dynamics.OMWU, regret))
}

func ergodicOGDA(regret regret) *proofs.Claim {
	return proofs.Property("rate.ergodic-ogda", "for η ≤ 1/(√8‖A‖₂), the gap of OGDA's average is at most (1/η + η(‖ℓₓ¹‖² + ‖ℓᵧ¹‖²))/T",
		ogdaGames, averageConverges(dynamics.OGDA, regret))
}

func averageConverges(learner func(dynamics.Step) dynamics.Rule, regret regret) func(run) proofs.Comparison {
	return func(r run) proofs.Comparison {
		bound, applies := regret(r, interval.FloatOf(r.eta.Rat))
		if !applies {
			return proofs.Inapplicable("η is too large")
		}
		scaled := func(row dynamics.Row[interval.Float]) interval.Float { return row.Average.Mul(timeOf(row)) }
		return r.staysBelow(learner, "T·gap", scaled, bound)
	}
}
