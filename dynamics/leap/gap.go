package leap

import (
	"math/big"

	"example.com/forgetful/interval"
)

// gapTerm is one player's share of the duality gap.
//
// Write eₓ(y) and eᵧ(x) for the losses without their steps. The gap is the sum of the players' regrets,
// x·eₓ − min(eₓ, 0) + y·eᵧ − min(eᵧ, 0). Let (p, q) be an equilibrium. As the game is zero-sum, the terms in xy cancel,
// so (x − p)·eₓ(y) + (y − q)·eᵧ(x) = (x − p)·eₓ(q) + (y − q)·eᵧ(p). The gap is therefore a function of x,
//
//	max(q·eᵧ(x), (q − 1)·eᵧ(x)) + (x − p)·eₓ(q),
//
// plus the like function of y. No term is negative, so nothing cancels, however small the gap. The last one is 0 unless
// p is 0 or 1, so it is a multiple of x or of 1 − x.
type gapTerm struct {
	above, below interval.Float // q and q − 1, over the opponent's step
	perX, perZ   interval.Float
}

func (g *gapTerm) of(r reply) interval.Float {
	// Each of the two lines is the larger where it is not negative.
	regret := g.above.Mul(r.loss).Max(g.below.Mul(r.loss)).Max(zero)
	return regret.Add(g.perX.Mul(r.X)).Add(g.perZ.Mul(r.Z))
}

// slope encloses the change in the term per unit of x, between any two replies in r.
func (g *gapTerm) slope(r reply, gain interval.Float) interval.Float {
	line := g.above.Hull(g.below)
	switch {
	case r.loss.Lo >= 0:
		line = g.above
	case r.loss.Hi <= 0:
		line = g.below
	}
	return line.Mul(gain).Add(g.perX.Sub(g.perZ))
}

// line is a player's first loss minus its second, against the opponent's first action and against its second.
type line [2]*big.Rat

// at is the value against a probability of the first action.
func (l line) at(p *big.Rat) *big.Rat {
	value := new(big.Rat).Sub(l[0], l[1])
	return value.Add(value.Mul(value, p), l[1])
}

// root is the probability strictly between 0 and 1 at which the line changes sign, or nil if there is none.
func (l line) root() *big.Rat {
	if l[0].Sign()*l[1].Sign() >= 0 {
		return nil
	}
	fall := new(big.Rat).Sub(l[1], l[0])
	return fall.Quo(l[1], fall)
}

// equilibrium finds one. If no pair of actions is one, each line changes sign, and the two roots are.
func equilibrium(losses [2]line) [2]*big.Rat {
	content := func(action int, e *big.Rat) bool { return e.Sign() == 0 || (e.Sign() < 0) == (action == 0) }
	for i := range 2 {
		for j := range 2 {
			if content(i, losses[0][j]) && content(j, losses[1][i]) {
				return [2]*big.Rat{big.NewRat(int64(1-i), 1), big.NewRat(int64(1-j), 1)}
			}
		}
	}
	return [2]*big.Rat{losses[1].root(), losses[0].root()}
}

// newGapTerm takes the player's own line, the opponent's part q of the equilibrium, and the opponent's step.
func newGapTerm(own line, q, opposingStep *big.Rat) gapTerm {
	step := interval.FloatOf(opposingStep)
	e := interval.FloatOf(own.at(q)) // where it is positive p is 0, and where it is negative p is 1
	return gapTerm{
		above: interval.FloatOf(q).Div(step),
		below: interval.FloatOf(complement(q)).Neg().Div(step),
		perX:  e.Max(zero),
		perZ:  e.Neg().Max(zero),
	}
}

func complement(p *big.Rat) *big.Rat { return new(big.Rat).Sub(big.NewRat(1, 1), p) }
