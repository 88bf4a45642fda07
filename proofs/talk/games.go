package talk

import (
	"context"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// run is self-play on a small game.
type run struct {
	ctx     context.Context
	reg     *theory.Regularizer
	game    *theory.Game
	entries proofs.Matrix
	eta     proofs.Number
	rounds  int64
}

// anySize is up to 4 actions, and half the time 2.
var anySize = []int{2, 2, 2, 3, 4, 1}

var leastStep = number("0.01")

func games[P any](name, description string, samples int, draw func(*proofs.Source) P) *proofs.Space[P] {
	return &proofs.Space[P]{Name: name, Description: "games up to 4×4 with entries in [0, 1], " + description, Samples: samples, Draw: draw}
}

// drawRun leaves η to the caller, since its range can depend on the game.
func drawRun(s *proofs.Source, sizes []int, rounds int64, subjects ...*proofs.Subject) run {
	r := run{ctx: s.Context(), reg: regularizer(s, subjects...).Regularizer, rounds: s.Whole("rounds", 1, rounds)}
	lo, hi := number("0"), number("1")
	r.game, r.entries = s.Game("game", sizes, proofs.Uniform(lo, hi).Favouring(lo, hi))
	return r
}

// drawAnyStep is for claims that hold at every η.
func drawAnyStep(s *proofs.Source, sizes []int, rounds int64, subjects ...*proofs.Subject) run {
	r := drawRun(s, sizes, rounds, subjects...)
	r.eta = s.Number("eta", upTo(leastStep, number("2")))
	return r
}

func (r run) rule(algorithm dynamics.Algorithm) dynamics.Rule {
	return dynamics.Rule{Algorithm: algorithm, Regularizer: r.reg, Step: dynamics.Constant(r.eta.Rat)}
}

type row = dynamics.Row[interval.Big]

const runDigits = 30

// play gives every round of a learner on a game.
func (r run) play(game *theory.Game, learner dynamics.Learner) (rows []row, _ error) {
	for row, err := range dynamics.SelfPlay(game, learner).Certified(r.ctx, runDigits, dynamics.Options{Rounds: r.rounds}) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// staysBelow compares a quantity with its bound in every round.
func (r run) staysBelow(
	learner func(dynamics.Step) dynamics.Rule, name string, quantity func(dynamics.Row[interval.Float]) interval.Float, bound interval.Float,
) proofs.Comparison {
	var worst interval.Float
	var at int64
	match := dynamics.SelfPlay(r.game, learner(dynamics.Constant(r.eta.Rat)))
	for row, err := range match.Bounds(r.ctx, dynamics.Options{Rounds: r.rounds, AllGaps: true}) {
		if err != nil {
			return proofs.Undecided(err)
		}
		value := quantity(row)
		if value.Hi >= worst.Hi {
			at = row.T
		}
		worst = worst.Max(value)
	}
	return proofs.AtMost(name, worst, bound).At(frac(at, 1))
}
