package proofs

import (
	"context"
	"slices"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Facts about A_δ. Each is proved for all 0 < δ ≤ ½ by exact algebra on the game's own matrix.

// position is A_δ with a strategy for each player, in exact numbers.
type position struct {
	delta, x, y interval.Real
	lx, ly      []interval.Real // Ay and −Aᵀx
}

// hardGame is a family of games in δ whose entries are linear in δ.
type hardGame func(delta Number) *theory.Game

func theHardGame(delta Number) *theory.Game { return theory.HardGame(delta.Rat) }

func (g hardGame) at(delta, x, y interval.Real) position {
	p := position{delta, x, y, make([]interval.Real, 2), make([]interval.Real, 2)}
	one := delta.Frac(1, 1)
	theory.BindGame(g(Number{delta.Rat()}), delta, false).Losses([]interval.Real{x, one.Sub(x)}, []interval.Real{y, one.Sub(y)}, p.lx, p.ly)
	return p
}

func (p position) ex() interval.Real  { return p.lx[0].Sub(p.lx[1]) }
func (p position) ey() interval.Real  { return p.ly[0].Sub(p.ly[1]) }
func (p position) gap() interval.Real { return theory.GapOfLosses(p.lx, p.ly) }

var exactZero = interval.Exact(ratio(0, 1).Rat, 256)

func frac(num, den int64) interval.Real     { return exactZero.Frac(num, den) }
func onePlus(v interval.Real) interval.Real { return v.Add(frac(1, 1)) }

// bernstein gives the Bernstein coefficients on [0, ½] of a polynomial in δ of degree at most 2. Its values there are
// weighted means of them, and for δ > 0 the last has a positive weight.
func bernstein(f func(delta interval.Real) interval.Real) []interval.Real {
	first, middle, last := f(frac(0, 1)), f(frac(1, 4)), f(frac(1, 2))
	return []interval.Real{first, middle.Add(middle).Sub(first.Add(last).Mul(frac(1, 2))), last}
}

// nonNegative covers all δ in [0, ½] and all s and t in [0, 1], for an f that is also linear in each of s and t.
func nonNegative(quantity string, f func(delta, s, t interval.Real) interval.Real) Comparison {
	var coefficients []interval.Real
	for corner := range int64(4) {
		coefficients = append(coefficients, bernstein(func(delta interval.Real) interval.Real {
			return f(delta, frac(corner/2, 1), frac(corner%2, 1))
		})...)
	}
	least := coefficients[0]
	for _, c := range coefficients {
		least = least.Min(c)
	}
	return AtLeast(quantity, least, exactZero)
}

// gameClaim settles a claim by algebra, and refutes it only by a point at which it fails.
func gameClaim(name, statement string, g hardGame, atPoint func(position) Outcome, algebra func() []Comparison) *Claim {
	claim := &Claim{Name: name, Statement: statement, Expected: theory.Proved, Space: profiles}
	claim.check = func(in *Instance) Outcome { return atPoint(g.at(in.real(in.Delta), in.real(in.X), in.real(in.Y))) }
	claim.prove = func(ctx context.Context, _ *Subject, _ Request) Result {
		if conjunction(algebra()...).Verdict.Holds() {
			return proved("0 < δ ≤ ½, all strategies", Outcome{Verdict: theory.Tested})
		}
		result := Group{Claims: []*Claim{claim}}.sample(ctx)[0]
		if result.Verdict != theory.Refuted {
			result.Verdict, result.Reason = theory.Undecided, "the algebra does not go through"
		}
		return result
	}
	return claim
}

var gameLossRange = lossRange(theHardGame)

func lossRange(g hardGame) *Claim {
	room := func(p position) []interval.Real {
		return []interval.Real{p.ey().Add(p.delta), frac(1, 1).Sub(p.ey()), p.ex().Add(frac(1, 2)), frac(1, 2).Add(p.delta).Sub(p.ex())}
	}
	names := []string{"eᵧ + δ", "1 − eᵧ", "eₓ + ½", "½ + δ − eₓ"}
	return gameClaim("game.loss-range", "eᵧ ∈ [−δ, 1] and eₓ ∈ [−½, ½ + δ]", g,
		func(p position) Outcome {
			var parts []Comparison
			for i, v := range room(p) {
				parts = append(parts, AtLeast(names[i], v, exactZero))
			}
			return conjunction(parts...)
		},
		func() (parts []Comparison) {
			for i, name := range names {
				parts = append(parts, nonNegative(name, func(delta, s, t interval.Real) interval.Real { return room(g.at(delta, s, t))[i] }))
			}
			return parts
		})
}

var gameBadRegion = badRegion(theHardGame)

func badRegion(g hardGame) *Claim {
	return gameClaim("game.bad-region", "x ≥ 1/(1 + δ) and y ≥ ½ + c give gap ≥ c", g,
		func(p position) Outcome {
			if p.x.Less(onePlus(p.delta).Inv()) == interval.Yes || p.y.Less(frac(1, 2)) == interval.Yes {
				return inapplicable("the strategies are not in the bad region")
			}
			return conjunction(AtLeast("gap", p.gap(), p.y.Sub(frac(1, 2))))
		},
		func() []Comparison {
			// The gap is at least (Aᵀx)₁ − (Ay)₂. Put x = (1 + sδ)/(1 + δ) and y = (1 + t)/2, and clear the denominator.
			return []Comparison{nonNegative("gap − c", func(delta, s, t interval.Real) interval.Real {
				p := g.at(delta, onePlus(s.Mul(delta)).Div(onePlus(delta)), onePlus(t).Mul(frac(1, 2)))
				return p.ly[0].Neg().Sub(p.lx[1]).Sub(t.Mul(frac(1, 2))).Mul(onePlus(delta))
			})}
		})
}

var gameEquilibrium = equilibrium(theHardGame)

func equilibrium(g hardGame) *Claim {
	star := func(delta interval.Real) position {
		return g.at(delta, onePlus(delta).Inv(), onePlus(delta).Inv().Mul(frac(1, 2)))
	}
	return gameClaim("game.equilibrium", "x* = 1/(1 + δ), y* = 1/(2(1 + δ)) has gap 0, and no other point does", g,
		func(p position) Outcome {
			s := star(p.delta)
			parts := []Comparison{AtMost("gap at (x*, y*)", s.gap(), exactZero)}
			if p.x.Sub(s.x).Abs().Add(p.y.Sub(s.y).Abs()).LessEq(exactZero) == interval.No {
				parts = append(parts, Above("gap elsewhere", p.gap(), exactZero))
			}
			return conjunction(parts...)
		},
		func() (parts []Comparison) {
			// Both players are indifferent at (x*, y*), so the gap there is 0.
			for _, e := range []func(position) interval.Real{position.ex, position.ey} {
				for _, c := range bernstein(func(delta interval.Real) interval.Real { return e(star(delta)).Mul(onePlus(delta)) }) {
					parts = append(parts, AtMost("|e| at (x*, y*)", c.Abs(), exactZero))
				}
			}
			// Against any move away from it, one of the opponent's two losses falls. So the gap is then positive.
			for _, slope := range []func(from, to position) interval.Real{
				func(from, to position) interval.Real { return to.lx[0].Sub(from.lx[0]) },
				func(from, to position) interval.Real { return from.lx[1].Sub(to.lx[1]) },
				func(from, to position) interval.Real { return from.ly[0].Sub(to.ly[0]) },
				func(from, to position) interval.Real { return to.ly[1].Sub(from.ly[1]) },
			} {
				c := bernstein(func(delta interval.Real) interval.Real {
					return slope(g.at(delta, exactZero, exactZero), g.at(delta, frac(1, 1), frac(1, 1)))
				})
				parts = slices.Concat(parts, []Comparison{AtLeast("slope", c[0].Min(c[1]), exactZero), Above("slope", c[2], exactZero)})
			}
			return parts
		})
}

var gameSubregularity = measurement("game.subregularity", "gap ≥ c·(distance to equilibrium), with c depending on the game",
	"the largest c on A_δ, with distance in (x[1], y[1])", func(context.Context) ([]Figure, error) {
		// The gap is a function of x plus one of y, each linear on either side of the equilibrium. So gap/distance
		// is least along one of the four axis directions.
		var figures []Figure
		for _, text := range []string{"0.1", "0.01", "1e-6", "1e-30"} {
			delta := exactZero.FromRat(number(text).Rat)
			xStar := onePlus(delta).Inv()
			yStar, c := xStar.Mul(frac(1, 2)), frac(1, 1)
			for _, end := range []interval.Real{exactZero, frac(1, 1)} {
				c = c.Min(hardGame(theHardGame).at(delta, end, yStar).gap().Div(end.Sub(xStar).Abs()))
				c = c.Min(hardGame(theHardGame).at(delta, xStar, end).gap().Div(end.Sub(yStar).Abs()))
			}
			figures = append(figures, Figure{"δ = " + text, c.Enclosure(6), Same})
		}
		return figures, nil
	})
