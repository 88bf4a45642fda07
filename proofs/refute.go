package proofs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Rate is a proposed bound f(T) on the gap of the last iterate.
type Rate struct {
	expr   *formula.Expr // in z = 1/T, which lies in (0, 1] as formulas require
	guards []formula.Guard
}

// ParseRate reads a formula in T.
func ParseRate(text string) (*Rate, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	expr, guards, err := f.Bind(map[string]*formula.Expr{"T": formula.Pow(formula.Z, big.NewRat(-1, 1))})
	return &Rate{expr, guards}, err
}

// At encloses f(t), for t ≥ 1.
func (r *Rate) At(t *big.Rat) (interval.Real, error) {
	z := interval.Exact(new(big.Rat).Inv(t), uint(256+2*t.Num().BitLen()))
	for _, guard := range r.guards {
		if guard.HoldsAt(z) != interval.Yes {
			return interval.Real{}, fmt.Errorf("the rate is not defined at T = %s: see %s", interval.Text(t), guard.Role)
		}
	}
	return formula.Value(r.expr, z), nil
}

// Refutation is a round of OFTRL on A_δ whose gap certainly exceeds a rate.
type Refutation struct {
	Verdict theory.Verdict      `json:"verdict"` // refuted or undecided
	Delta   Number              `json:"delta,omitzero"`
	Eta     Number              `json:"eta"`
	T       *interval.Enclosure `json:"t,omitempty"` // exact
	Gap     *interval.Enclosure `json:"gap,omitempty"`
	Bound   *interval.Enclosure `json:"bound,omitempty"`
	Reason  string              `json:"reason,omitempty"`
}

// Refute tries δ = 0.1, 0.01, …, 1e-100 for a round between T2 and Texit at which the gap exceeds the rate.
func Refute(ctx context.Context, rate *Rate, reg *theory.Regularizer, eta *big.Rat) (Refutation, error) {
	if err := cmp.Or(theory.EtaRange.Check(eta), reg.Plays(2)); err != nil {
		return Refutation{}, err
	}
	return refute(ctx, rate, reg, eta)
}

func refute(ctx context.Context, rate *Rate, reg *theory.Regularizer, eta *big.Rat) (Refutation, error) {
	h := hunt{rate: rate, reg: reg, eta: eta}
	for k := 1; k <= 100 && h.stalls < 3; k++ {
		delta := number(fmt.Sprint("1e-", k))
		// A loose lap is enough to see that the rate is far too high, which it is at most δ.
		for _, tolerance := range []float64{1e-3, 1e-5, 1e-8} {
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

type hunt struct {
	rate      *Rate
	reg       *theory.Regularizer
	eta       *big.Rat
	evaluated bool
	stalls    int // laps in a row that ran out of budget
	undefined error
	last      string // the closest miss at the smallest δ
}

func (h *hunt) result(found *Refutation) Refutation {
	if found == nil {
		found = &Refutation{Reason: "no δ ≥ 1e-100 was found at which the gap is certified to exceed the rate" + h.last}
	}
	found.Eta = Number{h.eta}
	return *found
}

// try looks at some rounds of Stage III, latest first. near says that a tighter lap might succeed.
func (h *hunt) try(ctx context.Context, delta Number, tolerance float64) (found *Refutation, near bool) {
	leg, err := lap.New(lap.OFTRL(h.reg, delta.Rat, h.eta), tolerance).Leg(ctx, lap.StageIII)
	if err != nil {
		if !errors.Is(err, dynamics.ErrTooWide) {
			h.stalls, h.last = h.stalls+1, fmt.Sprintf("; the search stopped at δ = %v, as %v", delta, err)
		}
		return nil, errors.Is(err, dynamics.ErrTooWide)
	}
	h.stalls = 0
	for _, share := range []float64{0.99, 0.9999, 0.9, 0.75, 0.5, 0.25} {
		// The round is exact. Its place in the leg is uncertain by as much as T2 is.
		round := math.Floor(leg.Start().Number().Lo + share*(leg.Length().Lo-1))
		t := interval.Round(new(big.Rat).SetFloat64(round), 7, interval.Down)
		bound, err := h.rate.At(t)
		if err != nil {
			h.undefined = err
			continue
		}
		h.evaluated = true
		gap := leg.At(lap.Gap, lap.Numbered(t))
		if share == 0.99 {
			h.last = fmt.Sprintf("; at δ = %v and T = %s the rate is still %s", delta, interval.Text(t), bound.Enclosure(3).Lo)
		}
		if bound.Float().Less(gap) == interval.Yes && (gap.Width() < 1e-3*gap.Lo || tolerance < 1e-7) {
			text, gapText, boundText := interval.Text(t), gap.Enclosure(17), bound.Enclosure(17)
			return &Refutation{Verdict: theory.Refuted, Delta: delta, T: &interval.Enclosure{Lo: text, Hi: text}, Gap: &gapText, Bound: &boundText}, false
		}
		// The gap stays below 0.6, and a tighter lap reaches later rounds, where it is a little higher.
		near = near || bound.Float().Lo < 0.6 && !(gap.Hi+4*math.Sqrt(tolerance) < bound.Float().Lo)
	}
	return nil, near
}

var theoremNoRate = noRate([]string{"10/sqrt(T)", "1e6/T^0.1", "20/log(T+1)"})

func noRate(rates []string) *Claim {
	return &Claim{
		Name: "theorem.no-rate", Statement: "no f(T) → 0 bounds OFTRL's last gap on every game", Expected: theory.Certified, everyRegularizer: true,
		prove: func(ctx context.Context, s *Subject, request Request) Result {
			r := s.report(request.L)
			if o, failed := unmet(r.Weakest()); failed {
				return proved("", o)
			}
			eta := number("0.1")
			if eta.Cmp(r.EtaMax()) > 0 || times(eta, ratio(100, 1)).Cmp(r.EtaMax()) < 0 {
				eta = Number{interval.Round(r.EtaMax(), 1, interval.Down)}
			}
			// It chooses its own δ, but as a corollary of the theorem it says nothing about a request outside the regime.
			eta = cmp.Or(request.Eta, eta)
			asked := Case{Subject: s, L: request.L, Delta: cmp.Or(request.Delta, Number{r.DeltaMax}), Eta: eta}
			if o, failed := NewInstance(ctx, asked).outOfRegime(); failed {
				return proved("", o)
			}
			result := Result{Verdict: theory.Certified, Domain: "the δ that defeats each rate, at η = " + eta.String()}
			for _, text := range rates {
				rate, err := ParseRate(text)
				if err != nil {
					return Result{Reason: err.Error()}
				}
				found, err := refute(ctx, rate, s.Regularizer, eta.Rat)
				if err != nil || found.Verdict != theory.Refuted {
					return Result{Reason: fmt.Sprint(text, ": ", found.Reason)}
				}
				result.Figures = append(result.Figures, Figure{text, interval.Exact(found.Delta.Rat, 128).Enclosure(3), Higher})
			}
			return result
		},
	}
}
