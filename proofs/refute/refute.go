// Package refute defeats a proposed rate of convergence.
//
// [ParseRate] reads the rate, and a [Search] looks for a δ and a round at which the gap on A_δ certainly exceeds it.
package refute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Refutation is a round on A_δ whose gap certainly exceeds a rate.
type Refutation struct {
	Verdict theory.Verdict      `json:"verdict"` // refuted or undecided
	Delta   proofs.Number       `json:"delta,omitzero"`
	Eta     proofs.Number       `json:"eta"`
	T       *interval.Enclosure `json:"t,omitempty"` // exact, unless only a round inside a turn will do
	Gap     *interval.Enclosure `json:"gap,omitempty"`
	Bound   *interval.Enclosure `json:"bound,omitempty"`
	Reason  string              `json:"reason,omitempty"`
	// Exceeds is gap > bound, for a claim to rest on.
	Exceeds proofs.Comparison `json:"-"`
}

// Search says what a rate is claimed for.
type Search struct {
	Rate *Rate
	// Mean makes it a rate for the mean of the gaps so far, and not for the last gap.
	Mean bool
	// Pair gives the learners at each δ.
	Pair func(delta *big.Rat) (lap.Pair, error)
}

// Find is [Search.Find] for the last gap of OFTRL.
func Find(ctx context.Context, rate *Rate, reg *theory.Regularizer, eta *big.Rat) (Refutation, error) {
	return Search{Rate: rate, Pair: func(delta *big.Rat) (lap.Pair, error) { return lap.OFTRL(reg, delta, eta), nil }}.Find(ctx)
}

// Find tries δ = 0.1, 0.01, …, 1e-100 for a round of the first lap at which the gap exceeds the rate. It passes over
// those at which the rate is plainly too high.
//
// The gap is highest inside the turn after Texit, and after a long stage no round there can be named exactly. Such a
// round is given, as an enclosure, only if no exact one is found.
func (s Search) Find(ctx context.Context) (Refutation, error) {
	if s.Pair == nil {
		return Refutation{}, errors.New("a search needs learners")
	}
	h := hunt{Search: s, ctx: ctx, quantity: leap.Gap}
	if s.Mean {
		h.quantity = leap.MeanGap
	}
	for k := 1; k <= smallestDelta && h.stalls < maxStalls && h.found == nil; k += h.decadesToSkip(k) + 1 {
		if err := h.attempt(k, false); err != nil {
			return Refutation{}, err
		}
	}
	if h.found == nil && h.inTurn > 0 {
		if err := h.attempt(h.inTurn, true); err != nil {
			return Refutation{}, err
		}
	}
	if h.found == nil && !h.evaluated && h.undefined != nil {
		return Refutation{}, h.undefined
	}
	found := cmp.Or(h.found, &Refutation{Reason: "no δ ≥ 1e-100 was found at which the gap is certified to exceed the rate" + h.miss})
	found.Eta = proofs.Number{Rat: h.pair.X.Step.Eta()}
	return *found, nil
}

const (
	smallestDelta = 100 // as a negative power of ten
	maxStalls     = 3   // laps in a row that may run out of budget
	maxSkipped    = 9   // powers of ten, after which the guess at a lap's length is stale
)

// A loose lap is enough to see that the rate is too high, which it is at most δ.
var tolerances = []float64{1e-3, 1e-5, 1e-7, 1e-9}

// hunt is a search under way.
type hunt struct {
	Search
	ctx      context.Context
	quantity leap.Quantity
	pair     lap.Pair // at the current δ

	found     *Refutation
	evaluated bool
	undefined error
	stalls    int
	miss      string // the closest miss at the smallest δ
	inTurn    int    // the last δ at which a turn may be high enough, as a power, or 0

	latest, earlier sighting
}

// sighting is roughly how long a lap lasted until Texit, and how high a turn after it might take the gap.
type sighting struct {
	power          int
	rounds, height float64
}

// attempt tries δ = 10^−power at rising effort, for as long as that may help.
func (h *hunt) attempt(power int, inexact bool) (err error) {
	if h.pair, err = h.Pair(interval.MustParse(fmt.Sprint("1e-", power))); err != nil {
		return err
	}
	h.earlier, h.latest = h.latest, sighting{power: power}
	for i, tolerance := range tolerances {
		t := trial{hunt: h, lap: lap.New(h.pair, tolerance), tolerance: tolerance, final: i == len(tolerances)-1, inexact: inexact}
		if err := cmp.Or(t.run(), h.ctx.Err()); err != nil || h.found != nil || !t.near {
			return err
		}
	}
	return nil
}

// decadesToSkip counts the next values of δ at which the rate would still be out of reach, if laps go on lengthening as
// they have.
func (h *hunt) decadesToSkip(power int) (skipped int) {
	const longer = 2 // than expected, to be safe
	if h.latest.rounds == 0 || h.earlier.rounds == 0 || h.latest.power <= h.earlier.power {
		return 0
	}
	perDecade := math.Pow(h.latest.rounds/h.earlier.rounds, 1/float64(h.latest.power-h.earlier.power))
	for ; skipped < maxSkipped && power+skipped+1 < smallestDelta; skipped++ {
		rounds := longer * h.latest.rounds * math.Pow(max(perDecade, 10), float64(skipped+1))
		bound, err := h.Rate.At(new(big.Rat).SetFloat64(math.Ceil(rounds)))
		if err != nil || bound.Float().Lo < h.latest.height {
			break
		}
	}
	return skipped
}
