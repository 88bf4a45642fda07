package proofs

import (
	"errors"
	"fmt"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Horizon is how many rounds a [Trajectory] looks for its stage times. If a check asks for a later one, its answer
// is set aside and the case is inapplicable.
const Horizon = 1000

// Trajectory is OFTRL on A_δ, round by round, for a claim to read. At(t) gives round t.
type Trajectory struct {
	*lap.Trajectory
	// L is the default Lipschitz constant, and is undefined if there is none.
	Delta, Eta, L interval.Real

	times  map[lap.Stage]int
	unsure bool // a stage time met a tie that this precision cannot settle
	beyond bool // the current check asked for a time past the horizon
}

// Time is the round that ends a stage.
func (tr *Trajectory) Time(stage lap.Stage) int {
	t := tr.timeOrHorizon(stage)
	tr.beyond = tr.beyond || t > Horizon
	return t
}

// timeOrHorizon is Horizon + 1 for a stage that lasts longer.
func (tr *Trajectory) timeOrHorizon(stage lap.Stage) int {
	if t, known := tr.times[stage]; known {
		return t
	}
	t := 1
	if stage > lap.StageI {
		t = min(tr.timeOrHorizon(stage-1), Horizon) + 1
	}
	for ; t <= Horizon && !tr.unsure; t++ {
		met := tr.Meets(t, stage)
		if tr.unsure = met == interval.Unknown; met == interval.Yes {
			break
		}
	}
	tr.times[stage] = t
	return t
}

// T1 is the first round with x ≥ 1/(1 + δ).
func (tr *Trajectory) T1() int { return tr.Time(lap.StageI) }

// T2 is the first round after T1 with y ≥ 1/(2(1 + δ)).
func (tr *Trajectory) T2() int { return tr.Time(lap.StageII) }

// Texit is the first round after T2 with x < 1/(1 + δ).
func (tr *Trajectory) Texit() int { return tr.Time(lap.StageIII) }

// Gap is the duality gap of round t.
func (tr *Trajectory) Gap(t int) interval.Real {
	play := tr.At(t).Play
	return hardGame(theHardGame).at(tr.Delta, play[x].X, play[y].X).gap()
}

// Conjecture is a claim of your own about the first lap, for any regularizer, 0.03 ≤ δ ≤ ½ and 0.2 ≤ η ≤ 2. It is
// searched, shrunk and judged like those in the catalogue. The check may be run again at a higher precision.
func Conjecture(name, statement string, check func(*Trajectory) Comparison) *Claim {
	return trajectoryClaim(name, statement, theory.Tested, conjectureLaps, check)
}

func trajectoryClaim(name, statement string, expected theory.Verdict, space *Space, check func(*Trajectory) Comparison) *Claim {
	return &Claim{Name: name, Statement: statement, Expected: expected, Space: space, check: func(in *Instance) Outcome {
		if err := in.Subject.Plays(2); errors.Is(err, theory.ErrUndecided) {
			return undecided(err)
		} else if err != nil {
			return inapplicable(err.Error())
		}
		var o Outcome
		for level := range 4 {
			tr := in.trajectory(level)
			tr.beyond = false
			switch c := check(tr); {
			case tr.unsure:
				o = Outcome{Reason: fmt.Sprintf("a stage time is a tie to %d bits", tr.Delta.Prec())}
			case tr.beyond:
				o = inapplicable(fmt.Sprintf("a stage that it reads does not end within %d rounds", Horizon))
			case c.Relation == "":
				o = inapplicable("no round is in its range")
			default:
				o = conjunction(c)
			}
			if o.Verdict != theory.Undecided {
				break
			}
		}
		return o
	}}
}

func (in *Instance) trajectory(level int) *Trajectory {
	if level == len(in.trajectories) {
		prec := in.real(in.Delta).Prec() << (2 * level)
		tr := &Trajectory{Trajectory: lap.NewTrajectory(in.Subject.Regularizer, in.Delta.Rat, in.Eta.Rat, prec),
			Delta: interval.Exact(in.Delta.Rat, prec), Eta: interval.Exact(in.Eta.Rat, prec), times: map[lap.Stage]int{}}
		if r := in.report(); r.Lipschitz.Verdict == theory.Proved {
			tr.L = interval.Exact(r.L, prec)
		}
		in.trajectories = append(in.trajectories, tr)
	}
	return in.trajectories[level]
}
