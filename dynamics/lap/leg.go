package lap

import (
	"context"
	"math"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Quantity is a number that every round has.
type Quantity = leap.Quantity

// The quantities that the proof speaks of. See [leap.Quantity] for their meanings, and for others.
const (
	X         = leap.X
	Y         = leap.Y
	OneMinusX = leap.OneMinusX
	OneMinusY = leap.OneMinusY
	LossX     = leap.LossX
	LossY     = leap.LossY
	ArgumentX = leap.ArgumentX
	ArgumentY = leap.ArgumentY
	Gap       = leap.Gap
)

// Round is a round named by its number, or from the start or the end of a stage, as in T2 + M.
type Round = leap.Round

// Numbered is round t of the run.
func Numbered(t *big.Rat) Round { return leap.Numbered(t) }

// Leg is one stage of a lap. It answers for any round, within the stage or not. Whatever it cannot reach, and whatever
// a nil or zero Leg is asked for, is undefined.
type Leg struct {
	ctx context.Context // of the call that made it, as a round outside the stage takes more walking
	lap *Lap
	leg *leap.Leg
}

func (l *Leg) walked() *leap.Leg {
	if l == nil {
		return nil
	}
	return l.leg
}

// Start is the first round of the stage.
func (l *Leg) Start() Round { return l.walked().Start() }

// End is the round that ends the stage, which is the first one after it.
func (l *Leg) End() Round { return l.walked().End() }

// Length is End − Start.
func (l *Leg) Length() interval.Float { return l.walked().Length() }

// Max encloses the greatest value of q in the rounds from..to, both included, on all of those rounds and never on a
// sample.
func (l *Leg) Max(q Quantity, from, to Round) interval.Float {
	return l.ask(func(run *leap.Run) (interval.Float, error) { return run.Max(l.ctx, q, from, to) })
}

// Min is like [Leg.Max], for the least value.
func (l *Leg) Min(q Quantity, from, to Round) interval.Float {
	return l.ask(func(run *leap.Run) (interval.Float, error) { return run.Min(l.ctx, q, from, to) })
}

// At encloses q in one round.
func (l *Leg) At(q Quantity, r Round) interval.Float {
	return l.ask(func(run *leap.Run) (interval.Float, error) { return run.At(l.ctx, q, r) })
}

// Reaches encloses the first round of the stage in which q is at least the level. It reads only the stage's own
// blocks, so it is quick but may be wide. It is undefined unless some round certainly reaches the level.
func (l *Leg) Reaches(q Quantity, level interval.Float) Round {
	if l.walked() == nil {
		return Round{}
	}
	earliest := math.Inf(1)
	for b, err := range l.lap.run.Blocks(l.ctx, l.Start(), l.End().Previous()) {
		if err != nil {
			break
		}
		if level.LessEq(b.At(q)) == interval.No {
			continue
		}
		earliest = min(earliest, b.At(leap.T).Lo)
		if certain, ok := b.Certain(); ok {
			first, last := certain.Ends()
			for _, round := range []leap.Block{first, last} {
				if level.LessEq(round.At(q)) == interval.Yes {
					return leap.Somewhere(interval.Float{Lo: earliest, Hi: round.At(leap.T).Hi})
				}
			}
		}
	}
	return Round{}
}

func (l *Leg) ask(question func(*leap.Run) (interval.Float, error)) interval.Float {
	if l.walked() != nil {
		if answer, err := question(l.lap.run); err == nil {
			return answer
		}
	}
	return interval.Undefined()
}

// Play encloses both strategies of a round, at the precision of like. That can tell y from ½ where float64 cannot.
func (l *Leg) Play(r Round, like interval.Real) (x, y []interval.Real) {
	if l.walked() == nil {
		return make([]interval.Real, 2), make([]interval.Real, 2)
	}
	play := func(rule dynamics.Rule, a interval.Float) []interval.Real {
		eta := like.FromRat(rule.Step.Eta())
		f := theory.Bind(rule.Regularizer, eta)
		lo, hi := f(eta.Mul(eta.FromFloat(a.Lo))), f(eta.Mul(eta.FromFloat(a.Hi)))
		return []interval.Real{lo.X.Hull(hi.X), lo.Z.Hull(hi.Z)}
	}
	return play(l.lap.pair.X, l.At(ArgumentX, r)), play(l.lap.pair.Y, l.At(ArgumentY, r))
}
