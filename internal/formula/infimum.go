package formula

import (
	"container/heap"
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

// Bound is what a search proved about an expression on (0, top].
type Bound struct {
	Lo    float64 // at or below every value, and −∞ if there is no such bound
	Least float64 // at or above the value at the point At
	At    float64
}

// Goal says whether a lower bound is good enough, given an upper bound on the least value seen.
type Goal func(lo, least float64) bool

// Work limits a search, in interval operations.
type Work int

// Thorough is about a tenth of a second of work, and Glance is for an attempt that has a fallback.
const (
	Thorough Work = 12_000_000
	Glance   Work = 100_000
)

// Infimum bounds e from below on all of (0, top], by splitting the cell with the worst bound until the goal is met.
func (e *Expr) Infimum(top float64, goal Goal, work Work) Bound {
	return e.search(0, top, goal, work, func(f Form) float64 { return f.Range.Lo })
}

// Sign searches like Infimum, but only the sign of Lo has meaning. It can show that z is positive on (0, top].
func (e *Expr) Sign(top float64, work Work) Bound {
	goal := func(lo, least float64) bool { return lo > 0 || least <= 0 }
	return e.search(0, top, goal, work, func(f Form) float64 { return f.Factor.Lo })
}

// Reach is for when (0, top] could not be settled. It returns the least ε, from a short list, for which e is
// shown to exceed floor on [ε, top], or top if there is none.
func (e *Expr) Reach(top, floor float64) float64 {
	reach := top
	for _, share := range []float64{0.2, 2e-3, 2e-6, 2e-12, 2e-30, 2e-100} {
		if e.search(share*top, top, func(lo, _ float64) bool { return lo > floor }, 10*Glance, nil).Lo <= floor {
			break
		}
		reach = share * top
	}
	return reach
}

type cell struct{ from, to, lo float64 }

// cells is a heap by bound. Among equal bounds wide cells come first, so one bad spot cannot hide the others.
type cells []cell

func (c cells) Len() int      { return len(c) }
func (c cells) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c cells) Less(i, j int) bool {
	return c[i].lo < c[j].lo || c[i].lo == c[j].lo && c[i].to-c[i].from > c[j].to-c[j].from
}
func (c *cells) Push(x any) { *c = append(*c, x.(cell)) }
func (c *cells) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

// cut is where to split a cell. Near 0 it halves the range of exponents.
func (c cell) cut() (at float64, ok bool) {
	switch {
	case c.from == 0:
		at = min(c.to/8, c.to*math.Sqrt(c.to))
		return at, at > Tiny
	case c.to > 4*c.from:
		return math.Sqrt(c.from) * math.Sqrt(c.to), true
	}
	return c.from/2 + c.to/2, c.to-c.from > c.to*0x1p-44
}

func (e *Expr) search(bottom, top float64, goal Goal, work Work, atBoundary func(Form) float64) Bound {
	program := Compile(interval.Float{}, e)
	b := Bound{Least: math.Inf(1), At: top}
	probe := func(z float64) {
		if v := program.Value(interval.Point(z)).Hi; v < b.Least {
			b.Least, b.At = v, z
		}
	}
	var open, stuck cells
	add := func(from, to float64) {
		lo := math.NaN()
		work -= Work(2*program.Cost() + 20)
		if from > 0 {
			lo = program.Value(interval.Float{Lo: from, Hi: to}).Lo
		} else if to <= maxEpsilon {
			lo = atBoundary(e.Near(to))
			work -= Work(300 * program.Cost())
		}
		if math.IsNaN(lo) {
			lo = math.Inf(-1)
		}
		heap.Push(&open, cell{from, to, lo})
	}
	probe(top)
	add(bottom, top)
	for len(open) > 0 && work > 0 && !goal(open[0].lo, b.Least) {
		c := heap.Pop(&open).(cell)
		at, ok := c.cut()
		if !ok {
			stuck = append(stuck, c)
			continue
		}
		probe(at)
		add(c.from, at)
		add(at, c.to)
	}
	b.Lo = math.Inf(1)
	for _, c := range append(open, stuck...) {
		b.Lo = min(b.Lo, c.lo)
	}
	return b
}

// ExactZero looks for a short fraction in (0, 1) close to z at which e is exactly 0. Bisection cannot find one.
func (e *Expr) ExactZero(z float64) *big.Rat {
	// The convergents of the continued fraction of z.
	p0, q0, p1, q1 := 1.0, 0.0, 0.0, 1.0
	for rest := z; rest > 0; {
		whole, frac := math.Modf(1 / rest)
		p0, q0, p1, q1, rest = p1, q1, whole*p1+p0, whole*q1+q0, frac
		if !(q1 <= 1e6) {
			break
		}
		if q := big.NewRat(int64(p1), int64(q1)); p1 < q1 && math.Abs(p1/q1-z) < 1e-3 && e.At(q).Equal(Const(zero)) {
			return q
		}
	}
	return nil
}
