package theory

import (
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
	lo, hasLo := limitOf(r.pair.right, like)
	hi, hasHi := limitOf(r.pair.left, like)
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

// ends lists the sides from which a probability approaches 0, in order of action.
func (r *Regularizer) ends(actions int) []*side {
	if actions > 2 && r.single != nil {
		return []*side{r.single.left}
	}
	return []*side{r.pair.left, r.pair.right}
}

// Clips reports whether the probability of an action can be exactly 0, because R has a finite slope there.
func (r *Regularizer) Clips(action, actions int) bool {
	ends := r.ends(actions)
	return ends[min(action, len(ends)-1)].limit() != nil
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
