package talk

import (
	"math/big"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// literalMirror is mirror descent as the talk writes it, which keeps the last point and no sums.
type literalMirror struct {
	reg        *theory.Regularizer
	eta        *big.Rat
	optimistic bool

	argmin       theory.Argmin[interval.Real]
	anchor, next []interval.Real
}

func (m literalMirror) Start(actions int, like interval.Real) dynamics.Player[interval.Real] {
	m.argmin = theory.BindSimplex(m.reg, actions, like)
	m.anchor = slices.Repeat([]interval.Real{like.Frac(1, int64(actions))}, actions)
	m.next = m.anchor
	return &m
}

func (m *literalMirror) Play() []interval.Real { return m.next }

func (m *literalMirror) Observe(loss []interval.Real) {
	m.anchor = m.prox(loss)
	if m.next = m.anchor; m.optimistic {
		m.next = m.prox(loss)
	}
}

// prox minimises ⟨ℓ, x⟩ + D_R(x, anchor)/η.
func (m *literalMirror) prox(loss []interval.Real) []interval.Real {
	u, point := make([]interval.Real, len(loss)), make([]interval.Real, len(loss))
	for i, l := range loss {
		u[i] = l.Mul(l.FromRat(m.eta)).Sub(theory.Gradient(m.reg, m.anchor[i]))
	}
	m.argmin(u, point, false)
	return point
}
