package assumptions

import (
	"errors"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Constants are the theorem's constants. A field is nil where an assumption failed before it could be chosen.
type Constants struct {
	L *big.Rat
	// C1 is a rational at or just below c₁. The proof holds with any smaller positive c₁, and a rational one lets
	// the floors in N and M be settled. It is always computed, never given.
	C1       *big.Rat
	C2, C3   *big.Rat
	DeltaMax *big.Rat // δ′
}

// InRegime reports whether δ ≤ δ′ and η ≤ 1/(4L).
func (c Constants) InRegime(delta, eta *big.Rat) bool {
	return delta.Cmp(c.DeltaMax) <= 0 && eta.Cmp(c.EtaMax()) <= 0
}

// EtaMax is 1/(4L).
func (c Constants) EtaMax() *big.Rat { return new(big.Rat).Quo(big.NewRat(1, 4), c.L) }

// Finding is the verdict on one part of an assumption.
type Finding struct {
	Verdict theory.Verdict
	Reason  string // unless it is proved
	// The two sides of the part's inequality, where they are known.
	Claimed, Observed interval.Real
	// Witness is the x (for Lipschitz) or the δ (for an item) at which a refuted part fails.
	Witness *big.Rat
}

// Report is the verdict on both assumptions, for all E and all δ in (0, δ′].
type Report struct {
	Constants
	TrueC1 interval.Real // encloses c₁

	Unbiased, Rational, Lipschitz, Item1, Item2 Finding

	reg  *theory.Regularizer
	prec uint
}

// Verdict is proved if every part is, refuted if any is, and otherwise undecided.
func (r *Report) Verdict() theory.Verdict { return r.Weakest().Verdict }

// Weakest is the first refuted part or, failing that, the first undecided one.
func (r *Report) Weakest() Finding {
	for _, verdict := range []theory.Verdict{theory.Refuted, theory.Undecided} {
		for _, f := range []Finding{r.Lipschitz, r.Unbiased, r.Rational, r.Item1, r.Item2} {
			if f.Verdict == verdict {
				return f
			}
		}
	}
	return r.Item2
}

// Derive chooses the constants and proves them. With a nil L it takes the least one, rounded up to a short decimal.
func Derive(reg *theory.Regularizer, lipschitz *big.Rat) (*Report, error) {
	r, ok, err := begin(reg, lipschitz)
	if ok {
		r.choose()
	}
	return r, err
}

// Check proves or refutes the given C2, C3 and DeltaMax. L may be nil, as for [Derive].
func Check(reg *theory.Regularizer, given Constants) (*Report, error) {
	within := func(value *big.Rat) bool { return value != nil && value.Sign() > 0 && value.Cmp(half) <= 0 }
	switch {
	case given.C2 == nil || given.C2.Sign() <= 0:
		return nil, errors.New("c₂ must be positive")
	case !within(given.C3):
		return nil, errors.New("c₃ is limited to 0 < c₃ ≤ 0.5")
	case !within(given.DeltaMax):
		return nil, errors.New("δ′ is limited to 0 < δ′ ≤ 0.5")
	}
	r, ok, err := begin(reg, given.L)
	if err != nil {
		return nil, err
	}
	r.C2, r.C3, r.DeltaMax = given.C2, given.C3, given.DeltaMax
	// Constants close to the edge need more digits of c₁, and of everything else.
	for digits := c1Digits; ok && digits < 1000; digits *= 4 {
		r.setC1(digits)
		r.Item1, r.Item2 = r.item1(), r.item2()
		ok = r.Item1.Verdict == theory.Undecided && r.Item1.Observed.Defined() || r.Item2.Verdict == theory.Undecided
	}
	return r, nil
}

var half = big.NewRat(1, 2)

const c1Digits = 12

// begin settles Assumption 1 and c₁, and reports whether Assumption 2 can be asked.
func begin(reg *theory.Regularizer, lipschitz *big.Rat) (*Report, bool, error) {
	if lipschitz != nil && lipschitz.Sign() <= 0 {
		return nil, false, errors.New("the Lipschitz constant must be positive")
	}
	r := &Report{reg: reg, Constants: Constants{L: lipschitz}}
	r.assumption1()
	r.Item1 = Finding{Verdict: theory.Proved}
	r.Item2 = r.Item1
	switch weakest := r.Weakest(); {
	case weakest.Verdict == theory.Refuted:
		r.Item1 = Finding{Verdict: theory.Inapplicable, Reason: "Assumption 1 fails"}
	case weakest.Verdict == theory.Undecided:
		r.Item1 = Finding{Reason: "Assumption 1 is undecided"}
	case !r.setC1(c1Digits):
		r.Item1 = Finding{Reason: "c₁ could not be shown positive"}
	default:
		r.Item1, r.Item2 = Finding{}, Finding{}
		return r, true, nil
	}
	r.Item2 = r.Item1
	return r, false, nil
}

// setC1 sets the working precision, and c₁ to that many digits.
func (r *Report) setC1(digits int) bool {
	// c₂ falls with the cube of L·R″(½), which is how far L is above F′(0).
	excess := new(big.Rat).Mul(r.L, lower(r.curvatureAtHalf(), 3))
	r.prec = uint(128 + 8*digits + 3*max(excess.Num().BitLen()-excess.Denom().BitLen(), 0))
	u := r.real(r.L).Mul(r.frac(20, 1)).Inv()
	r.TrueC1 = r.frac(1, 2).Sub(theory.Bind(r.reg, u)(u).X)
	if r.C1 = r.TrueC1.Rat(); r.C1 == nil {
		r.C1 = lower(r.TrueC1, digits)
	}
	return r.C1.Sign() > 0
}

func (r *Report) curvatureAtHalf() interval.Real {
	return theory.Hessian(r.reg, theory.StrategyOf(interval.Exact(half, 256)))
}

func (r *Report) real(q *big.Rat) interval.Real     { return interval.Exact(q, r.prec) }
func (r *Report) frac(num, den int64) interval.Real { return r.real(big.NewRat(num, den)) }

// lower is a short decimal at or below x, or 0 if x is undefined or astronomically far from 1.
func lower(x interval.Real, digits int) *big.Rat {
	if q := x.Rat(); q != nil {
		return interval.Round(q, digits, interval.Down)
	}
	if lo, _, ok := x.Big(x.Prec()).Rats(); ok {
		return interval.Round(lo, digits, interval.Down)
	}
	return new(big.Rat)
}
