package figures

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

const (
	tinyDelta = "1e-30"
	// These horizons are a little past the third lap, at the talk's η, of OMWU without and with the discount.
	threeLaps, threeShorterLaps = "1.7e32", "1.08e32"
	// forgetting is 1 − γ, as a share of δ.
	forgetting = "0.01"
)

func forgetfulLearners(ctx context.Context, f *Figure, _ []*theory.Regularizer) {
	f.Title = "Fast convergence requires forgetting"
	f.Caption = "Self-play at δ = " + tinyDelta + " and η = " + talkEta + ", well inside the theorem's regime. " +
		"OMWU remembers every loss, and rebounds in each of its three laps. OGDA forgets by clipping its sum of losses, and never rebounds. " +
		"OMWU with the discount γ = 1 − " + forgetting + "δ forgets on the scale of a lap, and each rebound is lower than the last. It is drawn for three laps too."
	delta, rounds := interval.MustParse(tinyDelta), interval.MustParse(threeLaps)
	discounted := omwu()
	discounted.Discount = new(big.Rat).Sub(big.NewRat(1, 1), new(big.Rat).Mul(delta, interval.MustParse(forgetting)))

	scale := interval.FloatOf(delta)
	timeAxis := linearAxis("δ × round", 0, scale.Mul(interval.FloatOf(rounds)).Center())
	gaps := panel{title: "Gap", x: timeAxis, y: linearAxis(gapLabel, 0, 0.5)}
	plays := panel{title: "The y-player", x: timeAxis, y: linearAxis("y[1]", 0, 1)}
	f.table = [][]string{{"series", "t_lo", "t_hi", "x1_lo", "x1_hi", "y1_lo", "y1_hi", "gap_lo", "gap_hi"}}
	for _, learner := range []struct {
		name, flags, rounds string
		rule                dynamics.Rule
	}{
		{"OMWU", "--algo omwu", threeLaps, omwu()},
		{"OGDA", "--algo ogda", threeLaps, ogda()},
		{"OMWU, discounted", "--algo omwu --discount '1-" + forgetting + "*delta'", threeShorterLaps, discounted},
	} {
		kept, err := leaped(ctx, experiment{x: learner.rule, y: learner.rule, delta: tinyDelta, eta: talkEta}.match(), interval.MustParse(learner.rounds))
		if err != nil {
			f.note("%s is left out: %v.", learner.name, err)
			continue
		}
		var gap, play []point
		for _, b := range kept {
			time := b.At(leap.T).Mul(scale).Center()
			gap, play = append(gap, point{time, b.At(leap.Gap).Center()}), append(play, point{time, b.At(leap.Y).Center()})
			f.table = append(f.table, append([]string{learner.name}, cells(b.At(leap.T), b.At(leap.X), b.At(leap.Y), b.At(leap.Gap))...))
		}
		look := series(len(f.legend))
		gaps.add(look, gap...)
		plays.add(look, play...)
		f.legend = append(f.legend, key{look, learner.name})
		f.Commands = append(f.Commands, fmt.Sprintf("forgetful run --leap %s --delta %s --eta %s --rounds %s --every 1e31", learner.flags, tinyDelta, talkEta, learner.rounds))
	}
	if f.legend != nil {
		f.panels = []panel{gaps, plays}
	}
}

// leaped keeps the rounds with the least and the greatest gap in each slice of time, in the order played.
func leaped(ctx context.Context, match dynamics.Match, rounds *big.Rat) (kept []leap.Block, _ error) {
	run, err := leap.New(match, 0)
	if err != nil {
		return nil, err
	}
	var slice []leap.Block
	width, current := interval.FloatOf(rounds).Center()/buckets, 0
	for b, err := range run.Blocks(ctx, leap.Numbered(big.NewRat(1, 1)), leap.Numbered(rounds)) {
		if err != nil {
			return nil, err
		}
		first, last := b.Ends()
		for _, round := range []leap.Block{first, last} {
			if bucket := int(round.At(leap.T).Center() / width); bucket > current {
				kept, slice, current = append(kept, outermost(slice)...), nil, bucket
			}
			slice = append(slice, round)
		}
	}
	return append(kept, outermost(slice)...), nil
}

// outermost is the rounds with the least and the greatest gap, and the last.
func outermost(slice []leap.Block) (kept []leap.Block) {
	if len(slice) == 0 {
		return nil
	}
	order := make([]int, len(slice))
	for i := range order {
		order[i] = i
	}
	byGap := func(i, j int) int { return cmp.Compare(slice[i].At(leap.Gap).Center(), slice[j].At(leap.Gap).Center()) }
	chosen := []int{slices.MinFunc(order, byGap), slices.MaxFunc(order, byGap), len(slice) - 1}
	slices.Sort(chosen)
	for _, i := range slices.Compact(chosen) {
		kept = append(kept, slice[i])
	}
	return kept
}
