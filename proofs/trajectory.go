package proofs

import (
	"context"
	"errors"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Trajectory is one play, for a check to read: round by round, or over a range of any length with
// [Trajectory.Throughout]. Where it cannot answer, its method does not return to the check, and the case is tried at
// a higher precision or is undecided.
type Trajectory struct {
	// L is the Lipschitz constant of the request's regularizer. Each is undefined if the case has none.
	Delta, Eta, L interval.Real

	*progress
}

// progress is the work that the claims on one case share.
type progress struct {
	ctx      context.Context
	like     interval.Real // carries the working precision
	values   Case
	match    dynamics.Match
	delta    *big.Rat // nil unless the game is A_δ
	recorded Number   // the round of the witness that is being replayed

	rounds  *dynamics.Trajectory // nil unless it is OFTRL on A_δ
	stepped int
	gap     func(x, y []interval.Real) interval.Real
	gaps    []interval.Real // of any other play

	times map[lap.Stage]int
	after map[lap.Stage]int // a round by which the stage has not ended
	leaps *effort           // the first, once it is needed
}

// NewTrajectory is OFTRL on A_δ, for the Draw of a space. It requires a regularizer that can play two actions.
func NewTrajectory(s *Source, subject *Subject, delta, eta Number) *Trajectory {
	if !delta.Present() || !eta.Present() {
		refuse("a trajectory needs δ and η")
	}
	return Setting{}.play(s, subject, Case{keyDelta: delta, keyEta: eta})
}

// play starts the trajectory of one case. The subject is nil if the setting has its own learners.
func (s Setting) play(source *Source, subject *Subject, values Case) *Trajectory {
	if err := values.validate(); err != nil {
		refuse("%w", err)
	}
	match, err := s.match(subject, values)
	if errors.Is(err, theory.ErrUndecided) {
		stop(Undecided(err))
	} else if err != nil {
		refuse("%w", values.blame(err))
	}
	like := source.Real(Number{new(big.Rat)})
	delta, eta := values.Number(keyDelta).Rat, values.Number(keyEta).Rat
	tr := &Trajectory{Delta: like.FromRat(delta), Eta: like.FromRat(eta), progress: &progress{
		ctx: source.ctx, like: like, values: values, match: match, recorded: source.round,
		times: map[lap.Stage]int{}, after: map[lap.Stage]int{},
	}}
	if s.Game == nil {
		tr.delta = delta
	}
	if subject == nil {
		return tr
	}
	if a := subject.Assumptions(assumptions.Constants{}); a.Lipschitz().established() {
		tr.L = like.FromRat(a.report.L)
	}
	if s.Game == nil {
		tr.rounds = dynamics.NewTrajectory(subject.Regularizer, delta, eta, like.Prec())
		tr.gap = theory.BindGame(match.Game, like, false).Gap
	}
	return tr
}

// Parameter is the value of one of the setting's ranges, at the working precision.
func (tr *Trajectory) Parameter(name string) interval.Real {
	return tr.Real(need(tr.values, name).(Number))
}

// Real is n at the working precision.
func (tr *Trajectory) Real(n Number) interval.Real { return tr.like.FromRat(n.Rat) }

// At is round t ≥ 1 of OFTRL on A_δ, with its strategies, losses and sums.
func (tr *Trajectory) At(t int) *dynamics.Round {
	if tr.rounds == nil {
		refuse("At is for the default game and learners; Throughout reads the rounds of any others")
	}
	round := *tr.at(t)
	return &round
}

func needRound(t int) {
	if t < 1 {
		refuse("it asks for round %d, and rounds start at 1", t)
	}
}

func (tr *Trajectory) at(t int) *dynamics.Round {
	needRound(t)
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
	if tr.rounds != nil {
		play := tr.at(t).Play
		x, y := play[dynamics.X], play[dynamics.Y]
		return tr.gap([]interval.Real{x.X, x.Z}, []interval.Real{y.X, y.Z})
	}
	if needRound(t); t > len(tr.gaps) {
		var gaps []interval.Real
		twiceAsFar := dynamics.Options{Rounds: int64(max(t, 2*len(tr.gaps)))} // a run cannot be resumed
		for row, err := range tr.match.Reals(tr.ctx, tr.like.Prec(), twiceAsFar) {
			if err != nil {
				stop(unreached(err))
			}
			gaps = append(gaps, row.Gap)
		}
		tr.gaps = gaps
	}
	return tr.gaps[t-1]
}

// unreached is the answer where a run ends early. Any cause but a lack of precision or time is the caller's error.
func unreached(err error) Comparison {
	if !errors.Is(err, theory.ErrUndecided) && !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
		refuse("%w", err)
	}
	return Undecided(err)
}

// effort is the match leaped at one tolerance.
type effort struct {
	run *leap.Run
	lap *lap.Lap // nil unless the game is A_δ
}

// firstTolerance is coarse, as most conjectures have room to spare. It encloses a lap of A_δ to about a thousandth.
const firstTolerance = 1e-4

// firstEffort is nil if the match cannot be leaped.
func (tr *Trajectory) firstEffort() *effort {
	rules, _ := tr.match.Rules()
	switch {
	case tr.leaps != nil || leap.Check(tr.match) != nil:
	case tr.delta != nil:
		l := lap.New(lap.Pair{Delta: tr.delta, X: rules[dynamics.X], Y: rules[dynamics.Y]}, firstTolerance)
		tr.leaps = &effort{l.Run(), l}
	default:
		run, _ := leap.New(tr.match, firstTolerance) // it has been checked
		tr.leaps = &effort{run: run}
	}
	return tr.leaps
}

// refine calls try at this effort and then at greater ones, for as long as it asks for more.
func (e effort) refine(try func(effort) (again bool)) {
	attempt := func(e effort) error {
		if try(e) {
			return dynamics.ErrTooWide
		}
		return nil
	}
	// The only error is that there is no greater effort.
	if e.lap != nil {
		_ = e.lap.Refine(func(l *lap.Lap) error { return attempt(effort{l.Run(), l}) })
	} else {
		_ = e.run.Refine(func(run *leap.Run) error { return attempt(effort{run: run}) })
	}
}
