// Package refute defeats a proposed rate of convergence for OFTRL.
//
// [ParseRate] reads the rate, and [Find] looks for a game and a round at which the gap certainly exceeds it.
package refute

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Refutation is a round of OFTRL on A_δ whose gap certainly exceeds a rate.
type Refutation struct {
	Verdict theory.Verdict      `json:"verdict"` // refuted or undecided
	Delta   proofs.Number       `json:"delta,omitzero"`
	Eta     proofs.Number       `json:"eta"`
	T       *interval.Enclosure `json:"t,omitempty"` // exact
	Gap     *interval.Enclosure `json:"gap,omitempty"`
	Bound   *interval.Enclosure `json:"bound,omitempty"`
	Reason  string              `json:"reason,omitempty"`
	// Exceeds is gap > bound, for a claim to rest on.
	Exceeds proofs.Comparison `json:"-"`
}

// Find tries δ = 0.1, 0.01, …, 1e-100 for a round between T2 and Texit at which the gap exceeds the rate.
func Find(ctx context.Context, rate *Rate, reg *theory.Regularizer, eta *big.Rat) (Refutation, error) {
	if eta == nil || eta.Sign() <= 0 || reg == nil {
		return Refutation{}, errors.New("a refutation needs a regularizer and a positive η")
	}
	if err := reg.Plays(2); err != nil {
		return Refutation{}, err
	}
	h := hunt{rate: rate, reg: reg, eta: eta}
	for k := 1; k <= 100 && h.stalls < maxStalls; k++ {
		delta := proofs.MustNumber(fmt.Sprint("1e-", k))
		for _, tolerance := range tolerances {
			found, near := h.try(ctx, delta, tolerance)
			if err := ctx.Err(); found != nil || err != nil {
				return h.result(found), err
			}
			if !near {
				break
			}
		}
	}
	if !h.evaluated && h.undefined != nil {
		return Refutation{}, h.undefined
	}
	return h.result(nil), nil
}

// A loose lap is enough to see that the rate is far too high, which it is at most δ.
var tolerances = []float64{1e-3, 1e-5, 1e-8}

// shares is where in Stage III to look, in order. The gap is highest near its end.
var shares = []float64{0.99, 0.9999, 0.9, 0.75, 0.5, 0.25}

const (
	maxStalls  = 3    // laps in a row that may run out of budget
	highestGap = 0.6  // that Stage III reaches
	shownWidth = 1e-3 // relative; a gap that is known less well gets a tighter lap, if there is one
)

type hunt struct {
	rate      *Rate
	reg       *theory.Regularizer
	eta       *big.Rat
	evaluated bool
	stalls    int
	undefined error
	last      string // the closest miss at the smallest δ
}

func (h *hunt) result(found *Refutation) Refutation {
	if found == nil {
		found = &Refutation{Reason: "no δ ≥ 1e-100 was found at which the gap is certified to exceed the rate" + h.last}
	}
	found.Eta = proofs.Number{Rat: h.eta}
	return *found
}

// try looks at some rounds of Stage III. near says that a tighter lap might succeed.
func (h *hunt) try(ctx context.Context, delta proofs.Number, tolerance float64) (found *Refutation, near bool) {
	leg, err := lap.New(lap.OFTRL(h.reg, delta.Rat, h.eta), tolerance).Leg(ctx, lap.StageIII)
	if errors.Is(err, dynamics.ErrTooWide) {
		return nil, true
	}
	if err != nil {
		h.stalls++
		h.last = fmt.Sprintf("; the search stopped at δ = %v, as %v", delta, err)
		return nil, false
	}
	h.stalls = 0
	for _, share := range shares {
		// The round is exact. Its place in the leg is uncertain by as much as T2 is.
		round := math.Floor(leg.Start().Number().Lo + share*(leg.Length().Lo-1))
		t := interval.Round(new(big.Rat).SetFloat64(round), 7, interval.Down)
		bound, err := h.rate.At(t)
		if err != nil {
			h.undefined = err
			continue
		}
		h.evaluated = true
		if share == shares[0] {
			h.last = fmt.Sprintf("; at δ = %v and T = %s the rate is %s", delta, interval.Text(t), describe(bound))
		}
		gap, rate := leg.At(lap.Gap, lap.Numbered(t)), bound.Float()
		exceeds := proofs.Above("gap", gap, rate)
		sharp := gap.Width() < shownWidth*gap.Lo || tolerance == tolerances[len(tolerances)-1]
		if exceeds.Holds() == interval.Yes && sharp {
			text, gapText, boundText := interval.Text(t), gap.Enclosure(17), bound.Enclosure(17)
			return &Refutation{Verdict: theory.Refuted, Delta: delta, T: &interval.Enclosure{Lo: text, Hi: text}, Gap: &gapText, Bound: &boundText, Exceeds: exceeds}, false
		}
		// A tighter lap reaches later rounds, where the gap is a little higher.
		reach := gap.Hi + 4*math.Sqrt(tolerance)
		near = near || rate.Lo < highestGap && !(reach < rate.Lo)
	}
	return nil, near
}

// describe allows for a rate that is defined, by its guards, and yet has no enclosure.
func describe(bound interval.Real) string {
	if !bound.Defined() {
		return "too far from 1 to evaluate"
	}
	return "still " + bound.Enclosure(3).Lo
}
