package dynamics

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Stage is a part of the first lap. Each ends at the first round that qualifies.
type Stage uint8

// The stages, and the times that end them.
const (
	Warmup   Stage = iota // from round 1 until Ts, when x ≥ ¾
	StageI                // from round 1 until T1, when x ≥ 1/(1 + δ)
	StageII               // from T1 until T2 > T1, when y ≥ 1/(2(1 + δ))
	StageIII              // from T2 until Texit > T2, when x < 1/(1 + δ)
	stageCount
)

// String names the time that ends the stage.
func (s Stage) String() string { return [...]string{"Ts", "T1", "T2", "Texit"}[s] }

func (s Stage) player() int {
	if s == StageII {
		return Y
	}
	return X
}

// level is the strategy whose crossing ends the stage.
func level[T interval.Arithmetic[T]](s Stage, delta T) theory.Strategy[T] {
	x := delta.Add(delta.FromFloat(1)).Inv()
	switch s {
	case Warmup:
		return theory.StrategyOf(delta.FromFloat(0.75))
	case StageII:
		return theory.StrategyOf(x.Mul(delta.FromFloat(0.5)))
	default:
		return theory.Strategy[T]{X: x, Z: delta.Mul(x)}
	}
}

// threshold is the argument at which the probability is at the stage's level.
func threshold[T interval.Arithmetic[T]](reg *theory.Regularizer, s Stage, delta, eta T) T {
	return theory.Threshold(reg, level(s, delta)).Div(eta)
}

// Effort sets how tight a lap's enclosures are. They are sound at any effort.
type Effort struct {
	Tolerance float64 // the relative error that one block may add to E
	Opening   int     // how many rounds to take at high precision before leaping
	Blocks    int     // the budget for one stage
}

// Rising yields this effort and then four greater ones.
func (e Effort) Rising() iter.Seq[Effort] {
	return func(yield func(Effort) bool) {
		for range 5 {
			if !yield(e) {
				return
			}
			e.Tolerance, e.Opening = e.Tolerance/32, max(32, 6*e.Opening)
		}
	}
}

// Lap encloses the first lap of OFTRL on A_δ, stage by stage as asked. It is not safe for concurrent use.
type Lap struct {
	*leaper
	reg        *theory.Regularizer
	delta      interval.Float
	effort     Effort
	resolution float64 // relative, of a stage's time
	opening    opening
	legs       [stageCount]*Leg
	failures   [stageCount]error
}

// NewLap needs 0 < δ ≤ ½, η > 0, and a regularizer that plays two actions.
func NewLap(reg *theory.Regularizer, delta, eta *big.Rat, effort Effort) *Lap {
	reg, eta = reg.Rescaled(eta)
	l := &Lap{reg: reg, delta: interval.FloatOf(delta), effort: effort}
	l.leaper = newLeaper(reg, l.delta, interval.FloatOf(eta))
	// A second-order method's error over a stage is about the ⅔ power of that over one block.
	root := math.Cbrt(effort.Tolerance)
	l.resolution = root * root / 4
	if effort.Opening > 0 {
		l.opening = newOpening(reg, delta, eta, effort.Opening)
	}
	return l
}

// F encloses F_η over a, which may be unbounded.
func (l *Lap) F(a interval.Float) theory.Strategy[interval.Float] {
	return l.response[Y].F(l.eta.Mul(a))
}

func (l *Lap) start() section { return section{round: interval.Point(1), exact: l.effort.Opening > 0} }

func (l *Lap) target(stage Stage) target {
	at, p := level(stage, l.delta), stage.player()
	g := target{stage: stage, player: p, threshold: threshold(l.reg, stage, l.delta, l.eta), rising: stage == StageIII, fence: noFence}
	if l.effort.Opening > 0 { // near x = ½ the threshold is tiny, and float64 gives it no relative accuracy
		g.threshold = l.opening.threshold(stage).Float()
	}
	// Inside the stage the probability is on one side of the level, so the opponent's loss lies between its
	// value at the level and its value against a pure strategy.
	opposing := l.difference[1-p]
	if g.rising {
		g.a[p].Hi, g.loss[1-p] = g.threshold.Hi, against(opposing, at).Hull(opposing.X)
	} else {
		g.a[p].Lo, g.loss[1-p] = g.threshold.Lo, against(opposing, at).Hull(opposing.Z)
	}
	return g
}

var errHorizon = errors.New("the stage does not end within the horizon")

func (l *Lap) walk(ctx context.Context, stage Stage, from section, horizon float64, visit visitor) (interval.Float, section, error) {
	w := walk{Lap: l, target: l.target(stage), from: from}
	return w.run(ctx, horizon, visit)
}

// Leg walks the stage, and those before it. Its error wraps [theory.ErrUndecided] unless the context ended.
func (l *Lap) Leg(ctx context.Context, stage Stage) (*Leg, error) {
	if l.legs[stage] == nil && l.failures[stage] == nil {
		l.legs[stage], l.failures[stage] = l.newLeg(ctx, stage)
	}
	return l.legs[stage], l.failures[stage]
}

func (l *Lap) newLeg(ctx context.Context, stage Stage) (*Leg, error) {
	from := l.start()
	if stage > StageI {
		previous, err := l.Leg(ctx, stage-1)
		if err != nil {
			return nil, err
		}
		from = previous.end
	}
	leg := &Leg{Start: from.round, blocks: make([]timedBlock, 0, 32)}
	var err error
	leg.Length, leg.end, err = l.walk(ctx, stage, from, math.Inf(1), func(b *block, from interval.Float, _ bool) {
		leg.blocks = append(leg.blocks, timedBlock{*b, from})
	})
	if err != nil {
		return nil, err
	}
	leg.End, _ = l.play(leg.end.arguments(), &noFence)
	return leg, nil
}
