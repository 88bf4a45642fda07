package refute

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// trial looks at one lap, at one effort.
type trial struct {
	*hunt
	lap       *lap.Lap
	tolerance float64
	final     bool // no tighter lap follows
	inexact   bool // a round may be given as an enclosure
	near      bool // a tighter lap might succeed
}

// shares is where in Stage III to look, in order. The gap is highest near its end.
var shares = []float64{0.99, 0.9999, 0.9, 0.75, 0.5, 0.25}

const (
	turnFactor = 1.4  // the most by which a turn has been seen to raise the gap, with room to spare
	placeable  = 1e8  // the latest Texit that the tightest lap can still place within a few rounds
	shownWidth = 1e-3 // relative; a gap that is known less well gets a tighter lap, if there is one
)

// run returns an error only for bad input.
func (t *trial) run() error {
	rebound, err := t.lap.Leg(t.ctx, lap.StageIII)
	if err != nil {
		return t.without(err)
	}
	t.stalls = 0
	texit := rebound.End().Number().Hi
	t.latest.rounds = texit
	t.latest.height = turnFactor * rebound.Max(t.quantity, rebound.Start(), rebound.End()).Hi
	for i, share := range shares {
		round := math.Floor(rebound.Start().Number().Lo + share*(rebound.Length().Lo-1))
		inReach := t.tryRound(rebound.Start(), interval.Round(new(big.Rat).SetFloat64(round), 7, interval.Down), i == 0)
		if t.found != nil || i == 0 && !inReach {
			return nil
		}
	}
	if flat, err := t.lap.Leg(t.ctx, lap.StageII); err == nil {
		if t.tryPeak(flat); t.found != nil {
			return nil
		}
	}
	if texit > placeable && !t.inexact {
		t.inTurn = t.latest.power
		return nil
	}
	turn, err := t.lap.Leg(t.ctx, lap.Return)
	if err != nil {
		return t.without(err)
	}
	t.tryPeak(turn)
	return nil
}

// without deals with a stage that could not be walked to its end.
func (t *trial) without(err error) error {
	switch {
	case errors.Is(err, dynamics.ErrTooWide) && !t.final:
		t.near = true
	case errors.Is(err, theory.ErrUndecided):
		t.stalls++
		t.miss = fmt.Sprintf("; the search stopped at δ = %s, as %v", interval.Text(t.pair.Delta), err)
	case errors.Is(err, lap.ErrNever): // the lap lasts for ever, and the pair may settle where the gap is not 0
		t.stalls++
		for _, round := range []string{"1e3", "1e6", "1e12", "1e24", "1e48", "1e110"} {
			if t.found == nil {
				t.tryRound(leap.Numbered(big.NewRat(1, 1)), interval.MustParse(round), true)
			}
		}
	default:
		return err
	}
	return nil
}

// tryRound tries an exact round. Its place after the origin is as uncertain as the origin's number is. It returns
// false if the rate there is plainly too high for this lap.
func (t *trial) tryRound(origin leap.Round, round *big.Rat, noted bool) (inReach bool) {
	bound, err := t.Rate.At(round)
	if err != nil {
		t.undefined = err
		return true
	}
	t.evaluated = true
	text := interval.Text(round)
	if noted {
		t.miss = fmt.Sprintf("; at δ = %s and T = %s the rate is %s", interval.Text(t.pair.Delta), text, describe(bound))
	}
	if !(bound.Float().Lo < cmp.Or(t.latest.height, 1)) { // no gap on A_δ is above 1
		return false
	}
	gap, err := t.lap.Run().At(t.ctx, t.quantity, origin.Shifted(interval.FloatOf(round).Sub(origin.Number())))
	if err != nil {
		t.near = t.near || errors.Is(err, dynamics.ErrTooWide)
		return true
	}
	t.compare(interval.Enclosure{Lo: text, Hi: text}, gap, bound)
	return true
}

// tryPeak tries the round of a stage at which the gap is known to be highest.
func (t *trial) tryPeak(stage *lap.Leg) {
	var peak leap.Block
	for block, err := range t.lap.Run().Blocks(t.ctx, stage.Start(), stage.End().Previous()) {
		if certain, ok := block.Certain(); err == nil && ok {
			first, last := certain.Ends()
			for _, b := range []leap.Block{first, last} {
				if !(b.At(t.quantity).Lo <= peak.At(t.quantity).Lo) {
					peak = b
				}
			}
		}
	}
	rounds := peak.At(leap.T)
	switch {
	case !rounds.Bounded():
	case !t.inexact:
		t.tryRound(stage.Start(), new(big.Rat).SetFloat64(math.Round(rounds.Center())), false)
	default:
		if bound, err := t.Rate.over(rounds); err == nil {
			t.compare(rounds.Enclosure(17), peak.At(t.quantity), bound)
		}
	}
}

func (t *trial) compare(round interval.Enclosure, gap interval.Float, bound interval.Real) {
	rate := bound.Float()
	exceeds := proofs.Above("gap", gap, rate)
	if sharp := gap.Width() < shownWidth*gap.Lo || t.final || t.inexact; sharp && exceeds.Holds() == interval.Yes {
		gapText, boundText := gap.Enclosure(17), bound.Enclosure(17)
		t.found = &Refutation{Verdict: theory.Refuted, Delta: proofs.Number{Rat: t.pair.Delta}, T: &round, Gap: &gapText, Bound: &boundText, Exceeds: exceeds}
	}
	// A tighter lap reaches later rounds, where the gap is a little higher.
	t.near = t.near || rate.Lo <= gap.Hi*(1+8*math.Sqrt(t.tolerance))
}

// describe allows for a rate that is defined, by its guards, and yet has no enclosure.
func describe(bound interval.Real) string {
	if !bound.Defined() {
		return "too far from 1 to evaluate"
	}
	return "still " + bound.Enclosure(3).Lo
}
