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
	return newSearch(e, work).run(0, top, goal)
}

// sign searches (0, ½] like Infimum, but only the sign of Lo has meaning. So it can show that z is positive there.
func (e *Expr) sign(work Work) Bound {
	s := newSearch(e, work)
	s.signOnly = true
	return s.run(0, 0.5, func(lo, least float64) bool { return lo > 0 || least <= 0 })
}

// Reach is for when (0, top] could not be settled. It returns the least ε, from a short list, for which e is
// shown to exceed floor on [ε, top], or top if there is none.
func (e *Expr) Reach(top, floor float64) float64 {
	reach := top
	exceeds := func(lo, _ float64) bool { return lo > floor }
	for _, share := range []float64{0.2, 2e-3, 2e-6, 2e-12, 2e-30, 2e-100} {
		if newSearch(e, 10*Glance).run(share*top, top, exceeds).Lo <= floor {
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
	const narrowest = 0x1p-44 // relative; below it, rounding outweighs the width
	return c.from/2 + c.to/2, c.to-c.from > c.to*narrowest
}

// search is one branch and bound.
type search struct {
	e            *Expr
	value, slope *Program[interval.Float] // the slope is compiled only if it is needed
	signOnly     bool
	work         Work
	open         cells
	Bound
}

// What the parts of a search cost, in interval operations.
const (
	cellCost     = 20  // for the heap
	boundaryCost = 300 // for each operation of an expression whose form is worked out
)

func newSearch(e *Expr, work Work) *search {
	return &search{e: e, value: Compile(interval.Float{}, e), work: work, Bound: Bound{Least: math.Inf(1)}}
}

// run gives plain intervals a quarter of the work, which is usually plenty. Failing that, it starts again with slopes.
// A glance uses plain intervals only, and so does an expression whose derivative would take seconds to prepare.
func (s *search) run(bottom, top float64, goal Goal) Bound {
	const longExpression = 2000 // operations
	s.At = top
	if s.work <= Glance || s.value.Cost() > longExpression {
		return s.bisect(bottom, top, goal)
	}
	reserve := s.work - s.work/4
	s.work -= reserve
	plain := s.bisect(bottom, top, goal)
	if s.work > 0 || goal(plain.Lo, plain.Least) {
		return plain
	}
	s.work, s.open = reserve, nil
	s.slope = Compile(interval.Float{}, s.e.Derivative())
	b := s.bisect(bottom, top, goal)
	b.Lo = max(b.Lo, plain.Lo)
	return b
}

func (s *search) bisect(bottom, top float64, goal Goal) Bound {
	s.probe(top)
	s.add(bottom, top)
	var stuck cells
	for len(s.open) > 0 && s.work > 0 && !goal(s.open[0].lo, s.Least) {
		c := heap.Pop(&s.open).(cell)
		at, ok := c.cut()
		if !ok {
			stuck = append(stuck, c)
			continue
		}
		s.probe(at)
		s.add(c.from, at)
		s.add(at, c.to)
	}
	s.Lo = math.Inf(1)
	for _, c := range append(s.open, stuck...) {
		s.Lo = min(s.Lo, c.lo)
	}
	return s.Bound
}

func (s *search) evaluate(p *Program[interval.Float], z interval.Float) interval.Float {
	s.work -= Work(p.Cost())
	return p.Value(z)
}

func (s *search) probe(z float64) {
	if v := s.evaluate(s.value, interval.Point(z)).Hi; v < s.Least {
		s.Least, s.At = v, z
	}
}

func (s *search) add(from, to float64) {
	values := interval.Undefined()
	if from > 0 {
		values = s.over(interval.Float{Lo: from, Hi: to})
	} else if to <= maxEpsilon {
		values = s.nearZero(to)
	}
	lo := math.Inf(-1)
	if values.Defined() {
		lo = values.Lo
	}
	s.work -= cellCost
	heap.Push(&s.open, cell{from, to, lo})
}

// over encloses e on a cell. Where terms cancel, the direct enclosure is too wide by a multiple of the cell's width,
// and that of the mean value theorem only by a multiple of its square.
func (s *search) over(z interval.Float) interval.Float {
	direct := s.evaluate(s.value, z)
	if s.slope == nil || !direct.Defined() {
		return direct
	}
	mid := z.Mid()
	rise := s.evaluate(s.slope, z).Mul(z.Sub(mid))
	return both(direct, s.evaluate(s.value, mid).Add(rise))
}

func (s *search) nearZero(epsilon float64) interval.Float {
	s.work -= Work(boundaryCost * s.value.Cost())
	form := s.e.Near(epsilon)
	if s.signOnly {
		return form.factor
	}
	return form.Range
}

// ExactZero looks for a short fraction in (0, 1) close to z at which e is exactly 0. Bisection cannot find one.
func (e *Expr) ExactZero(z float64) *big.Rat {
	const maxDenominator, maxDistance = 1e6, 1e-3
	// p/q runs through the convergents of the continued fraction of z.
	p, previousP := 0.0, 1.0
	q, previousQ := 1.0, 0.0
	for rest := z; rest > 0; {
		var whole float64
		whole, rest = math.Modf(1 / rest)
		p, previousP = whole*p+previousP, p
		q, previousQ = whole*q+previousQ, q
		if !(q <= maxDenominator) {
			break
		}
		fraction := big.NewRat(int64(p), int64(q))
		if p < q && math.Abs(p/q-z) < maxDistance && e.At(fraction).IsZero() {
			return fraction
		}
	}
	return nil
}
