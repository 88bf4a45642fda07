package leap

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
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
	var regret interval.Float
	if !(r.loss.Hi <= 0) {
		regret = regret.Max(g.above.Mul(r.loss))
	}
	if !(r.loss.Lo >= 0) {
		regret = regret.Max(g.below.Mul(r.loss))
	}
	if g.perX == zero && g.perZ == zero {
		return regret
	}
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

// pureEquilibrium finds a pair of actions that is an equilibrium. If there is none, each line changes sign, and the two
// roots are one.
func pureEquilibrium(losses [2]line) (actions [2]int, found bool) {
	content := func(action int, e *big.Rat) bool { return e.Sign() == 0 || (e.Sign() < 0) == (action == 0) }
	for i := range 2 {
		for j := range 2 {
			if content(i, losses[0][j]) && content(j, losses[1][i]) {
				return [2]int{i, j}, true
			}
		}
	}
	return actions, false
}

var pureStrategies = [2]theory.Strategy[interval.Float]{{X: one}, {Z: one}}

// newGapTerm takes the opponent's part q of the equilibrium, the player's own e against it, and the opponent's step.
// Where that e is positive p is 0, and where it is negative p is 1.
func newGapTerm(q theory.Strategy[interval.Float], e, opposingStep interval.Float) gapTerm {
	return gapTerm{above: q.X.Div(opposingStep), below: q.Z.Neg().Div(opposingStep), perX: e.Max(zero), perZ: e.Neg().Max(zero)}
}
