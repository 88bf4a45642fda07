package dynamics

import (
	"math/big"

	"example.com/forgetful/interval"
)

// recursion is all four update rules. The state is cumulative losses and never probabilities, which would stick
// at the boundary. The next strategy minimises ⟨u, x⟩ + R(x), where
//
//	FTRL, OFTRL:  sum ← sum + ℓ           u = η·(sum + optimism·ℓ)
//	OMD, OOMD:    sum ← forget(sum + ηℓ)  u = sum + optimism·ηℓ
//
// and forget replaces a vector by −∇R at its argmin.
type recursion[T interval.Arithmetic[T]] struct {
	sum, u             []T
	eta                T
	squares            T // ε + Σ‖ℓ‖², for an adaptive step
	optimistic, mirror bool
	adaptive           bool
	unitStep           bool          // η is 1 throughout
	forget             func(sum []T) // nil where it changes nothing
}

func newRecursion[T interval.Arithmetic[T]](r Rule, size int, like T) recursion[T] {
	value := like.FromRat(r.Step.value)
	return recursion[T]{sum: zeros(size, like), u: zeros(size, like), eta: value, squares: value,
		optimistic: r.Algorithm.optimistic(), mirror: r.Algorithm.mirror(), adaptive: r.Step.adaptive,
		unitStep: !r.Step.adaptive && r.Step.value.Cmp(big.NewRat(1, 1)) == 0}
}

func zeros[T interval.Arithmetic[T]](n int, like T) []T {
	values, zero := make([]T, n), like.FromFloat(0)
	for i := range values {
		values[i] = zero
	}
	return values
}

// adapt takes in the round's loss on every action, ahead of update.
func (r *recursion[T]) adapt(loss []T) {
	for _, l := range loss {
		l = l.Abs()
		r.squares = r.squares.Add(l.Mul(l))
	}
	r.eta = r.squares.Sqrt().Inv()
}

func (r *recursion[T]) update(loss []T) {
	if !r.mirror {
		for i, l := range loss {
			a := r.sum[i].Add(l)
			if r.sum[i] = a; r.optimistic {
				a = a.Add(l)
			}
			if r.u[i] = a; !r.unitStep {
				r.u[i] = r.eta.Mul(a)
			}
		}
		return
	}
	for i, l := range loss {
		if r.u[i] = l; !r.unitStep {
			r.u[i] = r.eta.Mul(l)
		}
		r.sum[i] = r.sum[i].Add(r.u[i])
	}
	if r.forget != nil {
		r.forget(r.sum)
	}
	for i, sum := range r.sum {
		if r.optimistic {
			sum = sum.Add(r.u[i])
		}
		r.u[i] = sum
	}
}
