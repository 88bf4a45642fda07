package proofs

import (
	"context"
	"errors"
	"fmt"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Horizon is how many rounds a [Trajectory] steps to find a stage time. If a check asks for a later one, the case is
// undecided.
const Horizon = 50_000

// longStage is the round at which a trajectory asks a lap, which leaps, whether the stage ends within the horizon.
const longStage = 1000

// Trajectory is OFTRL on A_δ, round by round, for a check to read. Where it cannot answer, its method does not return
// to the check, and the case is tried at a higher precision or is undecided.
type Trajectory struct {
	// L is the Lipschitz constant, and is undefined if there is none.
	Delta, Eta, L interval.Real

	*progress
}

// progress is the work that the claims on one case share.
type progress struct {
	ctx     context.Context
	pair    lap.Pair
	rounds  *lap.Trajectory
	stepped int
	gap     func(x, y []interval.Real) interval.Real
	times   map[lap.Stage]int
}

// NewTrajectory is for the Draw of a space. It requires a regularizer that can play two actions.
func NewTrajectory(s *Source, subject *Subject, delta, eta Number) *Trajectory {
	if !delta.Present() || !eta.Present() {
		refuse("a trajectory needs δ and η")
	}
	if err := (Case{keyDelta: delta, keyEta: eta}).validate(); err != nil {
		refuse("%w", err)
	}
	if err := subject.Plays(2); errors.Is(err, theory.ErrUndecided) {
		stop(Undecided(err))
	} else if err != nil {
		stop(Inapplicable(err.Error()))
	}
	like := s.Real(delta)
	tr := &Trajectory{Delta: like, Eta: like.FromRat(eta.Rat), progress: &progress{
		ctx:    s.ctx,
		pair:   lap.OFTRL(subject.Regularizer, delta.Rat, eta.Rat),
		rounds: lap.NewTrajectory(subject.Regularizer, delta.Rat, eta.Rat, like.Prec()),
		gap:    theory.BindGame(theory.HardGame(delta.Rat), like, false).Gap,
		times:  map[lap.Stage]int{},
	}}
	if a := subject.Assumptions(assumptions.Constants{}); a.Lipschitz().established() {
		tr.L = like.FromRat(a.report.L)
	}
	return tr
}

// At is round t ≥ 1, with its strategies, losses and sums.
func (tr *Trajectory) At(t int) *dynamics.Round {
	round := *tr.at(t)
	return &round
}

func (tr *Trajectory) at(t int) *dynamics.Round {
	if t < 1 {
		refuse("it asks for round %d, and rounds start at 1", t)
	}
	for ; tr.stepped < t; tr.stepped++ {
		if err := tr.ctx.Err(); err != nil {
			stop(Undecided(err))
		}
		tr.rounds.At(tr.stepped + 1)
	}
	return tr.rounds.At(t)
}

// Gap is the duality gap of round t.
func (tr *Trajectory) Gap(t int) interval.Real {
	play := tr.at(t).Play
	x, y := play[dynamics.X], play[dynamics.Y]
	return tr.gap([]interval.Real{x.X, x.Z}, []interval.Real{y.X, y.Z})
}

// T1 is the first round with x ≥ 1/(1 + δ).
func (tr *Trajectory) T1() int { return tr.Time(lap.StageI) }

// T2 is the first round after T1 with y ≥ 1/(2(1 + δ)).
func (tr *Trajectory) T2() int { return tr.Time(lap.StageII) }

// Texit is the first round after T2 with x < 1/(1 + δ).
func (tr *Trajectory) Texit() int { return tr.Time(lap.StageIII) }

// Time is the round that ends a stage.
func (tr *Trajectory) Time(stage lap.Stage) int {
	t, ended := tr.TimeBy(stage, longStage)
	if !ended && tr.mayEndWithinHorizon(stage) {
		t, ended = tr.TimeBy(stage, Horizon)
	}
	if !ended {
		stop(Undecided(fmt.Errorf("%v is not within the %d rounds that are stepped", stage, Horizon)))
	}
	return t
}

func (tr *Trajectory) mayEndWithinHorizon(stage lap.Stage) bool {
	const looseTolerance = 1e-3
	leg, err := lap.New(tr.pair, looseTolerance).Leg(tr.ctx, stage)
	return err != nil || leg.End().Number().Lo <= Horizon
}

// TimeBy is the round that ends a stage, if that is no later than the limit.
func (tr *Trajectory) TimeBy(stage lap.Stage, limit int) (t int, ended bool) {
	if stage > lap.StageIII {
		refuse("there is no stage %d", stage)
	}
	if t, known := tr.times[stage]; known {
		return t, t <= limit
	}
	previous := 0
	if stage > lap.StageI {
		if previous, ended = tr.TimeBy(stage-1, limit); !ended {
			return 0, false
		}
	}
	for t = previous + 1; t <= limit; t++ {
		tr.at(t)
		switch tr.rounds.Meets(t, stage) {
		case interval.Yes:
			tr.times[stage] = t
			return t, true
		case interval.Unknown:
			stop(Comparison{reason: fmt.Sprintf("%v is a tie to %d bits", stage, tr.Delta.Prec()), imprecise: true})
		case interval.No:
		}
	}
	return 0, false
}
