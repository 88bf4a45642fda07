package lap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The relative widths that [First] achieves.
const (
	TimeWidth = 1e-4
	GapWidth  = 1e-3
)

// firstTolerance is enough for those widths with most pairs.
const firstTolerance = 1e-7

// Stages summarises the first lap up to Texit. A time is undefined if it is shown never to come.
type Stages struct {
	// Ts is also undefined if x stays below ¾ until Texit, which needs δ > ⅓.
	Ts, T1, T2, Texit interval.Float
	// PeakGap is the largest duality gap over T2 ≤ t < Texit. It is undefined without T2.
	PeakGap interval.Float
}

// First certifies the stage times of the first lap, in the theorem's regime or not.
func First(ctx context.Context, pair Pair) (Stages, error) {
	stages, _, err := Laps(ctx, pair, 0)
	return stages, err
}

// Circuit is one lap, from its T1 to the next. A time is undefined if it is shown never to come.
type Circuit struct {
	T1, T2, Texit interval.Float
	// Peak is the largest duality gap in the lap. If no lap follows, it is the supremum from T1 on.
	Peak interval.Float
}

// LapWidth is the relative width that [Laps] aims at for each [Circuit].
const LapWidth = 5e-4

// MaxLaps limits the laps that may be asked for.
const MaxLaps = 1000

// ErrUnfinished is wrapped by the error for a lap that could not be followed to its end.
var ErrUnfinished = errors.New("not finished")

// Laps is [First], and also encloses that many whole laps, or fewer if the pair is shown to make no more. If it has the
// stages and cannot finish the laps, it returns what it has, with an error that wraps [ErrUnfinished].
//
// The laps can be wider than [LapWidth]. After a long stage, the iterates may reach a turn at any point between two
// rounds, and that can change the next lap: by about η²/10 with the Euclidean regularizer.
func Laps(ctx context.Context, pair Pair, count int) (Stages, []Circuit, error) {
	outline, invalid := pair.run(leap.Outline, firstTolerance)
	if err := cmp.Or(invalid, pair.checkLimits(count)); err != nil {
		return Stages{}, nil, err
	}
	var best *survey
	lap := &Lap{pair: pair, run: outline}
	err := lap.Refine(func(l *Lap) error {
		s := l.survey(ctx, count)
		if best != nil && best.firstErr == nil && !s.improvesOn(best) {
			return ctx.Err()
		}
		best = s
		if err := s.err(); err != nil || s.width() <= LapWidth {
			return err
		}
		return dynamics.ErrTooWide
	})
	if errors.Is(err, ctx.Err()) && err != nil {
		return Stages{}, nil, err
	}
	if best.firstErr != nil {
		return Stages{}, nil, best.firstErr
	}
	if best.lapErr != nil {
		return best.Stages, best.laps, fmt.Errorf("%w; lap %d is %w", best.lapErr, len(best.laps)+1, ErrUnfinished)
	}
	return best.Stages, best.laps, nil
}

func (p Pair) checkLimits(laps int) error {
	if laps < 0 || laps > MaxLaps {
		return fmt.Errorf("the laps are limited to %d", MaxLaps)
	}
	return cmp.Or(theory.DeltaRange.Check(p.Delta), theory.EtaRange.Check(p.X.Step.Eta()), theory.EtaRange.Check(p.Y.Step.Eta()))
}

// survey is what one effort finds.
type survey struct {
	Stages
	laps             []Circuit
	firstErr, lapErr error
}

func (s *survey) err() error { return cmp.Or(s.firstErr, s.lapErr) }

// width is the greatest relative width in the laps.
func (s *survey) width() (widest float64) {
	for _, lap := range s.laps {
		widest = max(widest, relativeWidth(lap.T1), relativeWidth(lap.T2), relativeWidth(lap.Texit), relativeWidth(lap.Peak))
	}
	return widest
}

// improvesOn reports whether more effort has paid: with more laps, or with laps half as wide.
func (s *survey) improvesOn(coarse *survey) bool {
	return s.firstErr == nil && (len(s.laps) > len(coarse.laps) || len(s.laps) == len(coarse.laps) && s.width() < coarse.width()/2)
}

// relativeWidth is 0 for a time that never comes.
func relativeWidth(v interval.Float) float64 {
	if !v.Defined() || v.Lo == v.Hi {
		return 0
	}
	return v.Width() / math.Max(v.Lo, 0)
}

func (l *Lap) survey(ctx context.Context, count int) *survey {
	s := &survey{}
	var legs [stageCount]*leap.Leg
	// follow walks the stages from..to. Those after one that never ends are nil.
	follow := func(from, to Stage) (err error) {
		for stage := from; stage <= to && err == nil; stage++ {
			if legs[stage] = nil; stage == StageI {
				legs[stage], err = l.walk(ctx, nil, stage, false, math.Inf(1))
			} else if legs[stage-1].Ends() {
				legs[stage], err = l.walk(ctx, legs[stage-1], stage, stage == Return && len(s.laps) == count-1, math.Inf(1))
			}
		}
		return err
	}
	if s.firstErr = follow(StageI, StageIII); s.firstErr == nil {
		s.Stages, s.firstErr = l.summarise(ctx, legs)
	}
	for from := Return; s.firstErr == nil && len(s.laps) < count && legs[StageI].Ends(); from = StageII {
		if s.lapErr = follow(from, Return); s.lapErr != nil {
			break
		}
		circuit := Circuit{T1: timeOf(legs[StageI]), T2: timeOf(legs[StageII]), Texit: timeOf(legs[StageIII])}
		for _, leg := range legs[StageII:] {
			if leg != nil {
				circuit.Peak = circuit.Peak.Max(leg.Peak())
			}
		}
		s.laps, legs[StageI] = append(s.laps, circuit), legs[Return]
	}
	return s
}

// summarise adds Ts to the first three stages, and checks the widths.
func (l *Lap) summarise(ctx context.Context, legs [stageCount]*leap.Leg) (Stages, error) {
	s := Stages{T1: timeOf(legs[StageI]), T2: timeOf(legs[StageII]), Texit: timeOf(legs[StageIII]), PeakGap: legs[StageIII].Peak()}
	horizon := math.Inf(1)
	if s.Texit.Defined() {
		horizon = s.Texit.Hi
	}
	warmup, err := l.walk(ctx, nil, Warmup, false, horizon)
	if err != nil {
		return s, err
	}
	s.Ts = timeOf(warmup)
	const printable = 0.95 // leaves a little room for printing outward
	times := max(relativeWidth(s.Ts), relativeWidth(s.T1), relativeWidth(s.T2), relativeWidth(s.Texit))
	if times > printable*TimeWidth || relativeWidth(s.PeakGap) > printable*GapWidth {
		return s, fmt.Errorf("%w: %w at the greatest effort: T1 ∈ %v, T2 ∈ %v, Texit ∈ %v, peak gap ∈ %v",
			theory.ErrUndecided, dynamics.ErrTooWide, s.T1, s.T2, s.Texit, s.PeakGap)
	}
	return s, nil
}
