package theory

import (
	"errors"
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
	// Inf is at or below every R″, if Strong is yes. It is within ½% of the infimum unless the search ran out.
	Inf interval.Real
	// At is where R″ is least as far as was seen. If Strong is no, it is the witness.
	At *big.Rat
	// Reason says why Strong is not yes.
	Reason string
}

// curvaturePrec is the precision of Curvature.Inf where it is a value of R″ and not a bound found by search.
const curvaturePrec = 256

// Curvature proves what it can about R″ for two actions. The work is done once.
func (r *Regularizer) Curvature() Curvature { return r.pair.curvature() }

// Plays returns an error unless R defines a unique response on that many actions.
func (r *Regularizer) Plays(actions int) error {
	p := r.pair
	switch {
	case actions == 1:
		return nil
	case actions > 2 && r.single == nil:
		return fmt.Errorf("a formula in x1 and x2 is for two actions, not %d", actions)
	case actions > 2:
		p = r.single
	}
	switch c := p.curvature(); c.Convex {
	case interval.Yes:
		return nil
	case interval.No:
		return fmt.Errorf("%s, so its argmin need not be unique", c.Reason)
	default:
		return fmt.Errorf("%w: convexity: %s", ErrUndecided, c.Reason)
	}
}

// ErrUndecided is wrapped by errors that mean precision or budget ran out, and not that the input was bad.
var ErrUndecided = errors.New("undecided")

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
		least := formula.Value(p.left.curve.At(half), interval.Exact(half, curvaturePrec))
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
	if !p.symmetric() || compiled(p.left, interval.Float{}, curveOnly).Cost() > 40 {
		return false
	}
	goal := func(lo, least float64) bool { return lo >= 0 || least < 0 }
	return p.left.curve.Derivative().Derivative().Infimum(0.5, goal, formula.Glance).Lo >= 0
}

// sideCurvature covers the half of (0, 1) next to one end.
func (p *potential) sideCurvature(s *side) Curvature {
	vanishes := s.curve.Leading().Vanishes()
	b := s.curve.Infimum(0.5, func(lo, least float64) bool {
		return least < 0 || lo >= 0.998*least || vanishes && lo >= 0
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
		c.Reason = fmt.Sprintf("not convex: the second derivative is negative at x = %s", shortText(c.At))
	case s.curve.Equal(formula.Const(new(big.Rat))):
		c.Convex, c.Strong, c.At, c.Reason = interval.No, interval.No, half, "not strictly convex: the second derivative is 0 everywhere"
	case flat != nil:
		c.Strong, c.At = interval.No, p.point(s, flat)
		c.Reason = fmt.Sprintf("not Lipschitz: R″(%s) = 0, so F has unbounded slope there", interval.Text(c.At))
	case vanishes:
		c.Strong, c.At = interval.No, p.point(s, big.NewRat(1, 1e9))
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
		if formula.Value(e, interval.FloatOf(short)).Hi <= b.Least+math.Abs(b.Least)/1000 {
			return short
		}
	}
	return at
}

func shortText(x *big.Rat) string { return fmt.Sprintf("%.24s", interval.Text(x)) }

// CurvatureAtLeast answers whether R″ ≥ bound on all of (0, 1). If it is no, the point returned is a witness.
func (r *Regularizer) CurvatureAtLeast(bound *big.Rat) (interval.Truth, *big.Rat) {
	c := r.Curvature()
	if c.Strong != interval.Yes {
		return c.Strong, c.At
	}
	least := interval.Exact(bound, curvaturePrec)
	if least.LessEq(c.Inf) == interval.Yes {
		return interval.Yes, nil
	}
	if r.HessianAt(c.At, curvaturePrec).Less(least) == interval.Yes {
		return interval.No, c.At
	}
	holds, goal := interval.Yes, least.Float()
	for _, s := range r.pair.sides() {
		b := s.curve.Infimum(0.5, func(lo, seen float64) bool { return lo >= goal.Hi || seen < goal.Lo }, formula.Thorough)
		if b.Least < goal.Lo {
			return interval.No, r.pair.point(s, new(big.Rat).SetFloat64(b.At))
		}
		if b.Lo < goal.Hi {
			holds = interval.Unknown
		}
	}
	return holds, nil
}
