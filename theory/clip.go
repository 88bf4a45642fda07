package theory

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// limitOf encloses the slope of the side at z = 0, if that is known to be finite.
func limitOf[T interval.Arithmetic[T]](s *side, like T) (limit T, finite bool) {
	if e := s.limit(); e != nil {
		return formula.Value(e, like), true
	}
	return like, false
}

// Clip returns the map u ↦ −g(F(u)), which clamps u to the range of −g. That is how mirror descent forgets.
// It is nil if F never reaches 0 or 1. The regularizer must pass [Regularizer.Forgets].
func Clip[T interval.Arithmetic[T]](r *Regularizer, like T) func(u T) T {
	lo, hasLo := limitOf(r.on(2).right, like)
	hi, hasHi := limitOf(r.on(2).left, like)
	if !hasLo && !hasHi {
		return nil
	}
	hi = hi.Neg()
	return func(u T) T {
		if hasLo {
			u = u.Max(lo)
		}
		if hasHi {
			u = u.Min(hi)
		}
		return u
	}
}

// Argument encloses −∇R(x) with prec bits. That is a vector u whose argmin is the strategy x, and where a learner
// that starts at x begins. On two actions the second entry is 0, so that F of the first is x.
// It fails if x is on the boundary and R has no finite slope there.
func (r *Regularizer) Argument(x []*big.Rat, prec uint) ([]interval.Real, error) {
	if err := r.Plays(len(x)); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(x, func(p *big.Rat) bool { return p == nil || p.Sign() < 0 || p.Cmp(one) > 0 }) {
		return nil, errors.New("a probability must lie in [0, 1]")
	}
	u := slices.Repeat([]interval.Real{interval.Exact(new(big.Rat), prec)}, len(x))
	p, free := r.on(len(x)), x
	if len(x) <= 2 { // the last probability follows from the rest
		free = x[:len(x)-1]
	}
	for i, probability := range free {
		slope, finite := p.slopeAt(probability, prec)
		if !finite {
			return nil, fmt.Errorf("%.40s has no known finite slope at a probability of %s, so it cannot start there", r, probability.RatString())
		}
		u[i] = slope.Neg()
	}
	return u, nil
}

// slopeAt encloses P′(x) for 0 ≤ x ≤ 1, working from the nearer end.
func (p *potential) slopeAt(x *big.Rat, prec uint) (slope interval.Real, finite bool) {
	fromSide := func(s *side, z *big.Rat) (interval.Real, bool) {
		distance := interval.Exact(z, prec)
		if z.Sign() == 0 {
			return limitOf(s, distance)
		}
		return compiled(s, distance, slopeAndCurve).Value(distance), true
	}
	if x.Cmp(half) <= 0 {
		return fromSide(p.left, x)
	}
	slope, finite = fromSide(p.right, new(big.Rat).Sub(one, x))
	return slope.Neg(), finite
}

// ends lists the sides from which a probability approaches 0, in order of action.
func (r *Regularizer) ends(actions int) []*side {
	p := r.on(actions)
	if actions > 2 {
		return []*side{p.left}
	}
	return []*side{p.left, p.right}
}

// Clips reports whether the probability of an action can be exactly 0, because R has a finite slope there.
func (r *Regularizer) Clips(action, actions int) bool {
	ends := r.ends(actions)
	return action >= 0 && ends[min(action, len(ends)-1)].limit() != nil
}

// Forgets answers whether mirror descent ever clips, which makes it differ from following the leader. It is no
// for a Legendre regularizer, and unknown if the slope at the boundary could not be settled.
func (r *Regularizer) Forgets(actions int) interval.Truth {
	forgets := interval.No
	for _, s := range r.ends(actions) {
		if s.limit() != nil {
			forgets = interval.Yes
		} else if !s.slope.Leading().Diverges() {
			return interval.Unknown
		}
	}
	return forgets
}
