package lap

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"

	"example.com/forgetful/dynamics"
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
func (s Stage) String() string {
	if s >= stageCount {
		return fmt.Sprintf("Stage(%d)", uint8(s))
	}
	return [...]string{"Ts", "T1", "T2", "Texit"}[s]
}

func (s Stage) player() int {
	if s == StageII {
		return py
	}
	return px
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

// Pair is two learners on A_δ.
type Pair struct {
	Delta *big.Rat
	X, Y  dynamics.Rule
}

// OFTRL is the pair of the theorem: both players use OFTRL, with one regularizer and one constant step.
func OFTRL(reg *theory.Regularizer, delta, eta *big.Rat) Pair {
	rule := dynamics.Rule{Algorithm: dynamics.OFTRL, Regularizer: reg, Step: dynamics.Constant(eta)}
	return Pair{delta, rule, rule}
}

func (p Pair) check() error {
	reg, eta := p.X.Regularizer, p.X.Step.Eta()
	switch {
	case p.Delta == nil || p.Delta.Sign() <= 0 || p.Delta.Cmp(big.NewRat(1, 2)) > 0:
		return errors.New("a lap needs 0 < δ ≤ 1/2")
	case reg == nil || eta == nil || eta.Sign() <= 0:
		return errors.New("a lap needs a regularizer and a constant step η > 0")
	case !reflect.DeepEqual(p, OFTRL(reg, p.Delta, eta)):
		return errors.New("a lap needs both players to use the same OFTRL")
	}
	return reg.Plays(2)
}

// effort sets how tight a lap's enclosures are. They are sound at any effort.
type effort struct {
	Tolerance float64 // the relative error that one block may add to E
	Opening   int     // how many rounds to take at high precision before leaping
	Blocks    int     // the budget for one stage
}

// Lap encloses the first lap of a pair, stage by stage as asked. It is not safe for concurrent use.
type Lap struct {
	*leaper
	pair       Pair
	reg        *theory.Regularizer
	delta      interval.Float
	effort     effort
	resolution float64 // relative, of a stage's time
	opening    opening
	legs       [stageCount]*Leg
	failures   [stageCount]error
	finer      *Lap
}

// New prepares a lap. The tolerance is the relative error that one leap may add, and 0 means 1e-6. Enclosures are
// sound at any tolerance. If the pair is not valid, [Lap.Leg] says why.
func New(pair Pair, tolerance float64) *Lap {
	if !(tolerance > 0) {
		tolerance = 1e-6
	}
	return newLap(pair, effort{Tolerance: tolerance, Blocks: 300_000})
}

func newLap(pair Pair, e effort) *Lap {
	l := &Lap{pair: pair, effort: e}
	if pair.check() != nil {
		return l
	}
	reg, eta := pair.X.Regularizer.Rescaled(pair.X.Step.Eta())
	l.reg, l.delta = reg, interval.FloatOf(pair.Delta)
	l.leaper = newLeaper(reg, l.delta, interval.FloatOf(eta))
	// A second-order method's error over a stage is about the ⅔ power of that over one block.
	root := math.Cbrt(e.Tolerance)
	l.resolution = root * root / 4
	if e.Opening > 0 {
		l.opening = newOpening(reg, pair.Delta, eta, e.Opening)
	}
	return l
}

// Refine calls try with this lap and then with up to four finer ones, for as long as its error wraps
// [dynamics.ErrTooWide], and returns the last error. The finer laps are kept for the next call.
func (l *Lap) Refine(try func(*Lap) error) error {
	err := try(l)
	for range 4 {
		if !errors.Is(err, dynamics.ErrTooWide) {
			break
		}
		if l.finer == nil {
			l.finer = newLap(l.pair, effort{l.effort.Tolerance / 32, max(32, 6*l.effort.Opening), l.effort.Blocks})
		}
		l = l.finer
		err = try(l)
	}
	return err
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

// Leg walks the stage, and those before it. Where it cannot, its error wraps [theory.ErrUndecided].
func (l *Lap) Leg(ctx context.Context, stage Stage) (*Leg, error) {
	switch {
	case stage >= stageCount:
		return nil, fmt.Errorf("a lap has no %v", stage)
	case l.leaper == nil:
		return nil, l.pair.check()
	}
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
	leg := &Leg{lap: l, start: from.round, blocks: make([]timedBlock, 0, 32)}
	var err error
	leg.length, leg.end, err = l.walk(ctx, stage, from, math.Inf(1), func(b *block, from interval.Float, _ bool) {
		leg.blocks = append(leg.blocks, timedBlock{*b, from})
	})
	if err != nil {
		return nil, err
	}
	leg.ending, _ = l.play(leg.end.arguments(), &noFence)
	return leg, nil
}
