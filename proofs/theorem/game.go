package theorem

import (
	"context"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Facts about A_δ. Each is proved for all 0 < δ ≤ ½ by exact algebra on the game's own matrix.

// family is games whose entries are linear in δ. Tests put a wrong one in place of the hard game.
type family func(delta *big.Rat) *theory.Game

var hardGame family = theory.HardGame

// profile is δ with a strategy for each player, in exact numbers.
type profile struct{ delta, x, y interval.Real }

var profiles = &proofs.Space[profile]{
	Name: "profile", Description: "δ and a pair of strategies", Samples: 50,
	Draw: func(s *proofs.Source) profile {
		delta := s.Number("delta", upTo(theory.DeltaRange.Lo(), theory.DeltaRange.Hi()))
		xStar, yStar := theory.Equilibrium(delta.Rat)
		probability := proofs.Uniform(ratio(0, 1), ratio(1, 1))
		x := s.Number("x", probability.Favouring(exact(xStar), ratio(1, 1)))
		y := s.Number("y", probability.Favouring(exact(yStar), ratio(1, 2)))
		return profile{s.Real(delta), s.Real(x), s.Real(y)}
	},
}

// badProfiles has x ≥ x* and y ≥ ½.
var badProfiles = &proofs.Space[profile]{
	Name: "bad-profile", Description: "δ and a pair of strategies in the bad region", Samples: 20,
	Draw: func(s *proofs.Source) profile {
		delta := s.Number("delta", upTo(theory.DeltaRange.Lo(), theory.DeltaRange.Hi()))
		xStar, _ := theory.Equilibrium(delta.Rat)
		x := s.Number("x", proofs.Uniform(exact(xStar), ratio(1, 1)).Favouring(exact(xStar)))
		y := s.Number("y", proofs.Uniform(ratio(1, 2), ratio(1, 1)))
		return profile{s.Real(delta), s.Real(x), s.Real(y)}
	},
}

// position is a profile with its losses.
type position struct {
	profile
	lx, ly []interval.Real // Ay and −Aᵀx
}

func (g family) at(delta, x, y interval.Real) position {
	p := position{profile{delta, x, y}, make([]interval.Real, 2), make([]interval.Real, 2)}
	mixed := func(first interval.Real) []interval.Real { return []interval.Real{first, delta.Frac(1, 1).Sub(first)} }
	theory.BindGame(g(delta.Rat()), delta, false).Losses(mixed(x), mixed(y), p.lx, p.ly)
	return p
}

func (p position) ex() interval.Real  { return p.lx[0].Sub(p.lx[1]) }
func (p position) ey() interval.Real  { return p.ly[0].Sub(p.ly[1]) }
func (p position) gap() interval.Real { return theory.GapOfLosses(p.lx, p.ly) }

// gameClaim is proved by algebra, and refuted only by a position at which it fails.
func gameClaim(name, statement string, g family, space *proofs.Space[profile],
	check func(position) proofs.Comparison, algebra func() proofs.Comparison,
) *proofs.Claim {
	atProfile := func(p profile) proofs.Comparison { return check(g.at(p.delta, p.x, p.y)) }
	return proofs.Property(name, statement, space, atProfile).ProvedBy(func(context.Context, *proofs.Subject, proofs.Request) proofs.Evidence {
		return proofs.Evidence{Domain: "0 < δ ≤ ½, all strategies", Steps: algebra()}
	})
}

func lossRange(g family) *proofs.Claim {
	rooms := []struct {
		name  string
		value func(position) interval.Real
	}{
		{"eᵧ + δ", func(p position) interval.Real { return p.ey().Add(p.delta) }},
		{"1 − eᵧ", func(p position) interval.Real { return frac(1, 1).Sub(p.ey()) }},
		{"eₓ + ½", func(p position) interval.Real { return p.ex().Add(frac(1, 2)) }},
		{"½ + δ − eₓ", func(p position) interval.Real { return frac(1, 2).Add(p.delta).Sub(p.ex()) }},
	}
	return gameClaim("game.loss-range", "eᵧ ∈ [−δ, 1] and eₓ ∈ [−½, ½ + δ]", g, profiles,
		func(p position) proofs.Comparison {
			var all []proofs.Comparison
			for _, room := range rooms {
				all = append(all, proofs.AtLeast(room.name, room.value(p), zero))
			}
			return proofs.And(all...)
		},
		func() proofs.Comparison {
			var all []proofs.Comparison
			for _, room := range rooms {
				all = append(all, nonNegative(room.name, func(delta, x, y interval.Real) interval.Real { return room.value(g.at(delta, x, y)) }))
			}
			return proofs.And(all...)
		})
}

func badRegion(g family) *proofs.Claim {
	return gameClaim("game.bad-region", "x ≥ 1/(1 + δ) and y ≥ ½ + c give gap ≥ c", g, badProfiles,
		func(p position) proofs.Comparison {
			return proofs.AtLeast("gap", p.gap(), p.y.Sub(frac(1, 2)))
		},
		func() proofs.Comparison {
			// The gap is at least (Aᵀx)₁ − (Ay)₂. Put x = (1 + sδ)/(1 + δ) and c = t/2, and clear the denominator.
			return nonNegative("gap − c", func(delta, s, t interval.Real) interval.Real {
				x, c := onePlus(s.Mul(delta)).Div(onePlus(delta)), t.Mul(frac(1, 2))
				p := g.at(delta, x, frac(1, 2).Add(c))
				leastGap := p.ly[0].Neg().Sub(p.lx[1])
				return leastGap.Sub(c).Mul(onePlus(delta))
			})
		})
}

func equilibrium(g family) *proofs.Claim {
	star := func(delta interval.Real) position {
		x := onePlus(delta).Inv()
		return g.at(delta, x, x.Mul(frac(1, 2)))
	}
	return gameClaim("game.equilibrium", "x* = 1/(1 + δ), y* = 1/(2(1 + δ)) has gap 0, and no other point does", g, profiles,
		func(p position) proofs.Comparison {
			s := star(p.delta)
			distance := p.x.Sub(s.x).Abs().Add(p.y.Sub(s.y).Abs())
			return proofs.And(
				proofs.AtMost("gap at (x*, y*)", s.gap(), zero),
				proofs.Implies(proofs.Above("distance", distance, zero), proofs.Above("gap elsewhere", p.gap(), zero)))
		},
		func() proofs.Comparison {
			// Both players are indifferent at (x*, y*), so the gap there is 0.
			indifferent := func(e func(position) interval.Real) proofs.Comparison {
				return identicallyZero("e at (x*, y*)", func(delta interval.Real) interval.Real { return e(star(delta)).Mul(onePlus(delta)) })
			}
			// Against any move away from it, one of the opponent's two losses falls. So the gap is then positive.
			rises := func(loss func(position) interval.Real) proofs.Comparison {
				return positive("slope", func(delta interval.Real) interval.Real {
					return loss(g.at(delta, frac(1, 1), frac(1, 1))).Sub(loss(g.at(delta, zero, zero)))
				})
			}
			return proofs.And(
				indifferent(position.ex),
				indifferent(position.ey),
				rises(func(p position) interval.Real { return p.lx[0] }),
				rises(func(p position) interval.Real { return p.lx[1].Neg() }),
				rises(func(p position) interval.Real { return p.ly[0].Neg() }),
				rises(func(p position) interval.Real { return p.ly[1] }))
		})
}
