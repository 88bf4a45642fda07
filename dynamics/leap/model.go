package leap

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// model is a match made ready for leaping. Its arrays are indexed by player, and player i plays against 1 − i.
type model struct {
	players [2]player
	precise [2]exactPlayer
}

// exactPlayer holds a player's constants at high precision, from which those in float64 are rounded.
type exactPlayer struct {
	rule    dynamics.Rule // with a regularizer of moderate size, and the step that goes with it
	prec    uint
	gives   line
	balance *big.Rat // or nil
	origins [2]interval.Real
	lo, hi  interval.Real // undefined where F has no such limit
	start   interval.Real // S before round 1
}

// Check returns an error unless the match can be leaped: two rules with constant steps, on a 2×2 game.
func Check(match dynamics.Match) error {
	rules, ok := match.Rules()
	if match.Game == nil || !ok {
		return errors.New("leaps need a game and two built-in learners")
	}
	if rows, cols := match.Game.Size(); rows != 2 || cols != 2 {
		return fmt.Errorf("leaps need a 2×2 game, and this one is %d×%d", rows, cols)
	}
	if shared := rules[0].Regularizer; shared != nil && shared == rules[1].Regularizer {
		if err := shared.Plays(2); err != nil {
			return err
		}
	}
	for i, rule := range rules {
		if eta := rule.Step.Eta(); eta == nil || eta.Sign() <= 0 {
			return errors.New("leaps need a constant step η > 0")
		}
		rule.Step = dynamics.Constant(big.NewRat(1, 1)) // a regularizer of extreme size needs a step beyond the usual limits
		if err := rule.Check(2); err != nil {
			return fmt.Errorf("%c-player: %w", "xy"[i], err)
		}
	}
	return nil
}

// newModel takes a match that has passed [Check]. Its constants have bits to spare for that many exact rounds.
func newModel(match dynamics.Match, rounds int) *model {
	difference := func(i, j, k, l int) *big.Rat { return new(big.Rat).Sub(match.Game.Entry(i, j), match.Game.Entry(k, l)) }
	losses := [2]line{
		{difference(0, 0, 1, 0), difference(0, 1, 1, 1)},
		{difference(0, 1, 0, 0), difference(1, 1, 1, 0)},
	}
	rules, _ := match.Rules()
	var steps [2]*big.Rat
	for i := range rules {
		rules[i].Regularizer, steps[i] = rules[i].Regularizer.Rescaled(rules[i].Step.Eta())
		rules[i].Step = dynamics.Constant(steps[i])
	}
	prec := precisionFor(losses) + bitsLost(losses, steps, rounds)
	m, nash := &model{}, equilibrium(losses)
	for i, rule := range rules {
		opposing, step := losses[1-i], steps[1-i]
		gives := line{new(big.Rat).Mul(step, opposing[0]), new(big.Rat).Mul(step, opposing[1])}
		m.precise[i] = newExactPlayer(rule, gives, prec)
		m.players[i] = m.precise[i].rounded()
		m.players[i].gap = newGapTerm(losses[i], nash[1-i], step)
	}
	return m
}

// precisionFor is enough to hold the difference of two constants to float64's accuracy. An equilibrium may lie as close
// to ½ or to the boundary as the largest fraction in the game allows, up to the range of float64.
func precisionFor(losses [2]line) uint {
	const spare, floatRange = 96, 1100
	bits := 0
	for _, l := range losses {
		bits = max(bits, l[0].Num().BitLen(), l[0].Denom().BitLen(), l[1].Num().BitLen(), l[1].Denom().BitLen())
	}
	return spare + uint(min(bits, floatRange))
}

// bitsLost estimates what plain intervals lose in some rounds: a bit in each, and more with a large step.
func bitsLost(losses [2]line, steps [2]*big.Rat, rounds int) uint {
	const most = 4096
	perRound := 1.0
	for i, l := range losses {
		gain := interval.FloatOf(l[0]).Sub(interval.FloatOf(l[1])).Mul(interval.FloatOf(steps[i]))
		perRound = max(perRound, 1+math.Log2(1+4*gain.Mag()))
	}
	return uint(min(float64(rounds)*min(perRound, most), most))
}

func newExactPlayer(rule dynamics.Rule, gives line, prec uint) exactPlayer {
	p := exactPlayer{rule: rule, prec: prec, gives: gives, balance: gives.root()}
	nothing := interval.Exact(new(big.Rat), prec)
	p.origins, p.start = [2]interval.Real{nothing, nothing}, nothing
	if p.balance != nil {
		p.origins[fromBalance] = p.argument(p.balance)
	}
	if rule.Regularizer.Clips(1, 2) {
		p.lo = p.argument(big.NewRat(1, 1))
	}
	if rule.Regularizer.Clips(0, 2) {
		p.hi = p.argument(new(big.Rat))
	}
	if rule.First != nil {
		p.start = p.argument(rule.First[0])
	}
	p.start = p.forget(p.start)
	return p
}

// argument is −R′(x), at which F is x. It is undefined where R has no finite slope.
func (p *exactPlayer) argument(x *big.Rat) interval.Real {
	u, err := p.rule.Regularizer.Argument([]*big.Rat{x, complement(x)}, p.prec)
	if err != nil {
		return interval.Real{}
	}
	return u[0]
}

// forget is the clip of mirror descent.
func (p *exactPlayer) forget(sum interval.Real) interval.Real {
	if p.rule.Algorithm.Mirror() && p.lo.Defined() {
		sum = sum.Max(p.lo)
	}
	if p.rule.Algorithm.Mirror() && p.hi.Defined() {
		sum = sum.Min(p.hi)
	}
	return sum
}

// in measures u in each frame.
func (p *exactPlayer) in(u interval.Real) [2]interval.Float {
	return [2]interval.Float{u.Float(), u.Sub(p.origins[fromBalance]).Float()}
}

// place measures the argument of x in each frame. The balance is at exactly 0 in its own.
func (p *exactPlayer) place(x *big.Rat) [2]interval.Float {
	u := p.in(p.argument(x))
	if p.balance != nil && p.balance.Cmp(x) == 0 {
		u[fromBalance] = zero
	}
	return u
}

func (p *exactPlayer) rounded() player {
	r := player{
		regularizer: p.rule.Regularizer, f: p.rule.Regularizer.Ranges(), eta: interval.FloatOf(p.rule.Step.Eta()),
		optimistic: p.rule.Algorithm.Optimistic(), mirror: p.rule.Algorithm.Mirror(),
		gives: theory.Strategy[interval.Float]{X: interval.FloatOf(p.gives[0]), Z: interval.FloatOf(p.gives[1])},
		gain:  interval.FloatOf(new(big.Rat).Sub(p.gives[0], p.gives[1])),
	}
	if gamma := p.rule.Discount; gamma != nil && complement(gamma).Sign() != 0 {
		r.discounted, r.forgetting = true, interval.FloatOf(complement(gamma))
		r.logDiscount = interval.Exact(gamma, 96+uint(gamma.Denom().BitLen())).Log().Float()
	}
	clips := r.mirror && (p.lo.Defined() || p.hi.Defined())
	r.start, r.remembers = p.start.Float(), !r.discounted && !clips
	if p.balance != nil {
		r.balanced = true
		r.balance = theory.Strategy[interval.Float]{X: interval.FloatOf(p.balance), Z: interval.FloatOf(complement(p.balance))}
	}
	limit := func(u interval.Real, otherwise float64) [2]interval.Float {
		if never := (interval.Float{Lo: otherwise, Hi: otherwise}); !u.Defined() {
			return [2]interval.Float{never, never}
		}
		return p.in(u)
	}
	lo, hi, balance := limit(p.lo, math.Inf(-1)), limit(p.hi, math.Inf(1)), p.origins[fromBalance].Float()
	r.frames[fromZero] = frame{balance: balance, lo: lo[fromZero], hi: hi[fromZero]}
	r.frames[fromBalance] = frame{origin: balance, lo: lo[fromBalance], hi: hi[fromBalance], leak: r.forgetting.Mul(balance)}
	return r
}
