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
	rule    dynamics.Rule // with a regularizer of moderate size; its step is in the opponent's gives
	zero    interval.Real // has the precision
	gives   line
	balance *big.Rat       // or nil
	mixed   mix            // the balance, enclosed
	origin  interval.Float // the argument of the balance, or 0
	exactly interval.Real  // the same, once it has been needed
	lo, hi  interval.Real  // undefined where F has no such limit
	start   interval.Real  // S before round 1
}

type mix = theory.Strategy[interval.Big]

// mixOf puts x on the first action, with the bits of a double word and some to spare.
func mixOf(x *big.Rat) mix {
	const prec = 128
	return mix{X: interval.BigOf(x, prec), Z: interval.BigOf(complement(x), prec)}
}

var unitStep = dynamics.Constant(big.NewRat(1, 1))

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
		rule.Step = unitStep // a regularizer of extreme size needs a step beyond the usual limits
		if err := rule.Check(2); err != nil {
			return fmt.Errorf("%c-player: %w", "xy"[i], err)
		}
	}
	return nil
}

// newModel takes a match that has passed [Check]. Its constants have bits to spare for that many exact rounds.
func newModel(match dynamics.Match, rounds int) *model {
	game := match.Game
	a, b, c, d := game.Entry(0, 0), game.Entry(0, 1), game.Entry(1, 0), game.Entry(1, 1)
	losses := [2]line{{difference(a, c), difference(b, d)}, {difference(b, a), difference(d, c)}}
	rules, _ := match.Rules()
	var steps [2]*big.Rat
	for i := range rules {
		rules[i].Regularizer, steps[i] = rules[i].Regularizer.Rescaled(rules[i].Step.Eta())
	}
	prec := precisionFor(losses) + bitsLost(losses, steps, rounds)
	m, nought := &model{}, interval.Exact(new(big.Rat), prec)
	for i, rule := range rules {
		opposing, step := losses[1-i], steps[1-i]
		gives := line{product(step, opposing[0]), product(step, opposing[1])}
		m.precise[i] = newExactPlayer(rule, gives, opposing.root(), nought)
		m.players[i] = m.precise[i].rounded(steps[i])
	}
	actions, pure := pureEquilibrium(losses)
	for i := range m.players {
		opponent := &m.players[1-i]
		if pure {
			m.players[i].gap = newGapTerm(pureStrategies[actions[1-i]], interval.FloatOf(losses[i][actions[1-i]]), opponent.eta)
		} else {
			m.players[i].gap = newGapTerm(opponent.balance, zero, opponent.eta)
		}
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
	if rounds == 0 {
		return 0
	}
	perRound := 1.0
	for i, l := range losses {
		gain := interval.FloatOf(l[0]).Sub(interval.FloatOf(l[1])).Mul(interval.FloatOf(steps[i]))
		perRound = max(perRound, 1+math.Log2(1+4*gain.Mag()))
	}
	return uint(min(float64(rounds)*min(perRound, most), most))
}

func newExactPlayer(rule dynamics.Rule, gives line, balance *big.Rat, zero interval.Real) exactPlayer {
	p := exactPlayer{rule: rule, zero: zero, gives: gives, balance: balance, start: zero}
	if p.balance != nil {
		p.mixed = mixOf(p.balance)
		p.origin = p.roundedArgument(p.balance, p.mixed)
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
	x = reduced(x)
	u, err := p.rule.Regularizer.Argument([]*big.Rat{x, complement(x)}, p.zero.Prec())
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

// sharp reports whether an enclosure is within a few floats of the best that there is.
func sharp(u interval.Float) bool { return width(u) <= 0x1p-48*least(u) }

// roundedArgument is the argument of x in float64, given its mix. High precision is needed only where it cancels, or
// is a fraction, which may make a tie.
func (p *exactPlayer) roundedArgument(x *big.Rat, m mix) interval.Float {
	if reg := p.rule.Regularizer; !reg.Rational(2) && x.Sign() > 0 && !x.IsInt() {
		strategy := theory.Strategy[interval.Double]{X: m.X.Double(), Z: m.Z.Double()}
		if u := theory.Threshold(reg, strategy).Float(); sharp(u) {
			return u
		}
	}
	return p.argument(x).Float()
}

// in measures u in each frame.
func (p *exactPlayer) in(u interval.Real) [2]interval.Float {
	return p.measure(u.Float(), func() interval.Real { return u })
}

// measure is in, for a u that is asked for at high precision only if it is near the balance.
func (p *exactPlayer) measure(u interval.Float, precise func() interval.Real) [2]interval.Float {
	offset := u.Sub(p.origin)
	if p.balance != nil && !sharp(offset) {
		if !p.exactly.Defined() {
			p.exactly = p.argument(p.balance)
		}
		offset = precise().Sub(p.exactly).Float()
	}
	return [2]interval.Float{u, offset}
}

// place measures the argument of x in each frame. The balance is at exactly 0 in its own.
func (p *exactPlayer) place(x *big.Rat) [2]interval.Float {
	if p.balance != nil && p.balance.Cmp(x) == 0 {
		return [2]interval.Float{p.origin, zero}
	}
	return p.measure(p.roundedArgument(x, mixOf(x)), func() interval.Real { return p.argument(x) })
}

func (p *exactPlayer) rounded(step *big.Rat) player {
	r := player{
		regularizer: p.rule.Regularizer, f: p.rule.Regularizer.Ranges(), eta: interval.FloatOf(step),
		optimistic: p.rule.Algorithm.Optimistic(), mirror: p.rule.Algorithm.Mirror(),
		gives: theory.Strategy[interval.Float]{X: interval.FloatOf(p.gives[0]), Z: interval.FloatOf(p.gives[1])},
	}
	r.unit = unitOf(r.f)
	if r.gain = r.gives.X.Sub(r.gives.Z); !sharp(r.gain) {
		r.gain = interval.FloatOf(difference(p.gives[0], p.gives[1]))
	}
	if gamma := p.rule.Discount; gamma != nil && complement(gamma).Sign() != 0 {
		r.discounted, r.forgetting = true, interval.FloatOf(complement(gamma))
		r.logDiscount = interval.Exact(gamma, 96+uint(gamma.Denom().BitLen())).Log().Float()
	}
	clips := r.mirror && (p.lo.Defined() || p.hi.Defined())
	r.start, r.remembers = p.start.Float(), !r.discounted && !clips
	if p.balance != nil {
		r.balanced = true
		r.balance = theory.Strategy[interval.Float]{X: p.mixed.X.Float(), Z: p.mixed.Z.Float()}
	}
	limit := func(u interval.Real, otherwise float64) [2]interval.Float {
		if never := (interval.Float{Lo: otherwise, Hi: otherwise}); !u.Defined() {
			return [2]interval.Float{never, never}
		}
		return p.in(u)
	}
	lo, hi, balance := limit(p.lo, math.Inf(-1)), limit(p.hi, math.Inf(1)), p.origin
	r.frames[fromZero] = frame{balance: balance, lo: lo[fromZero], hi: hi[fromZero]}
	r.frames[fromBalance] = frame{origin: balance, lo: lo[fromBalance], hi: hi[fromBalance], leak: r.forgetting.Mul(balance)}
	return r
}
