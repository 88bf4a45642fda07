package main

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// learner keeps the text by which runs.py knows it.
type learner struct {
	dynamics.Rule
	text string
}

func newLearner(algorithm dynamics.Algorithm, r regularizer, adaptive bool, value *big.Rat) learner {
	step, name := dynamics.Constant(value), "constant"
	if adaptive {
		step, name = dynamics.Adaptive(value), "adaptive"
	}
	rule := dynamics.Rule{Algorithm: algorithm, Regularizer: r.Regularizer, Step: step}
	return learner{rule, fmt.Sprintf("%v,%s,%s,%v", algorithm, r.text, name, value)}
}

// learners are the same rule half of the time.
func (a *audit) learners(choices []regularizer) (x, y learner) {
	draw := func() learner {
		algorithm, r := pick(a, dynamics.OFTRL, dynamics.FTRL, dynamics.OOMD, dynamics.OMD), pick(a, choices...)
		if a.oneIn(3) {
			return newLearner(algorithm, r, true, a.parameter(0.1, 100))
		}
		return newLearner(algorithm, r, false, a.parameter(0.02, 1))
	}
	x = draw()
	return x, pick(a, x, draw())
}

// game leans toward a heavy diagonal, so that most games have no pure equilibrium and the iterates rotate.
func (a *audit) game(rows, cols int) *theory.Game {
	entries := make([]interval.Number, rows*cols)
	diagonal, offset := pick[int64](a, 0, 700, 700), pick[int64](a, 0, 0, -500, 5000)
	for i := range entries {
		n := offset + a.Int64N(1000)
		if i/cols == i%cols {
			n += diagonal
		}
		entries[i] = interval.NumberOf(big.NewRat(n, 1000))
	}
	game, err := theory.GameOf(rows, entries)
	if err != nil {
		panic(err)
	}
	return game
}

func shortRun(a *audit) {
	choices, rounds := closedForms, a.logUniform(20, 2000)
	if a.oneIn(10) {
		choices, rounds = steepRoots, a.logUniform(20, 100)
	}
	x, y := a.learners(choices)
	a.run(pick(a, a.game(2, 2), theory.HardGame(a.parameter(1e-3, 0.5))), x, y, int64(rounds))
}

func longRun(a *audit) {
	entropy, euclidean, tenth := closedForms[0], closedForms[1], big.NewRat(1, 10)
	rules := []learner{
		newLearner(dynamics.OFTRL, entropy, false, tenth),
		newLearner(dynamics.OOMD, euclidean, false, tenth),
		newLearner(dynamics.OFTRL, entropy, true, tenth),
		newLearner(dynamics.OFTRL, closedForms[2], false, tenth),
		newLearner(dynamics.OMD, closedForms[3], true, tenth),
	}
	rule := rules[a.turn%len(rules)]
	a.run(theory.HardGame(a.parameter(0.005, 0.02)), rule, rule, 100_000)
}

func largerRun(a *audit) {
	x, y := a.learners(closedForms[:2])
	// Plain double words last a few hundred rounds, and the ellipsoid takes over from them.
	a.run(a.game(2+a.IntN(4), 3+a.IntN(3)), x, y, int64(a.logUniform(20, 1500)))
}

// run writes the enclosures as computed, which are far narrower than the digits asked for. Few digits take the
// path through Double, and many the path through Big.
func (a *audit) run(game *theory.Game, x, y learner, rounds int64) {
	rows, cols := game.Size()
	entries := make([]string, rows*cols)
	for i := range entries {
		entries[i] = game.Entry(i/cols, i%cols).RatString()
	}
	opt := dynamics.Options{Rounds: rounds, Every: max(rounds/25, 1), AllGaps: rounds <= 2000 && a.oneIn(3)}
	id := fmt.Sprintf("%d;%s;%s;%s;%d;%d;%t", cols, strings.Join(entries, ","), x.text, y.text, rounds, opt.Every, opt.AllGaps)
	for _, digits := range []int{1 + a.IntN(20), 27 + a.IntN(30)} {
		for row, err := range (dynamics.Match{Game: game, X: x.Rule, Y: y.Rule}).Certified(context.Background(), digits, opt) {
			if err != nil {
				a.emit("refused", id)
				break
			}
			gaps := []interval.Big{row.Gap}
			if opt.AllGaps {
				gaps = append(gaps, row.Best, row.Average)
			}
			fields := []any{"row", id, row.T}
			for _, part := range [][]interval.Big{row.X, row.Y, gaps} {
				for _, v := range part {
					fields = append(fields, showBig(v))
				}
			}
			a.emit(fields...)
		}
	}
}
