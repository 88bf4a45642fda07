package formula

import (
	"maps"
	"math/big"
	"slices"

	"example.com/forgetful/interval"
)

// Program evaluates expressions in one kind of number. It is not safe for concurrent use.
type Program[T interval.Arithmetic[T]] struct {
	registers []T // the first holds z, or the first few hold the inputs
	steps     []step[T]
	outputs   []int
	ends      []int // output i needs only steps[:ends[i]]
}

type opcode byte

const (
	add opcode = iota
	subtract
	multiply
	apply
)

type step[T any] struct {
	op       opcode
	to, a, b int
	f        func(T) T
}

// Compile prepares the expressions for numbers of the same kind and precision as like.
func Compile[T interval.Arithmetic[T]](like T, exprs ...*Expr) *Program[T] {
	c := newCompiler(like, 1)
	for _, e := range exprs {
		c.earlier = maps.Clone(c.powers)
		c.output(e.steady())
	}
	return c.Program
}

// Clone returns a copy for use on another goroutine.
func (p *Program[T]) Clone() *Program[T] {
	return &Program[T]{slices.Clone(p.registers), p.steps, p.outputs, p.ends}
}

// Value encloses the first expression at z.
func (p *Program[T]) Value(z T) T {
	p.registers[0] = z
	p.run(p.steps[:p.ends[0]])
	return p.registers[p.outputs[0]]
}

// Pair encloses the first two expressions at z.
func (p *Program[T]) Pair(z T) (first, second T) {
	p.registers[0] = z
	p.run(p.steps)
	return p.registers[p.outputs[0]], p.registers[p.outputs[1]]
}

// Cost is the number of operations in one evaluation.
func (p *Program[T]) Cost() int { return len(p.steps) + 1 }

func (p *Program[T]) run(steps []step[T]) {
	r := p.registers
	for i := range steps {
		switch s := &steps[i]; s.op {
		case add:
			r[s.to] = r[s.a].Add(r[s.b])
		case subtract:
			r[s.to] = r[s.a].Sub(r[s.b])
		case multiply:
			r[s.to] = r[s.a].Mul(r[s.b])
		case apply:
			r[s.to] = s.f(r[s.a])
		}
	}
}

// Value encloses a constant expression, or any expression at the point z.
func Value[T interval.Arithmetic[T]](e *Expr, z T) T { return Compile(z, e).Value(z) }

type compiler[T interval.Arithmetic[T]] struct {
	*Program[T]
	like     T
	register func(*Expr) int
	varies   []bool // by register
	powers   map[powerKey]int
	raised   map[int]int      // by base, the number of its powers that were computed on their own
	earlier  map[powerKey]int // the powers that previous expressions needed
}

type powerKey struct {
	base     int
	exponent string
}

// newCompiler keeps the first registers for that many variables.
func newCompiler[T interval.Arithmetic[T]](like T, variables int) *compiler[T] {
	c := &compiler[T]{Program: new(Program[T]), like: like, powers: map[powerKey]int{}, raised: map[int]int{}}
	c.register = memoize(c.expr)
	for range variables {
		c.store(like, true)
	}
	return c
}

func (c *compiler[T]) output(e *Expr) {
	c.outputs = append(c.outputs, c.register(e))
	c.ends = append(c.ends, len(c.steps))
}

func (c *compiler[T]) store(value T, varies bool) int {
	c.registers, c.varies = append(c.registers, value), append(c.varies, varies)
	return len(c.registers) - 1
}

func (c *compiler[T]) constant(q *big.Rat) int { return c.store(c.like.FromRat(q), false) }

// emit adds a step, or runs it now if it does not depend on z.
func (c *compiler[T]) emit(op opcode, a, b int, f func(T) T) int {
	varies := c.varies[a] || c.varies[b]
	s := step[T]{op, c.store(c.like, varies), a, b, f}
	if varies {
		c.steps = append(c.steps, s)
	} else {
		c.run([]step[T]{s})
	}
	return s.to
}

func (c *compiler[T]) call(f func(T) T, a int) int { return c.emit(apply, a, a, f) }

func (c *compiler[T]) expr(e *Expr, register func(*Expr) int) int {
	switch e.op {
	case variable:
		return 0
	case input:
		return int(e.offset.Num().Int64())
	case logarithm:
		return c.call(T.Log, register(e.argument()))
	case exponential:
		return c.call(T.Exp, register(e.argument()))
	case arsinh:
		return c.call(asinhFor(c.like), register(e.argument()))
	case expTail, logTail:
		return c.call(tailFor(e.op, e.offset.Num().Int64(), c.like), register(e.argument()))
	case realPower:
		exponent := register(e.exponent)
		return c.call(powerFor(c.registers[exponent]), register(e.argument()))
	case pi:
		return c.store(c.like.FromBig(interval.Pi(c.like.Prec()+8)), false)
	case sum:
		return c.sum(e, register)
	case product:
		total := c.power(register(e.parts[0].e), e.parts[0].q)
		for _, p := range e.parts[1:] {
			total = c.emit(multiply, total, c.power(register(p.e), p.q), nil)
		}
		return total
	default:
		return c.call(T.Inv, c.constant(zero)) // undefined
	}
}

func (c *compiler[T]) sum(e *Expr, register func(*Expr) int) int {
	total := c.constant(e.offset)
	for i, group := range byCoefficient(e.parts) {
		q, term := group[0].q, register(group[0].e)
		for _, p := range group[1:] {
			term = c.emit(addOrSubtract(p.q.Sign() == q.Sign()), term, register(p.e), nil)
		}
		adds := q.Cmp(minusOne) != 0
		if adds && q.Cmp(one) != 0 {
			term = c.emit(multiply, c.constant(q), term, nil)
		}
		if i == 0 && adds && e.offset.Sign() == 0 {
			total = term
		} else {
			total = c.emit(addOrSubtract(adds), total, term, nil)
		}
	}
	return total
}

func addOrSubtract(adds bool) opcode {
	if adds {
		return add
	}
	return subtract
}

// byCoefficient groups the terms whose coefficients have one size, so that they can share a product. In ψ(z) + ψ(1 − z),
// every term has such a twin.
func byCoefficient(terms []part) (groups [][]part) {
	index := map[string]int{}
	for _, p := range terms {
		size := string(appendRat(nil, new(big.Rat).Abs(p.q)))
		if _, seen := index[size]; !seen {
			index[size], groups = len(groups), append(groups, nil)
		}
		groups[index[size]] = append(groups[index[size]], p)
	}
	return groups
}

func (c *compiler[T]) power(base int, q *big.Rat) int {
	if q.Cmp(one) == 0 {
		return base
	}
	k := powerKey{base, string(appendRat(nil, q))}
	if register, known := c.powers[k]; known {
		return register
	}
	// A derivative lowers each exponent by 1, and a division is far cheaper than another log and exp.
	above, known := c.earlier[powerKey{base, string(appendRat(nil, plus(q, one)))}]
	switch last := lastDigit(q); {
	case known && !q.IsInt():
		c.powers[k] = c.emit(multiply, above, c.power(base, minusOne), nil)
	case c.raised[base] >= manyPowers && last.Cmp(q) != 0:
		// x^2.37 = x^2.3·x^0.07, and other terms share both. The two exponents have one sign, and the second is whole
		// only if q is. So the product is defined where the power is.
		c.powers[k] = c.emit(multiply, c.power(base, new(big.Rat).Sub(q, last)), c.power(base, last), nil)
	default:
		c.powers[k] = c.call(interval.Power(c.like, q), base)
		c.raised[base]++
	}
	return c.powers[k]
}

// manyPowers is how many powers of one base are computed on their own, before it pays to build the rest digit by digit.
const manyPowers = 8

// lastDigit is the part of q that its last digit other than 0 stands for, such as −0.07 of −2.37. It is all of q unless
// that is below 1,000 in size, with at most three decimals.
func lastDigit(q *big.Rat) *big.Rat {
	const thousand = 1000
	scaled := times(q, big.NewRat(thousand, 1))
	if !scaled.IsInt() || scaled.Num().CmpAbs(big.NewInt(thousand*thousand)) >= 0 {
		return q
	}
	for place := int64(10); place <= thousand*thousand; place *= 10 {
		if last := scaled.Num().Int64() % place; last != 0 {
			return big.NewRat(last, thousand)
		}
	}
	return q
}
