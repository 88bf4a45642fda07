package proofs

import (
	"errors"
	"fmt"
	"math"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
)

// Horizon is how many rounds are stepped to find a stage time as an int. If a check asks for a later one, the case is
// undecided. A [Mark] has no such limit.
const Horizon = 50_000

// longStage is the round at which a trajectory asks a lap, which leaps, whether the stage ends within the horizon.
const longStage = 1000

// T1 is the first round with x ≥ 1/(1 + δ).
func (tr *Trajectory) T1() int { return tr.Time(lap.StageI) }

// T2 is the first round after T1 with y ≥ 1/(2(1 + δ)).
func (tr *Trajectory) T2() int { return tr.Time(lap.StageII) }

// Texit is the first round after T2 with x < 1/(1 + δ).
func (tr *Trajectory) Texit() int { return tr.Time(lap.StageIII) }

// Time is the round that ends a stage.
func (tr *Trajectory) Time(stage lap.Stage) int {
	t, ended := tr.TimeBy(stage, longStage)
	if !ended && tr.leapedTime(stage).Lo <= Horizon {
		t, ended = tr.TimeBy(stage, Horizon)
	}
	if !ended {
		stop(Undecided(fmt.Errorf("%v is not within the %d rounds that are stepped", stage, Horizon)))
	}
	return t
}

func (tr *Trajectory) needStage(stage lap.Stage) {
	if stage > lap.StageIII {
		refuse("there is no stage %d", stage)
	}
	if tr.delta == nil {
		refuse("%v is defined only on A_δ", stage)
	}
}

// TimeBy is the round that ends a stage, if that is no later than the limit.
func (tr *Trajectory) TimeBy(stage lap.Stage, limit int) (t int, ended bool) {
	tr.needStage(stage)
	if t, known := tr.times[stage]; known {
		return t, t <= limit
	}
	previous := 0
	if stage > lap.StageI {
		if previous, ended = tr.TimeBy(stage-1, limit); !ended {
			return 0, false
		}
	}
	meets := tr.condition(stage)
	for s, err := range tr.steps(int64(max(previous, tr.after[stage]))+1, int64(limit)) {
		if err != nil {
			stop(unreached(err))
		}
		holds := meets(s.rough)
		if holds == interval.Unknown {
			s.lookCloser(func(r Rounds) bool {
				holds = meets(r)
				return holds != interval.Unknown
			})
		}
		switch holds {
		case interval.Yes:
			tr.times[stage] = int(s.t)
			return int(s.t), true
		case interval.Unknown:
			stop(Unsettled(fmt.Sprintf("%v is a tie to %d bits", stage, tr.like.Prec())))
		case interval.No:
		}
	}
	tr.after[stage] = max(tr.after[stage], limit)
	return 0, false
}

// condition answers whether a round satisfies the inequality that ends the stage.
func (tr *Trajectory) condition(stage lap.Stage) func(Rounds) interval.Truth {
	gate := stage.Gate(tr.delta)
	probability := map[int]leap.Quantity{dynamics.X: leap.X, dynamics.Y: leap.Y}[gate.Player]
	roughLevel, level := interval.FloatOf(gate.Level), tr.like.FromRat(gate.Level)
	return func(r Rounds) interval.Truth {
		atLeast := roughLevel.LessEq(r.Bounds(probability))
		if atLeast == interval.Unknown {
			atLeast = level.LessEq(r.At(probability))
		}
		if gate.Below {
			return atLeast.Not()
		}
		return atLeast
	}
}

// never is the time of a stage that is shown not to end.
var never = interval.Float{Lo: math.MaxFloat64, Hi: math.Inf(1)}

// leapedTime encloses a stage time as well as the first leaps can, which may be not at all.
func (tr *Trajectory) leapedTime(stage lap.Stage) interval.Float {
	tr.needStage(stage)
	if e := tr.firstEffort(); e != nil {
		leg, err := e.lap.Leg(tr.ctx, stage)
		if err == nil {
			return leg.End().Number()
		}
		if errors.Is(err, lap.ErrNever) {
			return never
		}
	}
	return interval.Float{Lo: 1, Hi: math.Inf(1)}
}

// steppedTime is a stage time exactly, if it comes within the limit, and otherwise an enclosure.
func (tr *Trajectory) steppedTime(stage lap.Stage, limit int64) interval.Float {
	bounds := tr.leapedTime(stage)
	if bounds.Lo == bounds.Hi || bounds.Lo > float64(limit) {
		return bounds
	}
	if t, ended := tr.TimeBy(stage, int(limit)); ended {
		return interval.Point(float64(t))
	}
	bounds.Lo = max(bounds.Lo, float64(limit+1))
	return bounds
}
