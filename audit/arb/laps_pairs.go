package main

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// leapers are two learners with constant steps, and now and then a discount or a start.
func (a *audit) leapers() (x, y learner) {
	draw := func() learner {
		algorithm := pick(a, dynamics.OFTRL, dynamics.OFTRL, dynamics.FTRL, dynamics.OOMD, dynamics.OMD)
		l := newLearner(algorithm, pick(a, closedForms...), false, a.parameter(0.03, 1))
		l.Discount = big.NewRat(1, 1)
		if !algorithm.Mirror() && a.oneIn(3) {
			l.Discount.Sub(l.Discount, a.parameter(1e-5, 0.1))
		}
		start := big.NewRat(1, 2)
		if a.oneIn(3) {
			start = a.parameter(0.05, 0.95)
			l.First = []*big.Rat{start, new(big.Rat).Sub(big.NewRat(1, 1), start)}
		}
		l.text += fmt.Sprintf(",%v,%v", l.Discount, start)
		return l
	}
	x = draw()
	return x, pick(a, x, x, draw())
}

// pairKey is how laps_pairs.py knows a match, and how far Arb must step it.
func pairKey(game *theory.Game, x, y learner, rounds int64) string {
	return fmt.Sprintf("%v,%v,%v,%v;%s;%s;%d", game.Entry(0, 0), game.Entry(0, 1), game.Entry(1, 0), game.Entry(1, 1), x.text, y.text, rounds)
}

// leapedRounds writes some rounds of any 2×2 game. Loose tolerances make a short run slide and split as a long one does.
func leapedRounds(a *audit) {
	x, y := a.leapers()
	game, rounds := pick(a, a.game(2, 2), theory.HardGame(a.parameter(3e-3, 0.5))), int64(a.logUniform(300, 8000))
	key := pairKey(game, x, y, rounds)
	quantities := []leap.Quantity{leap.X, leap.Y, leap.Gap, leap.BestGap, leap.AverageGap, leap.MeanGap}
	for _, tolerance := range []float64{a.logUniform(1e-4, 1e-2), a.logUniform(1e-7, 1e-4)} {
		run, err := leap.New(dynamics.Match{Game: game, X: x.Rule, Y: y.Rule}, tolerance)
		if err != nil {
			panic(err)
		}
		hulls := map[int64][]interval.Float{}
		asked := []int64{rounds}
		for range 24 {
			asked = append(asked, 1+a.Int64N(rounds))
		}
		for block, err := range run.Blocks(context.Background(), leap.Numbered(big.NewRat(1, 1)), leap.Numbered(big.NewRat(rounds, 1))) {
			if err != nil { // later blocks could have held any of the rounds
				a.emit("refused", key)
				clear(hulls)
				break
			}
			for _, t := range asked {
				gather(hulls, t, block, quantities)
			}
		}
		for _, t := range slices.Compact(slices.Sorted(slices.Values(asked))) {
			if fields := []any{"leaped", key, t}; hulls[t] != nil {
				for _, value := range hulls[t] {
					fields = append(fields, showFloat(value))
				}
				a.emit(fields...)
			}
		}
	}
}

// gather takes in the smallest parts of a block that may hold round t.
func gather(hulls map[int64][]interval.Float, t int64, block leap.Block, quantities []leap.Quantity) {
	if !block.At(leap.T).Contains(interval.Point(float64(t))) {
		return
	}
	if early, late, ok := block.Halves(); ok {
		gather(hulls, t, early, quantities)
		gather(hulls, t, late, quantities)
		return
	}
	for i, q := range quantities {
		if len(hulls[t]) == i {
			hulls[t] = append(hulls[t], block.At(q))
		}
		hulls[t][i] = hulls[t][i].Hull(block.At(q))
	}
}

// laterLaps writes two whole laps of any pair on A_δ. A third tells how far Arb must step.
func laterLaps(a *audit) {
	const mostRounds = 12_000
	for {
		x, y := a.leapers()
		pair := lap.Pair{Delta: a.parameter(3e-3, 0.3), X: x.Rule, Y: y.Rule}
		_, laps, err := lap.Laps(context.Background(), pair, 3)
		if err != nil || len(laps) < 3 || laps[2].T1.Hi > mostRounds {
			continue
		}
		key := pairKey(theory.HardGame(pair.Delta), x, y, int64(laps[2].T1.Hi))
		for i, l := range laps[:2] {
			a.emit("circuit", key, i, showFloat(l.T1), showFloat(l.T2), showFloat(l.Texit), showFloat(l.Peak))
		}
		return
	}
}
