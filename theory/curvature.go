package theory

import (
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// Curvature is what is proved about R″ on all of (0, 1).
type Curvature struct {
	// Convex answers whether R is strictly convex, so that F is a continuous function.
	Convex interval.Truth
	// Strong answers whether inf R″ > 0, so that F is Lipschitz.
	Strong interval.Truth
	// Inf is at or below every R″, if Strong is yes. The infimum lies between it and R″ at the point At.
	Inf interval.Real
	// At is where R″ is least as far as was seen, or nil if it was seen nowhere.
	At *big.Rat
	// Reason says why Strong is not yes.
	Reason string
}

// curvaturePrec is the precision of Curvature.Inf where it is a value of R″ and not a bound found by search.
const curvaturePrec = 256

// Curvature proves what it can about R″ for two actions. The work is done once.
func (r *Regularizer) Curvature() Curvature {
	c := r.on(2).curvature()
	if c.At != nil {
		c.At = new(big.Rat).Set(c.At)
	}
	return c
}

// point is the x at distance z from the end of side s.
func (p *potential) point(s *side, z *big.Rat) *big.Rat {
	if s == p.left {
		return z
	}
	return new(big.Rat).Sub(one, z)
}

func (p *potential) proveCurvature() Curvature {
	if p.doubt != nil {
		return Curvature{Reason: p.doubt.Error()}
	}
	if moderate, factor := p.rescaled(); moderate != p {
		c := moderate.curvature()
		c.Inf = c.Inf.Mul(interval.Exact(factor, curvaturePrec+uint(factor.Num().BitLen()+factor.Denom().BitLen())))
		return c
	}
	if p.leastAtHalf() {
		least := atHalf(p.left.curve, interval.Exact(half, curvaturePrec))
		if least.Frac(0, 1).Less(least) == interval.Yes {
			return Curvature{Convex: interval.Yes, Strong: interval.Yes, Inf: least, At: half}
		}
	}
	c := p.sideCurvature(p.left)
	if p.symmetric() || c.Convex == interval.No {
		return c
	}
	other := p.sideCurvature(p.right)
	convex, strong := c.Convex.And(other.Convex), c.Strong.And(other.Strong)
	if other.Convex == interval.No || c.Strong != strong || strong == interval.Yes && other.Inf.Less(c.Inf) == interval.Yes {
		c = other
	}
	c.Convex, c.Strong = convex, strong
	return c
}

// leastAtHalf tries to show that R″ is symmetric and convex. That gives its infimum exactly, which bisection cannot.
func (p *potential) leastAtHalf() bool {
	const maxCost = 40 // two more derivatives of anything longer are too wide to have a sign
	if !p.symmetric() || compiled(p.left, interval.Float{}, curveOnly).Cost() > maxCost {
		return false
	}
	goal := func(lo, least float64) bool { return lo >= 0 || least < 0 }
	return p.left.curve.Derivative().Derivative().Infimum(0.5, goal, formula.Glance).Lo >= 0
}

// How close a search brings its bound to the least R″ that it has seen, and how much larger R″ may be at a
// shorter decimal. The first sets the default L of a formula, which baselines record.
const (
	searchTolerance     = 0.002
	shortPointTolerance = 0.00005
)

// sideCurvature covers the half of (0, 1) next to one end.
func (p *potential) sideCurvature(s *side) Curvature {
	vanishes := s.curve.Leading().Vanishes()
	b := s.curve.Infimum(0.5, func(lo, least float64) bool {
		return least < 0 || lo >= (1-searchTolerance)*least && !math.IsInf(least, 1) || vanishes && lo >= 0
	}, formula.Thorough)
	c := Curvature{At: p.point(s, shortPoint(s.curve, b))}
	if b.Lo > 0 {
		c.Convex, c.Strong, c.Inf = interval.Yes, interval.Yes, interval.Exact(new(big.Rat).SetFloat64(b.Lo), curvaturePrec)
		return c
	}
	// An analytic R″ ≥ 0 that is positive somewhere has isolated zeros, so g still increases strictly.
	if b.Lo >= 0 && formula.Value(s.curve, interval.Point(1/math.Pi)).Lo > 0 {
		c.Convex = interval.Yes
	}
	switch flat := s.curve.ExactZero(b.At); {
	case b.Least < 0:
		c.Convex, c.Strong = interval.No, interval.No
		c.Reason = fmt.Sprintf("not convex: the second derivative is negative at x = %s", pointText(c.At))
	case s.curve.IsZero():
		c.Convex, c.Strong, c.At, c.Reason = interval.No, interval.No, half, "not strictly convex: the second derivative is 0 everywhere"
	case flat != nil:
		c.Strong, c.At = interval.No, p.point(s, flat)
		c.Reason = fmt.Sprintf("not Lipschitz: R″(%s) = 0, so F has unbounded slope there", interval.Text(c.At))
	case vanishes:
		c.Strong = interval.No
		c.Reason = fmt.Sprintf("not Lipschitz: R″ tends to 0 as x → %s", p.point(s, new(big.Rat)).RatString())
	default:
		c.Reason = fmt.Sprintf("R″ is proved positive only at distances from %.3g to 0.5 from x = %s",
			s.curve.Reach(0.5, 0), p.point(s, new(big.Rat)).RatString())
	}
	return c
}

// shortPoint is the shortest decimal near b.At at which e is about as small as it is there.
func shortPoint(e *formula.Expr, b formula.Bound) *big.Rat {
	at := new(big.Rat).SetFloat64(b.At)
	for digits := 1; digits < 17; digits++ {
		short := interval.Round(at, digits, interval.Down)
		if formula.Value(e, interval.FloatOf(short)).Hi <= b.Least+math.Abs(b.Least)*shortPointTolerance {
			return short
		}
	}
	return at
}

// pointText writes x exactly. Next to 1, it is shorter as a difference.
func pointText(x *big.Rat) string {
	text, rest := interval.Text(x), "1 − "+interval.Text(new(big.Rat).Sub(one, x))
	if len(text) > 2*len(rest) {
		return rest
	}
	return text
}

// CurvatureAtLeast answers whether R″ ≥ bound on all of (0, 1). It is no only with a witness, a point at which R″
// is certainly below the bound.
func (r *Regularizer) CurvatureAtLeast(bound *big.Rat) (holds interval.Truth, witness *big.Rat) {
	p, c := r.on(2), r.Curvature()
	if bound == nil || p.doubt != nil {
		return interval.Unknown, nil
	}
	least := interval.Exact(bound, curvaturePrec)
	fails := func(x *big.Rat) bool { return r.HessianAt(x, curvaturePrec).Less(least) == interval.Yes }
	switch {
	case c.Strong == interval.Yes && least.LessEq(c.Inf) == interval.Yes:
		return interval.Yes, nil
	case c.Convex == interval.Yes && bound.Sign() <= 0:
		return interval.Yes, nil
	case fails(c.At):
		return interval.No, c.At
	}
	moderate, factor := p.rescaled()
	goal := interval.FloatOf(new(big.Rat).Quo(bound, factor))
	holds = interval.Yes
	for _, s := range moderate.sides() {
		b := s.curve.Infimum(0.5, func(lo, seen float64) bool { return lo >= goal.Hi || seen < goal.Lo }, formula.Thorough)
		if b.Lo >= goal.Hi {
			continue
		}
		holds = interval.Unknown
		for _, z := range suspects(s.curve, b) {
			if x := moderate.point(s, z); fails(x) {
				return interval.No, x
			}
		}
	}
	return holds, nil
}

// suspects lists distances at which e may be small: where the search saw it least, and then, if it tends to 0,
// ever closer to the end, beyond the range of float64.
func suspects(e *formula.Expr, b formula.Bound) []*big.Rat {
	distances := []*big.Rat{shortPoint(e, b), new(big.Rat).SetFloat64(b.At)}
	if e.Leading().Vanishes() {
		for k := 1; k <= interval.MaxExponent; k *= 2 {
			distances = append(distances, interval.MustParse(fmt.Sprint("1e-", k)))
		}
	}
	return distances
}
