package proofs

import (
	"math/big"

	"gonum.org/v1/gonum/mat"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

var (
	omwuGames = games("ergodic-omwu", "η ≤ ½, and every T up to 300", 300, 30, func(s Source, c *Case) {
		c.Subject, c.Eta = entropy(), upTo(s, "η", number("0.01"), ratio(1, 2))
	})
	ogdaGames = games("ergodic-ogda", "η ≤ 1/(√8‖A‖₂), and every T up to 300", 300, 30, func(s Source, c *Case) {
		// The second term keeps the step finite for a game of zeros.
		limit := squaredNorm(c).Mul(interval.Point(8)).Max(interval.Point(0.01)).Sqrt().Inv()
		c.Subject, c.Eta = euclidean(), upTo(s, "η", number("0.01"), Number{interval.Round(new(big.Rat).SetFloat64(limit.Lo), 4, interval.Down)})
	})
)

// squaredNorm has a float, and so a rational, at or above ‖A‖₂² as its upper end. AᵀA has no negative entry, so
// for any positive v its spectral radius is at most the largest (AᵀAv)ⱼ/vⱼ. The SVD only suggests a good v.
func squaredNorm(c *Case) interval.Float {
	rows, cols := len(c.Game), len(c.Game[0])
	a := mat.NewDense(rows, cols, nil)
	a.Apply(func(i, j int, _ float64) float64 { return interval.FloatOf(c.Game[i][j].Rat).Lo }, a)
	var svd mat.SVD
	var right mat.Dense
	v := make([]interval.Float, cols)
	if svd.Factorize(a, mat.SVDThinV) {
		svd.VTo(&right)
	}
	for j := range v {
		if v[j] = interval.Point(1e-9); !right.IsEmpty() {
			v[j] = interval.Point(right.At(j, 0)).Abs().Add(v[j]).Upper()
		}
	}
	matrix := theory.BindGame(c.game(), interval.Float{}, false)
	av, back := make([]interval.Float, rows), make([]interval.Float, cols)
	matrix.Losses(make([]interval.Float, rows), v, av, back)
	matrix.Losses(av, v, make([]interval.Float, rows), back)
	var bound interval.Float
	for j := range v {
		bound = bound.Max(back[j].Neg().Div(v[j]))
	}
	return bound.Upper()
}

// regret is the numerator of a bound of the form regret/T, given whether the step is small enough.
type regret func(c *Case, eta interval.Float) (bound interval.Float, applies bool)

func omwuRegret(c *Case, eta interval.Float) (interval.Float, bool) {
	logSize := interval.Point(float64(len(c.Game) * len(c.Game[0]))).Log()
	return logSize.Div(eta).Add(eta).Add(eta), c.Eta.Cmp(big.NewRat(1, 2)) <= 0
}

func ogdaRegret(c *Case, eta interval.Float) (interval.Float, bool) {
	uniform := func(n int) (p []interval.Float) {
		for range n {
			p = append(p, interval.Point(float64(n)).Inv())
		}
		return p
	}
	rows, cols := len(c.Game), len(c.Game[0])
	losses := make([]interval.Float, rows+cols)
	theory.BindGame(c.game(), eta, false).Losses(uniform(rows), uniform(cols), losses[:rows], losses[rows:])
	var squares interval.Float
	for _, l := range losses {
		squares = squares.Add(l.Mul(l))
	}
	return eta.Inv().Add(eta.Mul(squares)), eta.Mul(eta).Mul(squaredNorm(c)).Hi <= 0.125
}

var (
	rateErgodicOMWU = ergodic("rate.ergodic-omwu", "for η ≤ ½, the gap of OMWU's average is at most ((ln d₁ + ln d₂)/η + 2η)/T",
		omwuGames, dynamics.OMWU, omwuRegret)
	rateErgodicOGDA = ergodic("rate.ergodic-ogda", "for η ≤ 1/(√8‖A‖₂), the gap of OGDA's average is at most (1/η + η(‖ℓₓ¹‖² + ‖ℓᵧ¹‖²))/T",
		ogdaGames, dynamics.OGDA, ogdaRegret)
)

func ergodic(name, statement string, space *Space, learner func(dynamics.Step) dynamics.Rule, regret regret) *Claim {
	return &Claim{Name: name, Statement: statement, Expected: theory.Tested, Space: space, check: func(in *Instance) Outcome {
		bound, applies := regret(&in.Case, interval.FloatOf(in.Eta.Rat))
		if !applies {
			return inapplicable("η is too large")
		}
		var worst interval.Float
		var at int64
		match := dynamics.SelfPlay(in.game(), learner(dynamics.Constant(in.Eta.Rat)))
		for row, err := range match.Bounds(in.ctx, dynamics.Options{Rounds: in.Rounds, AllGaps: true}) {
			if err != nil {
				return undecided(err)
			}
			scaled := row.Average.Mul(interval.Point(float64(row.T)))
			if scaled.Hi >= worst.Hi {
				at = row.T
			}
			worst = worst.Max(scaled)
		}
		return conjunction(AtMost("T·gap", worst, bound).at(at))
	}}
}
