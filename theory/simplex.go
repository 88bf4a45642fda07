package theory

import (
	"math/big"
	"slices"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// Argmin sets x to the minimiser of ⟨u, x⟩ + R(x) on the simplex. If forget is set, it also replaces u by −∇R(x),
// up to a constant, which is where the next step of mirror descent starts. It is not safe for concurrent use.
type Argmin[T any] func(u, x []T, forget bool)

// BindSimplex returns the argmin on that many actions, for numbers of the same kind and precision as like.
// The regularizer must pass [Regularizer.Plays].
func BindSimplex[T interval.Arithmetic[T]](r *Regularizer, actions int, like T) Argmin[T] {
	switch {
	case actions == 1:
		return func(_, x []T, _ bool) { x[0] = like.FromFloat(1) }
	case actions == 2:
		return twoActions(r, like)
	case r.family == entropy:
		return softmax[T]
	case r.Rational(actions):
		return projection(r, actions, like)
	}
	return newMultiplier(r, actions, like).solve
}

func twoActions[T interval.Arithmetic[T]](r *Regularizer, like T) Argmin[T] {
	f, clip := Bind(r, like), Clip(r, like)
	return func(u, x []T, forget bool) {
		difference := u[0].Sub(u[1])
		s := f(difference)
		x[0], x[1] = s.X, s.Z
		if forget && clip != nil {
			u[0], u[1] = clip(difference), like.FromFloat(0)
		}
	}
}

// least is the index of an entry whose centre is smallest. Nothing rests on its being the true minimum.
func least[T interval.Arithmetic[T]](u []T) int {
	best, value := 0, u[0].Mid()
	for i := range u {
		if mid := u[i].Mid(); mid.Less(value) == interval.Yes {
			best, value = i, mid
		}
	}
	return best
}

// softmax is xᵢ ∝ e^(−uᵢ). For entropy −∇R(x) is u already.
func softmax[T interval.Arithmetic[T]](u, x []T, _ bool) {
	if plain, ok := any(u).([]num.Plain); ok {
		num.Softmax(plain, any(x).([]num.Plain))
		return
	}
	shift := u[least(u)].Mid()
	total := shift.FromFloat(0)
	for i := range u {
		x[i] = shift.Sub(u[i]).Exp()
		total = total.Add(x[i])
	}
	scale := total.Inv()
	for i := range x {
		x[i] = x[i].Mul(scale)
	}
}

// projection is for ψ′ = a + bx. Then b·xᵢ = max(0, λ − uᵢ), where λ is the least (b + Σ_S u)/|S| over all sets S.
func projection[T interval.Arithmetic[T]](r *Regularizer, actions int, like T) Argmin[T] {
	_, slope, _ := r.single.left.slope.Linear()
	zero, b, scale := like.FromFloat(0), like.FromRat(slope), like.FromRat(new(big.Rat).Inv(slope))
	shares, order, centres := make([]T, actions), make([]int, actions), make([]T, actions)
	for i := range actions {
		shares[i], order[i] = like.FromRat(big.NewRat(1, int64(i+1))), i
	}
	return func(u, x []T, forget bool) {
		for i := range u {
			centres[i] = u[i].Mid()
		}
		slices.SortFunc(order, func(i, j int) int {
			if centres[i].Less(centres[j]) == interval.Yes {
				return -1
			}
			return 1
		})
		total := b.Add(u[order[0]])
		lambda := total
		for k, i := range order[1:] {
			total = total.Add(u[i])
			lambda = lambda.Min(total.Mul(shares[k+1]))
		}
		// That is an upper bound in any order. Σ max(0, λ − uᵢ) rises with slope at least 1 once it is positive,
		// so an excess at the lower end says how far below that the true λ can be.
		low, excess := lambda.Lower(), b.Neg()
		for i := range u {
			excess = excess.Add(low.Sub(u[i]).Max(zero))
		}
		lambda = lambda.Hull(low.Sub(excess.Upper().Max(zero)))
		for i := range u {
			mass := lambda.Sub(u[i]).Max(zero)
			if x[i] = mass.Mul(scale); forget {
				u[i] = mass.Neg()
			}
		}
	}
}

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
	right, curve := compiled(psi.right, like, false), compiled(psi.left, like, true)
	m := &multiplier[T]{mu: right.Value, gaps: make([]T, actions)}
	m.muAtZero, m.bounded = limitOf(psi.right, like)
	m.ceiling, m.clips = limitOf(psi.left, like)
	if m.ceiling = m.ceiling.Neg(); !num.IsPlain[T]() {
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
		f := bindPotential(r.single, like)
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
			if u[i] = gap.Add(mu).Min(m.ceiling); !bounded {
				u[i] = m.zero.Inv()
			}
		}
	}
}
