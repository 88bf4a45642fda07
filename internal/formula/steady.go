package formula

import (
	"math/big"
	"slices"
)

// steadier rewrites an expression, with the same value, so that it keeps its digits as z falls.
//
// Typed as it is, 1 − e⁻ᶻ has no correct digit left in float64 at z = 1e-17. That matters where it is a divisor or
// is under a logarithm. But an e that tends to e₀ is e₀ + z·chord(e), and the chord of each operator follows from
// those of its operands with no subtraction. If the chord tends to 0 too, the step is repeated.
type steadier struct {
	limit    func(*Expr) *Expr
	absolute func(*Expr) *Expr // e, with a small absolute error while it is bounded
	relative func(*Expr) *Expr // e, with a small relative error even if it tends to 0
	chord    func(*Expr) *Expr // (e − e₀)/z, for an e that has a limit e₀
	nested   int               // how many zeros are being taken out, one within another
}

// steady is e as it is best evaluated.
func (e *Expr) steady() *Expr {
	if !e.varies {
		return e
	}
	if e.steadied.Load() == nil {
		s := &steadier{limit: limits(forms(Tiny))}
		s.absolute, s.relative, s.chord = memoize(s.absoluteRule), memoize(s.relativeRule), memoize(s.chordRule)
		e.steadied.Store(s.absolute(e))
	}
	return e.steadied.Load()
}

// maxCancelled is how many leading terms of an expression may cancel.
const maxCancelled = 4

// maxNested ends the rewriting of an e whose chord is only (e − e₀)/z, and so leads back to e.
const maxNested = 16

// rewritten replaces the operands of e. It keeps e itself if nothing changes, or if a constant would be too large.
func rewritten(e *Expr, operand func(*Expr) *Expr) *Expr {
	if e.varies && slices.ContainsFunc(e.parts, func(p part) bool { return !operand(p.e).Equal(p.e) }) {
		if r := e.rebuild(operand); r.Defined() {
			return r
		}
	}
	return e
}

func (s *steadier) absoluteRule(e *Expr, absolute func(*Expr) *Expr) *Expr {
	magnifies := func(p part) bool { return !p.q.IsInt() || p.q.Sign() < 0 || s.limit(p.e) == nil }
	switch {
	case e.op == logarithm || e.op == realPower:
		return rewritten(e, s.relative)
	case e.op == product && e.varies && slices.ContainsFunc(e.parts, magnifies):
		return rewritten(e, s.relative)
	}
	return rewritten(e, absolute)
}

func (s *steadier) relativeRule(e *Expr, relative func(*Expr) *Expr) *Expr {
	_, _, linear := e.Linear()
	switch {
	case linear || !e.varies:
		return e
	case e.op == product || e.op == arsinh:
		return rewritten(e, relative)
	case e.op != sum && e.op != logarithm || !s.tendsToZero(e):
		return s.absolute(e)
	case s.nested == maxNested:
		return e
	}
	s.nested++
	defer func() { s.nested-- }()
	rest, zeros := s.chord(e), int64(1)
	for ; zeros < maxCancelled && s.tendsToZero(rest); zeros++ {
		rest = s.chord(rest)
	}
	if factored := Mul(Pow(Z, big.NewRat(zeros, 1)), rest); factored.Defined() {
		return factored
	}
	return e
}

func (s *steadier) tendsToZero(e *Expr) bool { return s.limit(e) != nil && s.limit(e).IsZero() }

func (s *steadier) chordRule(e *Expr, chord func(*Expr) *Expr) *Expr {
	limit := s.limit(e)
	continuous := !slices.ContainsFunc(e.parts, func(p part) bool { return s.limit(p.e) == nil }) // unlike z·ln z
	switch {
	case !e.varies:
		return Const(zero)
	case e.op == sum && continuous:
		terms := slices.Clone(e.parts)
		for i := range terms {
			terms[i].e = chord(terms[i].e)
		}
		return combination(zero, terms...)
	case e.op == logarithm && continuous:
		return s.logChord(e.argument())
	case e.op == sum || e.op == logarithm:
	case limit.IsZero():
		return quotient(s.relative(e), Z)
	case e.op == exponential:
		return Mul(limit, expChord(chord(e.argument())))
	case e.op == realPower:
		return Mul(limit, expChord(Mul(e.exponent, s.logChord(e.argument()))))
	case e.op == product:
		return s.productChord(e.parts)
	case e.op == expTail && s.tendsToZero(e.argument()):
		return Mul(chord(e.argument()), tail(expTail, plus(e.offset, one), e.argument()))
	case e.op == logTail && s.tendsToZero(e.argument()):
		return Mul(Scale(minusOne, chord(e.argument())), tail(logTail, plus(e.offset, one), e.argument()))
	}
	return quotient(Sub(s.absolute(e), limit), Z)
}

// expChord is (e^(z·c) − 1)/z.
func expChord(c *Expr) *Expr { return Mul(c, tail(expTail, one, Mul(Z, c))) }

// logChord is ln(e/e₀)/z, for an e that has the sign of its limit e₀ throughout.
func (s *steadier) logChord(e *Expr) *Expr {
	c := quotient(s.chord(e), s.limit(e))
	return Mul(c, tail(logTail, one, Mul(Z, c)))
}

// productChord uses ab − a₀b₀ = (a − a₀)·b + a₀·(b − b₀), one factor at a time.
func (s *steadier) productChord(factors []part) *Expr {
	chord, limit := Const(zero), Const(one)
	for _, f := range factors {
		chord = Add(Mul(chord, Pow(s.absolute(f.e), f.q)), Mul(limit, s.powerChord(f)))
		limit = Mul(limit, Pow(s.limit(f.e), f.q))
	}
	return chord
}

// powerChord is the chord of one factor a^q.
func (s *steadier) powerChord(f part) *Expr {
	limit := Pow(s.limit(f.e), f.q)
	switch {
	case !f.e.varies || f.q.Cmp(one) == 0:
		return s.chord(f.e)
	case f.q.IsInt() && f.q.Sign() > 0 && f.q.Cmp(big.NewRat(maxDegree, 1)) <= 0:
		return s.productChord(slices.Repeat([]part{{f.e, one}}, int(f.q.Num().Int64())))
	case f.q.Sign() < 0 || !maybeNegative(f): // a has no zero, and so keeps its sign
		return Mul(limit, expChord(Scale(f.q, s.logChord(f.e))))
	}
	return quotient(Sub(Pow(s.absolute(f.e), f.q), limit), Z)
}
