package formula

import (
	"math/big"
	"slices"
)

// memoize turns a rule over the parts of an expression into a function that visits each subexpression once.
func memoize[V any](rule func(e *Expr, of func(*Expr) V) V) func(*Expr) V {
	known := map[key]V{}
	var of func(*Expr) V
	of = func(e *Expr) V {
		v, ok := known[e.key]
		if !ok {
			v = rule(e, of)
			known[e.key] = v
		}
		return v
	}
	return of
}

// Derivative is de/dz.
func (e *Expr) Derivative() *Expr { return memoize(derivative)(e) }

func derivative(e *Expr, d func(*Expr) *Expr) *Expr {
	if e.Defined() && !e.varies {
		return Const(zero)
	}
	var terms []part
	switch e.op {
	case variable:
		return Const(one)
	case logarithm:
		return quotient(d(e.argument()), e.argument())
	case exponential:
		return Mul(d(e.argument()), e)
	case realPower:
		lowered := raise(e.argument(), Sub(e.exponent, Const(one)))
		return monomial(part{e.exponent, one}, part{lowered, one}, part{d(e.argument()), one})
	case arsinh:
		return quotient(d(e.argument()), hypotenuse(e.argument()))
	case sum:
		for _, p := range e.parts {
			terms = append(terms, part{d(p.e), p.q})
		}
	case product:
		for i, p := range e.parts {
			if !p.e.varies {
				continue
			}
			factors := append(slices.Clone(e.parts), part{d(p.e), one})
			factors[i].q = plus(p.q, minusOne)
			terms = append(terms, part{monomial(factors...), p.q})
		}
	default:
		return new(Expr)
	}
	return combination(zero, terms...)
}

func quotient(e, f *Expr) *Expr { return monomial(part{e, one}, part{f, minusOne}) }

// hypotenuse is √(1 + u²).
func hypotenuse(u *Expr) *Expr { return Pow(Add(Const(one), Mul(u, u)), oneHalf) }

// size is the number of operands in e, where a shared subexpression counts once.
func (e *Expr) size() int {
	operands := 0
	memoize(func(e *Expr, visit func(*Expr) struct{}) struct{} {
		for _, p := range e.parts {
			operands++
			visit(p.e)
		}
		return struct{}{}
	})(e)
	return operands
}

// At is e with z replaced by the constant q. Simplifying it proves many exact values, such as ln ½ − ln ½ = 0.
func (e *Expr) At(q *big.Rat) *Expr {
	return memoize(func(e *Expr, at func(*Expr) *Expr) *Expr {
		if e.op == variable {
			return Const(q)
		}
		return e.rebuild(at)
	})(e)
}

// AtHalf is e.At(½), which is worked out once.
func (e *Expr) AtHalf() *Expr {
	if e.atHalf.Load() == nil {
		e.atHalf.Store(e.At(oneHalf))
	}
	return e.atHalf.Load()
}

// rebuild applies the operator of e to replacements for its parts. It is nil if any of them is.
func (e *Expr) rebuild(replace func(*Expr) *Expr) *Expr {
	parts := slices.Clone(e.parts)
	for i := range parts {
		parts[i].e = replace(parts[i].e)
		if parts[i].e == nil {
			return nil
		}
	}
	switch e.op {
	case sum:
		return combination(e.offset, parts...)
	case product:
		return monomial(parts...)
	case logarithm:
		return Log(parts[0].e)
	case exponential:
		return exp(parts[0].e)
	case realPower:
		return raise(parts[0].e, e.exponent)
	case arsinh:
		return asinh(parts[0].e)
	case expTail, logTail:
		return tail(e.op, e.offset, parts[0].e)
	default:
		return e
	}
}

// factorZero rewrites a short polynomial that vanishes at 0 as zᵏ times the rest. Otherwise 1 − (1 − z)², say,
// would lose every digit as z falls.
func factorZero(e *Expr) *Expr {
	if e.op != sum {
		return e
	}
	coefficients := memoize(polynomial)(e)
	k := slices.IndexFunc(coefficients, func(c *big.Rat) bool { return c.Sign() != 0 })
	if k <= 0 {
		return e
	}
	var terms []part
	for i, c := range coefficients[k:] {
		terms = append(terms, part{Pow(Z, big.NewRat(int64(i), 1)), c})
	}
	return Mul(Pow(Z, big.NewRat(int64(k), 1)), combination(zero, terms...))
}

// What makes a polynomial short.
const (
	maxDegree          = 8
	maxCoefficientBits = 1024
)

// polynomial gives the coefficients of 1, z, z², …, or nil if e is not a short polynomial.
func polynomial(e *Expr, of func(*Expr) []*big.Rat) []*big.Rat {
	switch e.op {
	case variable:
		return []*big.Rat{zero, one}
	case sum:
		total := []*big.Rat{e.offset}
		for _, p := range e.parts {
			if total = addProduct(total, of(p.e), []*big.Rat{p.q}); total == nil {
				break
			}
		}
		return total
	case product:
		total := []*big.Rat{one}
		for _, p := range e.parts {
			if !p.q.IsInt() || p.q.Sign() < 0 || p.q.Cmp(big.NewRat(maxDegree, 1)) > 0 {
				return nil
			}
			for range p.q.Num().Int64() {
				total = addProduct(nil, total, of(p.e))
			}
		}
		return total
	default:
		return nil
	}
}

// addProduct is total + a·b, or nil if a or b is nil or the result would not be short.
func addProduct(total, a, b []*big.Rat) []*big.Rat {
	if a == nil || b == nil || len(a)+len(b)-2 > maxDegree {
		return nil
	}
	for i, p := range a {
		for j, q := range b {
			if i+j == len(total) {
				total = append(total, zero)
			}
			c := plus(total[i+j], times(p, q))
			if c.Num().BitLen()+c.Denom().BitLen() > maxCoefficientBits {
				return nil
			}
			total[i+j] = c
		}
	}
	return total
}
