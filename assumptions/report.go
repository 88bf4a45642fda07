package assumptions

import (
	"errors"
	"math/big"
	"slices"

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

// InRegime reports whether δ ≤ δ′ and η ≤ 1/(4L). It is false if any of the four is missing.
func (c Constants) InRegime(delta, eta *big.Rat) bool {
	if !positive(delta) || !positive(eta) || !positive(c.DeltaMax) || !positive(c.L) {
		return false
	}
	return delta.Cmp(c.DeltaMax) <= 0 && eta.Cmp(c.EtaMax()) <= 0
}

// EtaMax is 1/(4L), or nil if there is no L.
func (c Constants) EtaMax() *big.Rat {
	if !positive(c.L) {
		return nil
	}
	return new(big.Rat).Quo(big.NewRat(1, 4), c.L)
}

// Finding is the verdict on one part of an assumption.
type Finding struct {
	Verdict theory.Verdict
	Reason  string // unless it is proved
	// The two sides of the part's inequality, where they are known.
	Claimed, Observed interval.Real
	// Witness is the x (for Lipschitz) or the δ (for an item) at which a refuted part fails.
	Witness *big.Rat
}

// Report is the verdict on both assumptions, for all E and all δ in (0, δ′]. It shares no number with its
// caller, with the regularizer or with another report. The zero value is undecided.
//
// If item 1 fails for every choice of constants, C2, C3 and DeltaMax are only those that its witness is for.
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
		for _, f := range []*Finding{&r.Lipschitz, &r.Unbiased, &r.Rational, &r.Item1, &r.Item2} {
			if f.Verdict == verdict {
				return *f
			}
		}
	}
	return r.Item2
}

// Derive chooses the constants and proves them. With a nil L it takes a short decimal that is at most 0.3% above
// the least one, and is undecided if it cannot find that.
func Derive(reg *theory.Regularizer, lipschitz *big.Rat) (*Report, error) {
	r, ok, err := begin(reg, lipschitz)
	if ok {
		r.choose()
	}
	return r, err
}

// Check proves or refutes the given C2, C3 and DeltaMax. L may be nil, as for [Derive].
func Check(reg *theory.Regularizer, given Constants) (*Report, error) {
	within := func(value *big.Rat) bool { return positive(value) && value.Cmp(half()) <= 0 }
	switch {
	case !positive(given.C2):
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
	r.C2, r.C3, r.DeltaMax = clone(given.C2), clone(given.C3), clone(given.DeltaMax)
	// Constants close to the edge need more digits of c₁, and of everything else.
	for digits := c1Digits; ok && digits <= maxC1Digits && r.setC1(digits); digits *= 4 {
		r.Item1, r.Item2 = r.item1(), r.item2()
		item1IsClose := r.Item1.Verdict == theory.Undecided && r.Item1.Observed.Defined()
		if !item1IsClose && r.Item2.Verdict != theory.Undecided {
			break
		}
	}
	return r, nil
}

const c1Digits, maxC1Digits = 12, 768

// begin settles Assumption 1 and c₁, and reports whether Assumption 2 can be asked.
func begin(reg *theory.Regularizer, lipschitz *big.Rat) (*Report, bool, error) {
	if err := reg.Plays(1); err != nil { // any regularizer does
		return nil, false, err
	}
	if lipschitz != nil && lipschitz.Sign() <= 0 {
		return nil, false, errors.New("the Lipschitz constant must be positive")
	}
	r := &Report{reg: reg, Constants: Constants{L: clone(lipschitz)}}
	r.assumption1()
	first := []theory.Verdict{r.Unbiased.Verdict, r.Rational.Verdict, r.Lipschitz.Verdict}
	switch {
	case slices.Contains(first, theory.Refuted):
		r.Item1 = Finding{Verdict: theory.Inapplicable, Reason: "Assumption 1 fails"}
	case slices.Contains(first, theory.Undecided):
		r.Item1 = Finding{Reason: "Assumption 1 is undecided"}
	case !r.affords(r.precision(c1Digits)):
		r.Item1 = Finding{Reason: "L is so far above the slope of F at 0 that the constants would take too many digits"}
	case !r.setC1(c1Digits):
		r.Item1 = Finding{Reason: "c₁ could not be shown positive"}
	default:
		return r, true, nil
	}
	r.Item2 = r.Item1
	return r, false, nil
}

// precision is the number of bits to work with, for that many digits of c₁.
func (r *Report) precision(digits int) uint {
	// c₁ falls with L·R″(½), which is how far L is above F′(0). So c₂ falls with its cube.
	excess := interval.BigOf(r.L, 64).Mul(r.curvatureAtHalf().Big(64))
	return uint(128 + 8*digits + 3*int(min(max(excess.Log2Above(), 0), maxExponentBits)))
}

// affords reports whether F can be solved for at that precision within the budget.
func (r *Report) affords(prec uint) bool { return r.cost(prec) <= searchBudget/10 }

// setC1 sets the working precision, and c₁ to that many digits. It changes nothing if it fails.
func (r *Report) setC1(digits int) bool {
	prec := r.precision(digits)
	if !r.affords(prec) {
		return false
	}
	l := interval.Exact(r.L, prec)
	u := l.Mul(l.Frac(20, 1)).Inv()
	trueC1 := l.Frac(1, 2).Sub(theory.Bind(r.reg, u)(u).X)
	c1 := trueC1.Rat()
	if c1 == nil {
		c1 = shorten(trueC1, digits, interval.Down)
	}
	if !positive(c1) {
		return false
	}
	r.prec, r.TrueC1, r.C1 = prec, trueC1, c1
	return true
}

func (r *Report) curvatureAtHalf() interval.Real {
	return theory.Hessian(r.reg, theory.StrategyOf(interval.Exact(half(), 256)))
}
