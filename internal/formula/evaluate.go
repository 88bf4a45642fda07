package formula

import (
	"fmt"
	"math/big"

	"example.com/forgetful/interval"
)

// Function is a formula in any number of real variables. Unlike an [Expr] it can only be evaluated, and each
// evaluation checks its guards. The zero value is undefined everywhere.
type Function struct {
	variables int
	value     *Expr
	guards    []Guard
}

// Function reads the formula as a function of the named variables, in that order.
func (f *Formula) Function(names ...string) (Function, error) {
	inputs := make(map[string]*Expr, len(names))
	for i, name := range names {
		name = plain.Replace(name)
		if inputs[name] != nil {
			return Function{}, fmt.Errorf("two variables are named %.40q", name)
		}
		inputs[name] = node(input, big.NewRat(int64(i), 1), nil)
	}
	value, guards, err := f.Bind(inputs)
	return Function{len(names), value, guards}, err
}

// Evaluator encloses a function over intervals, one for each variable. The result is undefined unless the typed
// formula has a value at every point of them. Where a guard is the cause, it is returned as the trouble.
// It is not safe for concurrent use.
type Evaluator[T any] func(values ...T) (T, *Trouble)

// Evaluate prepares the function for numbers of the same kind and precision as like.
func Evaluate[T interval.Arithmetic[T]](f Function, like T) Evaluator[T] {
	zero := like.FromFloat(0)
	if f.value == nil {
		return func(...T) (T, *Trouble) { return zero.Inv(), nil }
	}
	c := newCompiler(like, f.variables)
	c.output(f.value)
	for _, g := range f.guards {
		c.output(g.expr)
	}
	p := c.Program
	return func(values ...T) (T, *Trouble) {
		if len(values) != f.variables {
			return zero.Inv(), nil
		}
		copy(p.registers, values)
		p.run(p.steps)
		for i, g := range f.guards {
			if holds := hasValue(g.Need, p.registers[p.outputs[i+1]], zero); holds != interval.Yes {
				return zero.Inv(), &Trouble{Guard: g, Holds: holds}
			}
		}
		return p.registers[p.outputs[0]], nil
	}
}

// hasValue answers whether an operation is defined at the operand, whether or not it is smooth there.
func hasValue[T interval.Arithmetic[T]](need Need, operand, zero T) interval.Truth {
	switch need {
	case nonZero:
		return zero.Less(operand.Abs())
	case radicand:
		return zero.LessEq(operand)
	default:
		return zero.Less(operand)
	}
}

// Fault words a guard that fails in an evaluation, or that may.
func (t *Trouble) Fault() string {
	verb := " may be "
	if t.Holds == interval.No {
		verb = " is "
	}
	return t.Role + verb + [...]string{nonZero: "0", positive: "0 or negative", radicand: "negative"}[t.Need]
}
