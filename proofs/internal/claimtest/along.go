package claimtest

import (
	"maps"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/prover"
	"example.com/forgetful/theory"
)

// Run is a certified trajectory on A_δ, as a model for the statements of a proof file. Index 0 is the round before
// the first.
type Run struct {
	Delta, Eta *big.Rat
	// Play, Loss and Sum are x, e and E, for each player.
	Play, Loss, Sum [2][]interval.Float
	// Ends holds the rounds in which the proof's phases end.
	Ends map[string]int
}

// Play runs a learner against itself, until done says so.
func Play(t require.TestingT, test testing.TB, rule dynamics.Rule, delta *big.Rat, done func(*Run) bool) *Run {
	r := &Run{Delta: delta, Eta: rule.Step.Eta(), Ends: map[string]int{}}
	for player := range 2 {
		r.Play[player], r.Loss[player], r.Sum[player] = []interval.Float{{}}, []interval.Float{{}}, []interval.Float{{}}
	}
	game := theory.HardGame(delta)
	matrix := theory.BindGame(game, interval.Float{}, false)
	losses := [2][]interval.Float{make([]interval.Float, 2), make([]interval.Float, 2)}
	for row, err := range dynamics.SelfPlay(game, rule).Bounds(test.Context(), dynamics.Options{Rounds: maxRounds}) {
		if err != nil {
			require.NoError(t, err)
		}
		matrix.Losses(row.X, row.Y, losses[dynamics.X], losses[dynamics.Y])
		for player, play := range [2]interval.Float{row.X[0], row.Y[0]} {
			loss := losses[player][0].Sub(losses[player][1])
			r.Play[player], r.Loss[player] = append(r.Play[player], play), append(r.Loss[player], loss)
			r.Sum[player] = append(r.Sum[player], r.Sum[player][row.T-1].Add(loss))
		}
		if done(r) {
			return r
		}
	}
	require.Fail(t, "the run does not end")
	return nil
}

const maxRounds = 1_000_000

// Rounds is how many have been played.
func (r *Run) Rounds() int { return len(r.Play[dynamics.X]) - 1 }

// EndIf makes the latest round the end of a phase, if that has none yet and the end before it, if named, has passed.
func (r *Run) EndIf(name, after string, holds interval.Truth) {
	if r.Ends[name] == 0 && holds == interval.Yes && (after == "" || r.Ends[after] > 0 && r.Ends[after] < r.Rounds()) {
		r.Ends[name] = r.Rounds()
	}
}

// Sequence is a function of the round, which reads the list that many rounds earlier.
func Sequence(list []interval.Float, earlier int) func(...interval.Real) interval.Real {
	return func(round ...interval.Real) interval.Real {
		t := round[0].Rat()
		if t == nil || t.Num().Int64() < 1 || t.Num().Int64() >= int64(len(list)) {
			return interval.Real{}
		}
		return round[0].FromBig(list[int(t.Num().Int64())-earlier].Big(64))
	}
}

// Model adds δ, η, the ends of the phases and the state of oftrl.proof to a model.
func (r *Run) Model(m prover.Model) prover.Model {
	m.Values, m.Functions = maps.Clone(m.Values), maps.Clone(m.Functions)
	m.Values["δ"], m.Values["η"] = interval.Exact(r.Delta, m.Prec), interval.Exact(r.Eta, m.Prec)
	for name, round := range r.Ends {
		m.Values[name] = m.Values["δ"].Frac(int64(round), 1)
	}
	for player, name := range []string{"x", "y"} {
		m.Functions["E"+name+"′"] = Sequence(r.Sum[player], 1)
		m.Functions["e"+name+"′"] = Sequence(r.Loss[player], 1)
	}
	return m
}

// Survey evaluates statements in models, and keeps count of what it could decide.
type Survey struct {
	Statements []prover.Statement
	settled    map[string]bool
}

// Broken names the statements that are certainly false at one draw of a round and of their other variables.
func (s *Survey) Broken(t *rapid.T, r *Run, m prover.Model) (names []string) {
	if s.settled == nil {
		s.settled = map[string]bool{}
	}
	like := m.Values["δ"]
	round := like.Frac(int64(r.round(t)), 1)
	for _, statement := range s.Statements {
		at := m
		at.Values = maps.Clone(m.Values)
		for _, name := range statement.Variables() {
			at.Values[name] = number(t, like)
		}
		at.Values["t"] = round
		holds := statement.Holds(at)
		s.settled[statement.Name()] = s.settled[statement.Name()] || holds == interval.Yes
		if holds == interval.No {
			names = append(names, statement.Name())
		}
	}
	return names
}

// Unsettled names the statements that were never certainly true. Enclosures cannot show an equation to hold, so a
// test lists those that have one. Any other has a name that the model lacks.
func (s *Survey) Unsettled() (names []string) {
	for _, statement := range s.Statements {
		if !s.settled[statement.Name()] {
			names = append(names, statement.Name())
		}
	}
	return names
}

// round is anywhere, or beside the start or the end of a phase.
func (r *Run) round(t *rapid.T) int {
	landmarks := append(slices.Sorted(maps.Values(r.Ends)), 1, rapid.IntRange(1, r.Rounds()).Draw(t, "round"))
	return min(max(rapid.SampledFrom(landmarks).Draw(t, "landmark")+rapid.IntRange(-2, 2).Draw(t, "offset"), 1), r.Rounds())
}

// number is a short decimal of either sign, from 1e-8 to 99.
func number(t *rapid.T, like interval.Real) interval.Real {
	scale := rapid.SampledFrom([]int64{1, 10, 100, 100, 100, 1e4, 1e8}).Draw(t, "scale")
	return like.Frac(rapid.Int64Range(-99, 99).Draw(t, "digits"), scale)
}
