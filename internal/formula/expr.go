package formula

import (
	"bytes"
	"crypto/sha256"
	"math/big"
	"slices"
	"sync/atomic"
)

type operator byte

const (
	undefined operator = iota // also stands for anything built from a constant past MaxConstantBits
	variable
	sum     // offset + Σ q·e; with no parts, a constant
	product // Π e^q
	logarithm
	exponential
	realPower // e^exponent, for a positive e and a constant exponent that is not a plain fraction
	arsinh
	pi
	input   // a variable of a [Function], which can have any sign
	expTail // this and the next arise only in compiling, where they keep digits; see tail
	logTail
)

// MaxConstantBits limits the exact constants that arise in simplifying.
const MaxConstantBits = 1 << 16

// maxFactors limits how far products are flattened, since the second derivative of n factors has n² terms.
const maxFactors = 8

// Expr is an immutable expression in normal form. The zero value is undefined.
type Expr struct {
	op       operator
	offset   *big.Rat // of a sum, or the index of an input or a tail
	parts    []part
	exponent *Expr // of a realPower
	varies   bool  // with z, or with an input
	key      key

	// These save work when e is compiled again, or is taken at ½ again.
	steadied, atHalf atomic.Pointer[Expr]
}

type part struct {
	e *Expr
	q *big.Rat
}

// key identifies an expression by its structure, so that equal subexpressions merge and are computed once.
type key [sha256.Size]byte

var (
	zero, one, minusOne = new(big.Rat), big.NewRat(1, 1), big.NewRat(-1, 1)
	oneHalf             = big.NewRat(1, 2)

	// Z is the variable, and OneMinusZ is 1 − z.
	Z         = node(variable, zero, nil)
	OneMinusZ = Sub(Const(one), Z)
)

func large(q *big.Rat) bool { return max(q.Num().BitLen(), q.Denom().BitLen()) > MaxConstantBits }

// unusable reports whether the part makes undefined whatever it is in, even if it would cancel.
func (p part) unusable() bool { return !p.e.Defined() || large(p.q) }

func node(op operator, offset *big.Rat, parts []part) *Expr {
	if large(offset) || slices.ContainsFunc(parts, part.unusable) {
		return new(Expr)
	}
	e := &Expr{op: op, offset: offset, parts: parts, varies: op == variable || op == input}
	slices.SortFunc(parts, func(a, b part) int { return bytes.Compare(a.e.key[:], b.e.key[:]) })
	text := appendRat([]byte{byte(op - variable)}, offset)
	for _, p := range parts {
		text = append(text, p.e.key[:]...)
		text = appendRat(text, p.q)
		e.varies = e.varies || p.e.varies
	}
	e.key = sha256.Sum256(text)
	return e
}

func appendRat(text []byte, q *big.Rat) []byte {
	text = append(q.Num().Append(text, 16), '/')
	return append(q.Denom().Append(text, 16), ';')
}

// Defined is false if a constant passed [MaxConstantBits] anywhere on the way to e. Then e has no value.
func (e *Expr) Defined() bool { return e.op != undefined }

// Equal reports whether e and f are defined, and have the same normal form.
func (e *Expr) Equal(f *Expr) bool { return e.key == f.key && e.Defined() }

// Const is the constant q.
func Const(q *big.Rat) *Expr { return node(sum, new(big.Rat).Set(q), nil) }

// Rat is the value of e if it is a plain fraction, and otherwise nil.
func (e *Expr) Rat() *big.Rat {
	if e.rat() == nil {
		return nil
	}
	return new(big.Rat).Set(e.offset)
}

// rat is Rat without the copy.
func (e *Expr) rat() *big.Rat {
	if e.op == sum && len(e.parts) == 0 {
		return e.offset
	}
	return nil
}

// IsZero reports whether e has simplified to 0.
func (e *Expr) IsZero() bool { return e.rat() != nil && e.offset.Sign() == 0 }

func (e *Expr) isOne() bool { return e.rat() != nil && e.offset.Cmp(one) == 0 }

// argument is the operand of a function, or the base of a realPower.
func (e *Expr) argument() *Expr { return e.parts[0].e }

// Linear returns a and b if e is a + b·z with rational coefficients and b ≠ 0.
func (e *Expr) Linear() (a, b *big.Rat, ok bool) {
	switch {
	case e.op == variable:
		return new(big.Rat), big.NewRat(1, 1), true
	case e.op == sum && len(e.parts) == 1 && e.parts[0].e.op == variable:
		return new(big.Rat).Set(e.offset), new(big.Rat).Set(e.parts[0].q), true
	}
	return nil, nil, false
}

// collect adds up the weights of equal expressions, and drops those that cancel. It fails at an unusable part.
func collect(parts []part) (merged []part, ok bool) {
	index := make(map[key]int, len(parts))
	for _, p := range parts {
		i, seen := index[p.e.key]
		if seen {
			merged[i].q = plus(merged[i].q, p.q)
		} else {
			i = len(merged)
			index[p.e.key] = i
			merged = append(merged, p)
		}
		if merged[i].unusable() {
			return nil, false
		}
	}
	return slices.DeleteFunc(merged, func(p part) bool { return p.q.Sign() == 0 }), true
}

func plus(p, q *big.Rat) *big.Rat  { return new(big.Rat).Add(p, q) }
func times(p, q *big.Rat) *big.Rat { return new(big.Rat).Mul(p, q) }

// combination is offset + Σ q·e.
func combination(offset *big.Rat, terms ...part) *Expr {
	var flat []part
	for _, t := range terms {
		if t.e.op != sum {
			flat = append(flat, t)
			continue
		}
		offset = plus(offset, times(t.q, t.e.offset))
		if large(offset) {
			return new(Expr)
		}
		for _, p := range t.e.parts {
			flat = append(flat, part{p.e, times(t.q, p.q)})
		}
	}
	flat, ok := collect(flat)
	if !ok {
		return new(Expr)
	}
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
	flat, ok := collect(matchDivisors(flat))
	if !ok {
		return new(Expr)
	}
	coefficient := one
	var kept []part
	for _, f := range flat {
		if c := f.e.rat(); c != nil && (c.Sign() != 0 || f.q.Sign() > 0) {
			whole, rest := constantPower(c, f.q)
			if whole == nil || large(coefficient) {
				return new(Expr)
			}
			coefficient, f.q = times(coefficient, whole), rest
		}
		if f.q.Sign() != 0 {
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
	case e.hasContent() && f.q.Cmp(one) == 0:
		// In 2·(1 − z)·ln(1 − z), the 2 has been multiplied in. Taking it out again lets 1 − z cancel later.
		content, rest := e.content()
		return append(flat, part{content, one}, part{rest, one})
	case e.op == product && len(e.parts) < maxFactors && (f.q.IsInt() || !slices.ContainsFunc(e.parts, maybeNegative)):
		for _, p := range e.parts {
			flat = append(flat, part{p.e, times(p.q, f.q)})
		}
		return flat
	}
	return append(flat, f)
}

func (e *Expr) hasContent() bool { return e.op == sum && len(e.parts) > 0 && e.offset.Sign() != 0 }

// content splits a sum into a positive constant, times a sum whose offset is ±1.
func (e *Expr) content() (content, rest *Expr) {
	size := new(big.Rat).Abs(e.offset)
	return Const(size), Scale(new(big.Rat).Inv(size), e)
}

// matchDivisors takes the content out of each divisor that then cancels a factor, as in the slope of (3 + z)·ln(3 + z).
func matchDivisors(flat []part) []part {
	for i, f := range flat {
		if !f.e.hasContent() || f.q.Cmp(minusOne) != 0 {
			continue
		}
		content, rest := f.e.content()
		if slices.ContainsFunc(flat, func(g part) bool { return g.q.Sign() > 0 && g.e.Equal(rest) }) {
			flat[i].e = rest
			flat = append(flat, part{content, minusOne})
		}
	}
	return flat
}

func maybeNegative(p part) bool {
	return p.q.IsInt() && p.e.op != variable && p.e.op != exponential && p.e.op != realPower && !p.e.Equal(OneMinusZ)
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
	n.Abs(n)
	bitsEach := int64(c.Num().BitLen() + c.Denom().BitLen() - 2) // each factor c adds at least this many
	if n.Cmp(big.NewInt(MaxConstantBits)) > 0 || n.Int64()*bitsEach > MaxConstantBits {
		return nil, nil
	}
	return new(big.Rat).SetFrac(new(big.Int).Exp(c.Num(), n, nil), new(big.Int).Exp(c.Denom(), n, nil)), rest
}

// call is the function op of e.
func call(op operator, e *Expr) *Expr { return node(op, zero, []part{{e, one}}) }

// Log is ln e.
func Log(e *Expr) *Expr {
	switch {
	case e.isOne():
		return Const(zero)
	case e.op == exponential:
		return e.argument()
	}
	return call(logarithm, e)
}

func exp(e *Expr) *Expr {
	if e.IsZero() {
		return Const(one)
	}
	return call(exponential, e)
}

func asinh(e *Expr) *Expr {
	if e.IsZero() {
		return e
	}
	return call(arsinh, e)
}

// raise is base^exponent, for a positive base.
func raise(base, exponent *Expr) *Expr {
	switch {
	case exponent.rat() != nil:
		return Pow(base, exponent.rat())
	case !base.Defined() || !exponent.Defined():
		return new(Expr)
	case exponent.varies || base.isOne() || base.op == exponential:
		return exp(Mul(exponent, Log(base)))
	}
	e := call(realPower, base)
	e.exponent = exponent
	e.key = sha256.Sum256(slices.Concat(e.key[:], exponent.key[:]))
	return e
}
