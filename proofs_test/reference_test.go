package proofs_test

import (
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/ALTree/bigfloat"
)

// A second implementation of the talk's definitions, written to be plain. It shares no code with the product, rounds
// to nearest, and is never a bound.

const referenceBits = 320

type vector = []*big.Float

func float(f float64) *big.Float       { return big.NewFloat(f).SetPrec(referenceBits) }
func fromRat(r *big.Rat) *big.Float    { return float(0).SetRat(r) }
func add(a, b *big.Float) *big.Float   { return float(0).Add(a, b) }
func sub(a, b *big.Float) *big.Float   { return float(0).Sub(a, b) }
func mul(a, b *big.Float) *big.Float   { return float(0).Mul(a, b) }
func quo(a, b *big.Float) *big.Float   { return float(0).Quo(a, b) }
func sqrt(a *big.Float) *big.Float     { return float(0).Sqrt(a) }
func least(v vector) *big.Float        { return slices.MinFunc(v, (*big.Float).Cmp) }
func constant(n int, f float64) vector { return slices.Repeat(vector{float(f)}, n) }

func each(v vector, f func(i int, a *big.Float) *big.Float) (out vector) {
	for i, a := range v {
		out = append(out, f(i, a))
	}
	return out
}

func total(v vector) *big.Float {
	sum := float(0)
	for _, a := range v {
		sum = add(sum, a)
	}
	return sum
}

var bigfloatLock sync.Mutex // its cache of π is not safe for concurrent use

// exp reduces the argument itself, since bigfloat.Exp is wrong near −740.
func exp(a *big.Float) *big.Float {
	bigfloatLock.Lock()
	defer bigfloatLock.Unlock()
	halvings := max(a.MantExp(nil), 0)
	e := bigfloat.Exp(float(0).SetMantExp(a, -halvings))
	for range halvings {
		e = mul(e, e)
	}
	return e
}

func log(a *big.Float) *big.Float {
	bigfloatLock.Lock()
	defer bigfloatLock.Unlock()
	return float(0).Set(bigfloat.Log(new(big.Float).Copy(a).SetPrec(2 * referenceBits))) // it loses half its bits near 1
}

// regularizer is all that the talk's rules ask of R.
type regularizer interface {
	gradient(x vector) vector
	// argmin minimises ⟨u, x⟩ + R(x) on the simplex.
	argmin(u vector) vector
}

// psi is R = Σψ(xᵢ), by ψ′ and the inverse of that.
type psi struct {
	slope, inverse func(*big.Float) *big.Float
}

var references = map[string]psi{
	"entropy": {log, nil},
	"euclidean": {func(x *big.Float) *big.Float { return x }, func(v *big.Float) *big.Float {
		return slices.MaxFunc(vector{v, float(0)}, (*big.Float).Cmp)
	}},
	"logbarrier": {func(x *big.Float) *big.Float { return quo(float(-1), x) }, func(v *big.Float) *big.Float { return quo(float(-1), v) }},
	"tsallis:1/2": {func(x *big.Float) *big.Float { return quo(float(-1), sqrt(x)) }, func(v *big.Float) *big.Float {
		return quo(float(1), mul(v, v))
	}},
}

func (p psi) gradient(x vector) vector {
	return each(x, func(_ int, a *big.Float) *big.Float { return p.slope(a) })
}

// argmin bisects on the multiplier.
func (p psi) argmin(u vector) vector {
	shift := least(u)
	if p.inverse == nil {
		weights := each(u, func(_ int, a *big.Float) *big.Float { return exp(sub(shift, a)) })
		return each(weights, func(_ int, w *big.Float) *big.Float { return quo(w, total(weights)) })
	}
	lo, hi := p.slope(float(0.9/float64(len(u)))), p.slope(float(1))
	var x vector
	for range 200 {
		mid := quo(add(lo, hi), float(2))
		if x = each(u, func(_ int, a *big.Float) *big.Float { return p.inverse(sub(mid, sub(a, shift))) }); total(x).Cmp(float(1)) < 0 {
			lo = mid
		} else {
			hi = mid
		}
	}
	return x
}

// partials is a strictly convex R(x1, x2), by its two partial derivatives. They may be infinite on the boundary.
type partials func(x1, x2 *big.Float) vector

func (p partials) gradient(x vector) vector { return p(x[0], x[1]) }

// argmin follows the slope of the objective along the simplex. The minimum is at an end if the slope there points
// outward, and otherwise where the slope is 0.
func (p partials) argmin(u vector) vector {
	point := func(x *big.Float) vector { return vector{x, sub(float(1), x)} }
	slope := func(x *big.Float) *big.Float {
		g := p.gradient(point(x))
		return sub(add(u[0], g[0]), add(u[1], g[1]))
	}
	lo, hi := float(0), float(1)
	switch {
	case slope(lo).Sign() >= 0:
		return point(lo)
	case slope(hi).Sign() <= 0:
		return point(hi)
	}
	// The secant method, with bisection wherever it leaves the bracket.
	before, x := float(0.25), float(0.5)
	slopeBefore := slope(before)
	for {
		s := slope(x)
		if s.Sign() == 0 || s.MantExp(nil) < -240 {
			return point(x)
		}
		if s.Sign() < 0 {
			lo = x
		} else {
			hi = x
		}
		next := sub(x, mul(s, quo(sub(x, before), sub(s, slopeBefore))))
		if next.Cmp(lo) <= 0 || next.Cmp(hi) >= 0 {
			next = quo(add(lo, hi), float(2))
		}
		before, slopeBefore, x = x, s, next
	}
}

// learner follows the talk's four rules to the letter.
type learner struct {
	regularizer
	mirror, optimistic bool
	eta, squares       *big.Float // squares is nil for a constant step
	discount           *big.Float // may be nil
	first              vector     // may be nil
	sum, anchor, x     vector
}

func (l *learner) start(actions int) {
	l.sum = constant(actions, 0)
	l.x = l.argmin(l.sum)
	if l.first != nil {
		l.x = l.first
		l.sum = each(l.gradient(l.first), func(_ int, g *big.Float) *big.Float { return quo(sub(float(0), g), l.eta) })
	}
	l.anchor = l.x
}

func (l *learner) observe(loss vector) {
	if l.squares != nil {
		l.squares = add(l.squares, total(each(loss, func(_ int, a *big.Float) *big.Float { return mul(a, a) })))
		l.eta = quo(float(1), sqrt(l.squares))
	}
	// Up to a constant, η⟨ℓ, x⟩ + D(x, anchor) is ⟨ηℓ − ∇R(anchor), x⟩ + R(x).
	prox := func() vector {
		gradient := l.gradient(l.anchor)
		return l.argmin(each(loss, func(i int, a *big.Float) *big.Float { return sub(mul(l.eta, a), gradient[i]) }))
	}
	if l.discount != nil {
		l.sum = each(l.sum, func(_ int, a *big.Float) *big.Float { return mul(l.discount, a) })
	}
	l.sum = each(loss, func(i int, a *big.Float) *big.Float { return add(l.sum[i], a) })
	switch {
	case l.mirror && l.optimistic:
		l.anchor = prox()
		l.x = prox()
	case l.mirror:
		l.anchor = prox()
		l.x = l.anchor
	case l.optimistic:
		l.x = l.argmin(each(loss, func(i int, a *big.Float) *big.Float { return mul(l.eta, add(l.sum[i], a)) }))
	default:
		l.x = l.argmin(each(l.sum, func(_ int, a *big.Float) *big.Float { return mul(l.eta, a) }))
	}
}

type round struct {
	x, y       vector
	gap        *big.Float
	sumX, sumY vector // of losses, this round included
}

func playReference(a []vector, p, q learner, rounds int) (history []round) {
	p.start(len(a))
	q.start(len(a[0]))
	for range rounds {
		x, y := p.x, q.x
		lx := each(x, func(i int, _ *big.Float) *big.Float {
			return total(each(y, func(j int, yj *big.Float) *big.Float { return mul(a[i][j], yj) }))
		})
		ly := each(y, func(j int, _ *big.Float) *big.Float {
			return sub(float(0), total(each(x, func(i int, xi *big.Float) *big.Float { return mul(a[i][j], xi) })))
		})
		p.observe(lx)
		q.observe(ly)
		history = append(history, round{x, y, sub(float(0), add(least(lx), least(ly))), p.sum, q.sum})
	}
	return history
}

// lapOf plays OFTRL on A_δ. history[t] is round t, and a stage time that is not reached is the largest int.
func lapOf(reg string, delta, eta *big.Rat, rounds int) (history []round, t1, t2, exit int) {
	d, player := fromRat(delta), learner{regularizer: references[reg], optimistic: true, eta: fromRat(eta)}
	history = append([]round{{}}, playReference([]vector{{add(float(0.5), d), float(0.5)}, {float(0), float(1)}}, player, player, rounds)...)
	xStar := quo(float(1), add(float(1), d))
	first := func(after int, holds func(round) bool) int {
		for t := 1; t <= rounds; t++ {
			if t > after && holds(history[t]) {
				return t
			}
		}
		return math.MaxInt
	}
	t1 = first(0, func(r round) bool { return r.x[0].Cmp(xStar) >= 0 })
	t2 = first(t1, func(r round) bool { return add(r.y[0], r.y[0]).Cmp(xStar) >= 0 })
	return history, t1, t2, first(t2, func(r round) bool { return r.x[0].Cmp(xStar) < 0 })
}
