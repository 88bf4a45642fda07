package dynamics

import (
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// ownLearners is how one kind of number runs a learner that is not a [Rule].
type ownLearners[T any] struct {
	// start returns nil if the learner does.
	start func(learner Learner, actions int) Player[T]
	// check returns an error unless the values can be a strategy.
	check func(strategy []T) error
}

func ownInReals(like interval.Real) ownLearners[interval.Real] {
	start := func(learner Learner, actions int) Player[interval.Real] { return learner.Start(actions, like) }
	return ownLearners[interval.Real]{start, checkStrategy}
}

// checkStrategy refuses what is certainly no strategy. A fault that hides within the enclosures is no larger than
// their width, which every reported value includes.
func checkStrategy(strategy []interval.Real) error {
	const shownDigits = 8
	zero, whole := strategy[0].Frac(0, 1), strategy[0].Frac(1, 1)
	total := zero
	for _, p := range strategy {
		if p.Less(zero) == interval.Yes {
			return fmt.Errorf("one probability is %v", p.Enclosure(shownDigits))
		}
		total = total.Add(p)
	}
	if total.Less(whole) == interval.Yes || whole.Less(total) == interval.Yes {
		return fmt.Errorf("its probabilities sum to %v", total.Enclosure(shownDigits))
	}
	return nil
}

// ownInFloats gives prec bits to a learner that has no float64 player. If those are too few, it sets tooWide and
// the learner plays NaN.
func ownInFloats(prec uint, tooWide *bool) ownLearners[num.Plain] {
	like := interval.BigOf(new(big.Rat), prec)
	start := func(learner Learner, actions int) Player[num.Plain] {
		if learner, ok := learner.(FloatLearner); ok {
			in := func(loss num.Plain) float64 { return float64(loss) }
			return inPlain(learner.StartFloat(actions), in, func(p float64) num.Plain { return num.Plain(p) })
		}
		in := func(loss num.Plain) interval.Real { return like.FromFloat(float64(loss)).Real() }
		return inPlain(learner.Start(actions, like.Real()), in, func(p interval.Real) num.Plain {
			enclosure := p.Big(2 * settledBits)
			if !enclosure.Narrow(settledBits, false) {
				*tooWide = true
				return num.Plain(math.NaN())
			}
			return num.Plain(enclosure.Mid().Double().Nearest())
		})
	}
	return ownLearners[num.Plain]{start, checkFloatStrategy}
}

// settledBits makes an enclosure so narrow that more precision would hardly ever round it to another float64.
const settledBits = 80

func checkFloatStrategy(strategy []num.Plain) error {
	const rounding = 1e-9 // far above that of a sum of probabilities, and far below a mistake
	var total float64
	for _, p := range strategy {
		if !(p >= -rounding) {
			return fmt.Errorf("one probability is %v", p)
		}
		total += float64(p)
	}
	if math.Abs(total-1) > rounding {
		return fmt.Errorf("its probabilities sum to %v", total)
	}
	return nil
}

// plainPlayer lets a player with another kind of number take part in a float64 run.
type plainPlayer[T any] struct {
	player   Player[T]
	in       func(num.Plain) T
	out      func(T) num.Plain
	loss     []T
	strategy []num.Plain
}

func inPlain[T any](player Player[T], in func(num.Plain) T, out func(T) num.Plain) Player[num.Plain] {
	if player == nil {
		return nil
	}
	return &plainPlayer[T]{player: player, in: in, out: out}
}

func (p *plainPlayer[T]) Play() []num.Plain {
	p.strategy = appendAs(p.strategy[:0], p.player.Play(), p.out)
	return p.strategy
}

func (p *plainPlayer[T]) Observe(loss []num.Plain) {
	p.loss = appendAs(p.loss[:0], loss, p.in)
	p.player.Observe(p.loss)
}
