package theory

import (
	"math/big"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// multiplier finds the argmin for any convex ψ. Let z = 1 − x_best and μ = −ψ′(x_best). Every other xᵢ is
// φ(uᵢ − u_best + μ), where φ inverts −ψ′, so z is the root of the increasing function z − Σ xᵢ.
type multiplier[T interval.Arithmetic[T]] struct {
	*root[T]
	phi            []func(T) T // one per action, each with its own warm start
	mu             func(z T) T
	muAtZero       T // −ψ′(1), if bounded
	ceiling        T // −ψ′(0), if clips
	bounded, clips bool
	gaps           []T // uᵢ − u_best
	best           int
	rough          *multiplier[num.Plain] // proposes where Newton's method starts
}

func newMultiplier[T interval.Arithmetic[T]](r *Regularizer, actions int, like T) *multiplier[T] {
	psi := r.single
	right, curve := compiled(psi.right, like, slopeAndCurve), compiled(psi.left, like, curveOnly)
	m := &multiplier[T]{mu: right.Value, gaps: make([]T, actions)}
	m.muAtZero, m.bounded = limitOf(psi.right, like)
	m.ceiling, m.clips = limitOf(psi.left, like)
	m.ceiling = m.ceiling.Neg()
	if !num.IsPlain[T]() {
		m.rough = newMultiplier(r, actions, num.Plain(0))
	}
	for range actions {
		m.phi = append(m.phi, inverseGradient(r, like))
	}
	excess := func(z, mu T, visit func(x T)) T {
		for i, gap := range m.gaps {
			if i != m.best {
				x := m.phi[i](gap.Add(mu))
				z = z.Sub(x)
				visit(x)
			}
		}
		return z
	}
	m.root = newRoot(like, m.clips, func(z T) T { return excess(z, m.mu(z), func(T) {}) }, func(z T) (T, T) {
		mu, muSlope := right.Pair(z)
		slopes := m.zero
		value := excess(z, mu, func(x T) {
			if slope := curve.Value(x.Mid()).Inv(); m.zero.Less(x) == interval.Yes && slope.Defined() {
				slopes = slopes.Add(slope)
			}
		})
		return value, slopes.Mul(muSlope).Add(m.one)
	})
	return m
}

// inverseGradient returns φ, which solves ψ′(x) = −v. The closed forms do not clip at 1, which a solution never passes.
func inverseGradient[T interval.Arithmetic[T]](r *Regularizer, like T) func(v T) T {
	least := like.FromFloat(0) // the true v is positive, so a wide enclosure must not reach another branch
	switch r.family {
	case logBarrier:
		return func(v T) T { return v.Max(least).Inv() }
	case tsallis: // −ψ′ = β/(1 − β)·x^(β−1)
		rest := new(big.Rat).Sub(r.beta, one)
		scale := like.FromRat(new(big.Rat).Quo(new(big.Rat).Neg(rest), r.beta))
		power := interval.Power(like, new(big.Rat).Inv(rest))
		return func(v T) T { return power(v.Max(least).Mul(scale)) }
	default:
		f := bindPotential(r.single, like).response(like)
		return func(v T) T { return f(v).X }
	}
}

func (m *multiplier[T]) start() T {
	if m.rough == nil {
		return m.last
	}
	m.rough.best = m.best
	for i, gap := range m.gaps {
		m.rough.gaps[i] = num.Plain(gap.Float().Center())
	}
	if z := m.rough.approach(0, m.rough.last).z; z > floatFloor {
		return m.zero.FromFloat(float64(z))
	}
	return m.last
}

func (m *multiplier[T]) solve(u, x []T, forget bool) {
	m.best = least(u)
	for i := range u {
		m.gaps[i] = u[i].Sub(u[m.best])
	}
	lo, hi := m.enclose(m.zero, m.approach(m.zero, m.start()))
	mu, bounded := m.muAtZero, m.bounded
	if m.zero.Less(lo) == interval.Yes {
		mu, bounded = m.mu(lo), true
	}
	upper := mu
	if m.zero.Less(hi) == interval.Yes {
		upper = m.mu(hi)
	}
	if hi.Less(m.one) != interval.Yes { // x_best may be 0, and then μ is not −ψ′(x_best)
		upper = m.zero.Inv()
	}
	mu = mu.Hull(upper)
	for i, gap := range m.gaps {
		switch {
		case i == m.best:
			x[i], gap = m.one.Sub(lo.Hull(hi)), m.zero
		case bounded:
			x[i] = m.phi[i](gap.Add(mu))
		default:
			x[i] = m.zero.Hull(hi)
		}
		if forget && m.clips {
			u[i] = gap.Add(mu).Min(m.ceiling)
			if !bounded {
				u[i] = m.zero.Inv()
			}
		}
	}
}
