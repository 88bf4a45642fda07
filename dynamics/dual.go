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

// set makes f the form of x + a′y, for every a′ in a. It may be x.
func (f *form) set(x *form, a interval.Float, y *form) *form {
	centre, radius := (a.Lo+a.Hi)/2, (a.Hi-a.Lo)/2
	xs, ys := x.slopes[:len(f.slopes)], y.slopes[:len(f.slopes)]
	slopes := f.slopes
	for k := range slopes {
		slopes[k] = xs[k] + centre*ys[k]
	}
	// a′y is within radius·y.size + (|centre| + radius)·y.doubt of centre·⟨y.slopes, ε⟩.
	// The rounding of centre, and the two in each slope, move ⟨slopes, ε⟩ by under 4u·size together.
	// The slack covers the rounding of radius, and that of centre where it multiplies y.doubt.
	centre = math.Abs(centre)
	size := (x.size+centre*y.size)*slack + leastNoise
	doubt := (x.doubt + radius*y.size) + ((centre+radius)*y.doubt + 4*roundoff*size)
	f.size, f.doubt = size, doubt*slack+leastNoise
	return f
}

func (f *form) times(a interval.Float) *form { return f.from.take().set(f.from.exact, a, f) }

// plus is the form of f + g. The rounding of each slope moves ⟨slopes, ε⟩ by at most u·size.
func (f *form) plus(g *form) *form {
	sum := f.from.take()
	slopes, others := sum.slopes[:len(f.slopes)], g.slopes[:len(f.slopes)]
	for k, slope := range f.slopes {
		slopes[k] = slope + others[k]
	}
	sum.size = (f.size + g.size) * slack
	sum.doubt = (f.doubt + g.doubt + roundoff*sum.size) * slack
	return sum
}

func (f *form) minus(g *form) *form { return f.from.take().set(f, falling, g) }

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

// combine is the form of Σ weightsᵢ·termsᵢ.
func (p *forms) combine(weights []interval.Float, terms []*form) *form {
	f, sum := p.take(), p.exact
	for i, weight := range weights {
		sum = f.set(sum, weight, terms[i])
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
	sum := dual{y.centre, x.plus(y.form)}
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
	return dual{centre, x.from.take().set(x.times(y.span()), x.centre, y.form)}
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
