package theory

import (
	"math/big"
	"sync"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// potential is a function P on (0, 1): R on two actions, or ψ. It is held as seen from each end, left(z) = P(z) and
// right(z) = P(1 − z), so that neither end loses digits.
type potential struct {
	left, right *side
	doubt       error // why P is undefined, if it is
	missing     bool  // it is undefined because none was given, and not for want of a proof
	curvature   func() Curvature
	rescaled    func() (*potential, *big.Rat)
}

// side is a function of the distance z from one end, with its derivatives in z.
type side struct {
	value, slope, curve *formula.Expr
	limit               func() *formula.Expr // of the slope as z → 0, or nil if it has no known finite one
	programs            sync.Map
}

func newPotential(left, right *formula.Expr) *potential {
	p := &potential{left: newSide(left)}
	p.right = p.left
	if !left.Equal(right) {
		p.right = newSide(right)
	}
	p.curvature, p.rescaled = sync.OnceValue(p.proveCurvature), sync.OnceValues(p.rescale)
	return p
}

// undefinedPotential has no value anywhere, so nothing can be claimed about it.
func undefinedPotential(doubt error) *potential {
	p := newPotential(new(formula.Expr), new(formula.Expr))
	p.doubt = doubt
	return p
}

func missingPotential(why error) *potential {
	p := undefinedPotential(why)
	p.missing = true
	return p
}

// A potential is rescaled if its curvature is between these powers of two from 1. The upper limit leaves room in
// an exact constant for the formula's own.
const (
	minRescaleBits = 64
	maxRescaleBits = formula.MaxConstantBits * 7 / 8
)

// rescale writes P as a power of two times a potential of moderate size, on which float64 does not overflow.
// The factor is 1 unless P is extreme.
func (p *potential) rescale() (*potential, *big.Rat) {
	size := formula.Value(p.left.curve, interval.Point(0.4).Big(64))
	k := size.Log2Above()
	if bits := max(k, -k); !size.Narrow(1, true) || bits < minRescaleBits || bits > maxRescaleBits {
		return p, one
	}
	factor := interval.Pow(interval.Exact(half, formula.MaxConstantBits), big.NewRat(k, 1)).Rat()
	moderate := newPotential(formula.Scale(factor, p.left.value), formula.Scale(factor, p.right.value))
	if !moderate.left.curve.Defined() || !moderate.right.curve.Defined() {
		return p, one
	}
	moderate.rescaled = func() (*potential, *big.Rat) { return moderate, one }
	return moderate, new(big.Rat).Inv(factor)
}

// Rescaled returns a regularizer of moderate size and a step that give the same F_η on two actions.
func (r *Regularizer) Rescaled(eta *big.Rat) (*Regularizer, *big.Rat) {
	p := r.on(2)
	moderate, factor := p.rescaled()
	if moderate == p || eta == nil {
		return r, eta
	}
	return &Regularizer{name: r.name + ", rescaled", pair: moderate}, new(big.Rat).Quo(eta, factor)
}

func newSide(value *formula.Expr) *side {
	slope := value.Derivative()
	return &side{value: value, slope: slope, curve: slope.Derivative(), limit: sync.OnceValue(slope.Limit)}
}

func (p *potential) symmetric() bool { return p.left == p.right }

// sides lists the distinct sides.
func (p *potential) sides() []*side {
	if p.symmetric() {
		return []*side{p.left}
	}
	return []*side{p.left, p.right}
}

// outputs says what a side's program computes.
type outputs uint8

const (
	valueOnly outputs = iota
	slopeAndCurve
	curveOnly
	curveAndThird // P″ and P‴
)

type programKey[T any] struct {
	prec    uint
	outputs outputs
}

// compiled returns a private program for numbers of the same kind and precision as like.
func compiled[T interval.Arithmetic[T]](s *side, like T, want outputs) *formula.Program[T] {
	return sharedProgram(s, like, want).Clone()
}

// sharedProgram must not be run, as others may be copying it.
func sharedProgram[T interval.Arithmetic[T]](s *side, like T, want outputs) *formula.Program[T] {
	key := programKey[T]{like.Prec(), want}
	program, ok := s.programs.Load(key)
	if !ok {
		exprs := [...][]*formula.Expr{valueOnly: {s.value}, slopeAndCurve: {s.slope, s.curve}, curveOnly: {s.curve}, curveAndThird: {s.curve}}[want]
		if want == curveAndThird {
			exprs = append(exprs, s.curve.Derivative())
		}
		program, _ = s.programs.LoadOrStore(key, formula.Compile(like, exprs...))
	}
	return program.(*formula.Program[T])
}
