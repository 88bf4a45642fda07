// Package formula parses, simplifies, differentiates and bounds functions of one variable z in (0, 1].
//
// Simplification preserves the value wherever the guards of the typed formula hold (see [Guard]), and may extend
// it elsewhere. So the guards must be checked before a simplified expression is trusted.
package formula

import (
	"bytes"
	"crypto/sha256"
	"math/big"
	"slices"
)

type operator byte

const (
	variable operator = iota
	sum               // offset + Σ q·e; with no parts, a constant
	product           // Π e^q
	logarithm
	exponential
	oversized // stands for anything built from a constant past MaxConstantBits, and is undefined
)

// MaxConstantBits limits the exact constants that arise in simplifying.
const MaxConstantBits = 1 << 16

// maxFactors limits how far products are flattened, since the second derivative of n factors has n² terms.
const maxFactors = 8

// Expr is an immutable expression in normal form.
type Expr struct {
	op     operator
	offset *big.Rat
	parts  []part
	key    key
}

type part struct {
	e *Expr
	q *big.Rat
}

// key identifies an expression by its structure, so that equal subexpressions merge and are computed once.
type key [sha256.Size]byte

var (
	zero, one, minusOne = new(big.Rat), big.NewRat(1, 1), big.NewRat(-1, 1)
	tooLarge            = &Expr{op: oversized}

	// Z is the variable, and OneMinusZ is 1 − z.
	Z         = node(variable, zero, nil)
	OneMinusZ = Sub(Const(one), Z)
)

func large(q *big.Rat) bool { return max(q.Num().BitLen(), q.Denom().BitLen()) > MaxConstantBits }

func node(op operator, offset *big.Rat, parts []part) *Expr {
	if large(offset) || slices.ContainsFunc(parts, func(p part) bool { return p.e == tooLarge || large(p.q) }) {
		return tooLarge
	}
	slices.SortFunc(parts, func(a, b part) int { return bytes.Compare(a.e.key[:], b.e.key[:]) })
	appendRat := func(text []byte, q *big.Rat) []byte {
		return append(q.Denom().Append(append(q.Num().Append(text, 16), '/'), 16), ';')
	}
	text := appendRat([]byte{byte(op)}, offset)
	for _, p := range parts {
		text = appendRat(append(text, p.e.key[:]...), p.q)
	}
	return &Expr{op, offset, parts, sha256.Sum256(text)}
}

// Equal reports whether e and f have the same normal form.
func (e *Expr) Equal(f *Expr) bool { return e.key == f.key && e != tooLarge }

// Const is the constant q.
func Const(q *big.Rat) *Expr { return node(sum, q, nil) }

// Rat is the value of e if it is a rational constant, and otherwise nil.
func (e *Expr) Rat() *big.Rat {
	if e.op == sum && len(e.parts) == 0 {
		return e.offset
	}
	return nil
}

// Linear returns a and b if e is a + b·z with rational coefficients and b ≠ 0.
func (e *Expr) Linear() (a, b *big.Rat, ok bool) {
	switch {
	case e.op == variable:
		return zero, one, true
	case e.op == sum && len(e.parts) == 1 && e.parts[0].e.op == variable:
		return e.offset, e.parts[0].q, true
	}
	return nil, nil, false
}

// collect adds up the weights of equal expressions, and drops those that cancel.
func collect(parts []part) []part {
	var merged []part
	index := make(map[key]int, len(parts))
	for _, p := range parts {
		if i, seen := index[p.e.key]; !seen {
			index[p.e.key] = len(merged)
			merged = append(merged, p)
		} else if !large(merged[i].q) { // a large weight makes the node oversized in any case
			merged[i].q = new(big.Rat).Add(merged[i].q, p.q)
		}
	}
	return slices.DeleteFunc(merged, func(p part) bool { return p.q.Sign() == 0 && p.e != tooLarge })
}

func times(p, q *big.Rat) *big.Rat { return new(big.Rat).Mul(p, q) }

// combination is offset + Σ q·e.
func combination(offset *big.Rat, terms ...part) *Expr {
	var flat []part
	for _, t := range terms {
		if t.e.op != sum {
			flat = append(flat, t)
			continue
		}
		if offset = new(big.Rat).Add(offset, times(t.q, t.e.offset)); large(offset) {
			return tooLarge
		}
		for _, p := range t.e.parts {
			flat = append(flat, part{p.e, times(t.q, p.q)})
		}
	}
	flat = collect(flat)
	if len(flat) == 1 && offset.Sign() == 0 && flat[0].q.Cmp(one) == 0 {
		return flat[0].e
	}
	return node(sum, offset, flat)
}

// Add is e + f.
func Add(e, f *Expr) *Expr { return combination(zero, part{e, one}, part{f, one}) }

// Sub is e − f.
func Sub(e, f *Expr) *Expr { return combination(zero, part{e, one}, part{f, minusOne}) }

// Scale is q·e.
func Scale(q *big.Rat, e *Expr) *Expr { return combination(zero, part{e, q}) }

// Mul is e·f.
func Mul(e, f *Expr) *Expr { return monomial(part{e, one}, part{f, one}) }

// Pow is e^q. Unless q is an integer, e must not be negative.
func Pow(e *Expr, q *big.Rat) *Expr { return monomial(part{e, q}) }

// Distribute is f·e, multiplied out over the terms of e.
func Distribute(f, e *Expr) *Expr {
	if e.op != sum {
		return Mul(f, e)
	}
	terms := []part{{f, e.offset}}
	for _, p := range e.parts {
		terms = append(terms, part{Mul(f, p.e), p.q})
	}
	return combination(zero, terms...)
}

// monomial is Π e^q.
func monomial(factors ...part) *Expr {
	var flat []part
	for _, f := range factors {
		flat = flatten(flat, f)
	}
	coefficient := one
	var kept []part
	for _, f := range collect(flat) {
		if c := f.e.Rat(); c != nil && (c.Sign() != 0 || f.q.Sign() > 0) {
			var whole *big.Rat
			if whole, f.q = constantPower(c, f.q); whole == nil || large(coefficient) {
				return tooLarge
			}
			coefficient = times(coefficient, whole)
		}
		if f.q.Sign() != 0 || f.e == tooLarge {
			kept = append(kept, f)
		}
	}
	switch {
	case len(kept) == 0:
		return Const(coefficient)
	case len(kept) == 1 && kept[0].q.Cmp(one) == 0:
		return Scale(coefficient, kept[0].e)
	}
	return Scale(coefficient, node(product, zero, kept))
}

// flatten appends f, split into its own factors where (ab)^q = a^q·b^q is valid.
func flatten(flat []part, f part) []part {
	e := f.e
	switch {
	case e.op == sum && len(e.parts) == 1 && e.offset.Sign() == 0 && (f.q.IsInt() || e.parts[0].q.Sign() > 0):
		return flatten(append(flat, part{Const(e.parts[0].q), f.q}), part{e.parts[0].e, f.q})
	case e.op == sum && len(e.parts) > 0 && e.offset.Sign() != 0 && f.q.Cmp(one) == 0:
		// In 2·(1 − z)·ln(1 − z), the 2 has been multiplied in. Taking it out again lets 1 − z cancel later.
		content := new(big.Rat).Abs(e.offset)
		return append(flat, part{Const(content), one}, part{Scale(new(big.Rat).Inv(content), e), one})
	case e.op == product && len(e.parts) < maxFactors && (f.q.IsInt() || !slices.ContainsFunc(e.parts, maybeNegative)):
		for _, p := range e.parts {
			flat = append(flat, part{p.e, times(p.q, f.q)})
		}
		return flat
	}
	return append(flat, f)
}

func maybeNegative(p part) bool {
	return p.q.IsInt() && p.e.op != variable && p.e.op != exponential && !p.e.Equal(OneMinusZ)
}

// constantPower splits c^q into whole·c^rest, with whole rational and 0 ≤ rest < 1. It gives nil if whole is huge.
func constantPower(c, q *big.Rat) (whole, rest *big.Rat) {
	if c.Sign() == 0 || c.Cmp(one) == 0 {
		return c, zero
	}
	n := new(big.Int).Div(q.Num(), q.Denom())
	rest = new(big.Rat).Sub(q, new(big.Rat).SetInt(n))
	if n.Sign() < 0 {
		c = new(big.Rat).Inv(c)
	}
	if n.Abs(n); n.BitLen() > 20 || n.Int64()*int64(c.Num().BitLen()+c.Denom().BitLen()-2) > MaxConstantBits {
		return nil, nil
	}
	return new(big.Rat).SetFrac(new(big.Int).Exp(c.Num(), n, nil), new(big.Int).Exp(c.Denom(), n, nil)), rest
}

// Log is ln e.
func Log(e *Expr) *Expr {
	if c := e.Rat(); c != nil && c.Cmp(one) == 0 {
		return Const(zero)
	}
	return node(logarithm, zero, []part{{e, one}})
}

// Exp is eᵉ.
func Exp(e *Expr) *Expr {
	if c := e.Rat(); c != nil && c.Sign() == 0 {
		return Const(one)
	}
	return node(exponential, zero, []part{{e, one}})
}
