package lap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
)

// ErrNever is wrapped by the error for a stage that is shown never to end.
var ErrNever = errors.New("never comes")

// Lap encloses the first lap of a pair, stage by stage as asked. It is not safe for concurrent use.
type Lap struct {
	pair     Pair
	run      *leap.Run
	invalid  error
	legs     [stageCount]*leap.Leg
	failures [stageCount]error
	finer    *Lap
}

// New prepares a lap, with a tolerance as in [leap.New]. If the pair is not valid, [Lap.Leg] says why.
func New(pair Pair, tolerance float64) *Lap {
	run, err := pair.run(leap.New, tolerance)
	return &Lap{pair: pair, run: run, invalid: err}
}

// Run is the run that the lap is part of, which reaches any round, before the lap's end or after it. It is nil if the
// pair is not valid.
func (l *Lap) Run() *leap.Run { return l.run }

// Refine is [leap.Run.Refine] for laps. The finer ones are kept for the next call.
func (l *Lap) Refine(try func(*Lap) error) error {
	if l.run == nil {
		return try(l)
	}
	return l.run.Refine(func(run *leap.Run) error {
		if run != l.run {
			l.finer = cmp.Or(l.finer, &Lap{pair: l.pair, run: run})
			l = l.finer
		}
		return try(l)
	})
}

// Leg walks the stage, and those before it. Where it cannot, its error wraps [theory.ErrUndecided] or [ErrNever].
func (l *Lap) Leg(ctx context.Context, stage Stage) (*Leg, error) {
	switch {
	case stage >= stageCount:
		return nil, fmt.Errorf("a lap has no %v", stage)
	case l.run == nil:
		return nil, cmp.Or(l.invalid, errors.New("a lap needs a pair: make it with New"))
	}
	if l.legs[stage] == nil && l.failures[stage] == nil {
		l.legs[stage], l.failures[stage] = l.newLeg(ctx, stage)
	}
	if l.failures[stage] != nil {
		return nil, l.failures[stage]
	}
	return &Leg{ctx: ctx, lap: l, leg: l.legs[stage]}, nil
}

func (l *Lap) newLeg(ctx context.Context, stage Stage) (*leap.Leg, error) {
	var previous *leap.Leg
	if StageI < stage && stage <= Return {
		before, err := l.Leg(ctx, stage-1)
		if err != nil {
			return nil, err
		}
		previous = before.leg
	}
	leg, err := l.walk(ctx, previous, stage, false, math.Inf(1))
	if err != nil {
		return nil, err
	}
	if !leg.Ends() {
		return nil, fmt.Errorf("%v %w", stage, ErrNever)
	}
	return leg, nil
}

func (l *Lap) walk(ctx context.Context, previous *leap.Leg, stage Stage, final bool, horizon float64) (*leap.Leg, error) {
	gate := stage.Gate(l.pair.Delta)
	gate.Final = final
	leg, err := l.run.Leg(ctx, previous, gate, horizon)
	if err != nil {
		return nil, fmt.Errorf("%w, before %v", err, stage)
	}
	return leg, nil
}

// timeOf encloses the round that ends a leg, and is undefined if there is none.
func timeOf(leg *leap.Leg) interval.Float { return leg.End().Number() }
