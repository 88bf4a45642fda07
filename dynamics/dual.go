package dynamics

import (
	"math"

	"example.com/forgetful/interval"
)

// form is the error of one quantity, which is its true value less its value on the run from the centres.
// In terms of the vector ε that the ellipsoid holds, and in the ellipsoid's unit,
//
//	|error − ⟨slopes, ε⟩| ≤ doubt    and    Σ |slopesₖ|·radiusₖ ≤ size.
type form struct {
	slopes      []float64
	size, doubt float64
	from        *forms
}

// bound is at or above |error|.
func (f *form) bound() float64 { return (f.size + f.doubt) * slack }

// set makes f the form of a′x + b′y, for every a′ in a and b′ in b. It may be x or y.
func (f *form) set(a interval.Float, x *form, b interval.Float, y *form) *form {
	ac, bc := (a.Lo+a.Hi)/2, (b.Lo+b.Hi)/2
	slopes := f.slopes
	xs, ys := x.slopes[:len(slopes)], y.slopes[:len(slopes)]
	for k := range slopes {
		slopes[k] = ac*xs[k] + bc*ys[k]
	}
	// If a′ is within ar of ac, then a′x is within ar·x.size + (|ac| + ar)·x.doubt of ac·⟨x.slopes, ε⟩.
	// The rounding of ac, and the two in each term of a slope, move ⟨slopes, ε⟩ by under 4u·size together.
	ar, br := (a.Hi-a.Lo)/2, (b.Hi-b.Lo)/2
	ac, bc = math.Abs(ac), math.Abs(bc)
	size := (ac*x.size+bc*y.size)*slack + leastNoise
	doubt := (ar*x.size + (ac+ar)*x.doubt) + (br*y.size + (bc+br)*y.doubt) + 4*roundoff*size
	f.size, f.doubt = size, doubt*slack+leastNoise
	return f
}

// forms lends out the forms of one run, so that a round allocates nothing.
type forms struct {
	*ellipsoid
	// A form is lent for the rest of its round and all of the next, which replaces every part of the state.
	current, previous []*form
	lent              int
	exact             *form // of an error of 0, and never changed
}

func newForms(e *ellipsoid) *forms {
	p := &forms{ellipsoid: e}
	p.exact = p.make()
	return p
}

func (p *forms) make() *form { return &form{slopes: make([]float64, len(p.radius)), from: p} }

func (p *forms) nextRound() { p.current, p.previous, p.lent = p.previous, p.current, 0 }

// take returns a form that has yet to be set.
func (p *forms) take() *form {
	if p.lent == len(p.current) {
		p.current = append(p.current, p.make())
	}
	p.lent++
	return p.current[p.lent-1]
}

var (
	flat    = interval.Float{}
	rising  = interval.Float{Lo: 1, Hi: 1}
	falling = interval.Float{Lo: -1, Hi: -1}
)

func (f *form) times(a interval.Float) *form { return f.from.take().set(a, f, flat, f) }

func (f *form) minus(g *form) *form { return f.from.take().set(rising, f, falling, g) }

// combine is the form of Σ weightsᵢ·termsᵢ.
func (p *forms) combine(weights []interval.Float, terms []*form) *form {
	f, sum := p.take(), p.exact
	for i, weight := range weights {
		sum = f.set(rising, sum, weight, terms[i])
	}
	return sum
}

// dual is the number of forward-mode differentiation: a [recursion] that runs on duals finds its own slopes.
// Each slope is enclosed everywhere between the centre and the truth, so the mean value theorem gives the error.
type dual struct {
	centre interval.Float // encloses the value on the run from the centres
	*form
}

// span encloses the centre, the truth and all between.
func (x dual) span() interval.Float { return x.centre.Add(x.from.spread(x.form)) }

func (x dual) Add(y dual) dual {
	sum := dual{y.centre, x.from.take().set(rising, x.form, rising, y.form)}
	if y.centre.Defined() { // it is not with a constant step, and then this saves time
		sum.centre = x.centre.Add(y.centre)
	}
	return sum
}

// Mul rests on x′y′ − xy = y′·(x′ − x) + x·(y′ − y).
func (x dual) Mul(y dual) dual {
	centre := x.centre.Mul(y.centre)
	if x.form == x.from.exact { // a constant needs nothing of the value of y, which may be undefined
		return dual{centre, y.times(x.centre)}
	}
	return dual{centre, x.from.take().set(y.span(), x.form, x.centre, y.form)}
}

func (x dual) Abs() dual {
	slope := falling.Hull(rising)
	switch span := x.span(); {
	case span.Lo >= 0:
		slope = rising
	case span.Hi <= 0:
		slope = falling
	}
	return dual{x.centre.Abs(), x.times(slope)}
}

func (x dual) Sqrt() dual {
	root := x.span().Sqrt()
	return dual{x.centre.Sqrt(), x.times(root.Add(root).Inv())}
}

func (x dual) Inv() dual {
	inverse := x.span().Inv()
	return dual{x.centre.Inv(), x.times(inverse.Mul(inverse).Neg())}
}
