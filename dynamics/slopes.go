package dynamics

import (
	"math"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// argminSlopes takes errors through a player's argmin. That is found by a search, and so is differentiated through
// the equation that it solves. In both methods, u holds the centres and du their errors.
type argminSlopes[T any] interface {
	// play sets dx to the errors of the strategy x. With one or two actions, it leaves out the last.
	play(u []T, du []dual, x []T, dx []*form)
	// forget does to du what mirror descent does to u.
	forget(u []T, du []dual)
}

func newArgminSlopes[T ball[T]](reg *theory.Regularizer, actions int, like T, pool *forms) argminSlopes[T] {
	switch actions {
	case 1:
		return noSlopes[T]{}
	case 2:
		return newPairSlopes[T](reg, pool)
	}
	return newSimplexSlopes(reg, actions, like, pool)
}

type noSlopes[T any] struct{}

func (noSlopes[T]) play([]T, []dual, []T, []*form) {}
func (noSlopes[T]) forget([]T, []dual)             {}

var flatOrRising = interval.Float{Lo: 0, Hi: 1}

// pairSlopes is for two actions, where the first probability is F of u₁ − u₂, or of u if that is a single number.
type pairSlopes[T ball[T]] struct {
	*forms
	response *theory.Ranges
	lo, hi   interval.Float // where mirror descent clips
}

func newPairSlopes[T ball[T]](reg *theory.Regularizer, pool *forms) *pairSlopes[T] {
	s := &pairSlopes[T]{pool, reg.Ranges(), interval.Point(-math.MaxFloat64), interval.Point(math.MaxFloat64)}
	if clip := theory.Clip(reg, interval.Float{}); clip != nil {
		s.lo, s.hi = clip(s.lo), clip(s.hi)
	}
	return s
}

// argument is the error of u₁ − u₂, or of u.
func (s *pairSlopes[T]) argument(du []dual) *form {
	if len(du) == 1 {
		return du[0].form
	}
	return du[0].minus(du[1].form)
}

// span encloses that argument at the centre, at the truth and all between.
func (s *pairSlopes[T]) span(u []T, v *form) interval.Float {
	if len(u) == 1 {
		return dual{u[0].Float(), v}.span()
	}
	return dual{u[0].Sub(u[1]).Float(), v}.span()
}

func (s *pairSlopes[T]) play(u []T, du []dual, x []T, dx []*form) {
	v := s.argument(du)
	slope, ok := s.response.SlopeNear(theory.Strategy[interval.Float]{X: x[0].Float(), Z: x[1].Float()}, s.spread(v).Hi)
	if !ok {
		slope = s.response.Slope(s.response.F(s.span(u, v)))
	}
	dx[0] = v.times(slope.Neg())
}

func (s *pairSlopes[T]) forget(u []T, du []dual) {
	v, kept := s.argument(du), flatOrRising
	switch span := s.span(u, v); {
	case span.Lo >= s.lo.Hi && span.Hi <= s.hi.Lo:
		kept = rising
	case span.Hi <= s.lo.Lo || span.Lo >= s.hi.Hi:
		kept = flat
	}
	du[0].form = v.times(kept)
	if len(du) == 2 {
		du[1].form = s.exact
	}
}

// simplexSlopes is for R = Σ ψ(xᵢ) on more actions. There xᵢ = φ(uᵢ − λ), where φ inverts −ψ′ and is 0 beyond its
// range, and λ makes the sum 1. Between two points let φ fall with mean slope dᵢ for action i. Then
//
//	Δxᵢ = −dᵢ·(Δuᵢ − Δλ),    and since Σ Δxᵢ = 0,    Δλ = Σ dᵢΔuᵢ / Σ dᵢ.
type simplexSlopes[T ball[T]] struct {
	*forms
	argmin    theory.Argmin[T]
	phi       *theory.ActionSlopes
	zero      T
	box, over []T // all of u, and the strategies over it
	d, shares []interval.Float
	active    []interval.Float // rising where xᵢ > 0 throughout, and flat where it is 0
	terms     []*form
}

func newSimplexSlopes[T ball[T]](reg *theory.Regularizer, actions int, like T, pool *forms) *simplexSlopes[T] {
	floats := func() []interval.Float { return make([]interval.Float, actions) }
	return &simplexSlopes[T]{
		forms: pool, argmin: theory.BindSimplex(reg, actions, like), phi: reg.ActionSlopes(), zero: like.FromFloat(0),
		box: make([]T, actions), over: make([]T, actions), d: floats(), shares: floats(), active: floats(), terms: make([]*form, actions),
	}
}

// differentiable reports whether the argmin has slopes that the ellipsoid can use.
func differentiable(reg *theory.Regularizer, actions int) bool {
	switch actions {
	case 1:
		return true
	case 2:
		curvature := reg.Curvature()
		return curvature.Strong == interval.Yes && moderate.Contains(curvature.Inf.Float())
	}
	phi := reg.ActionSlopes()
	return phi != nil && moderate.Contains(phi.Over(flatOrRising).Upper())
}

// overBox sets d and active from the argmin of every point between the centre and the truth.
func (s *simplexSlopes[T]) overBox(u []T, du []dual) {
	for i := range u {
		s.box[i] = u[i].Widen(du[i].bound(), s.scale)
	}
	s.argmin(s.box, s.over, false)
	for i, x := range s.over {
		switch {
		case s.zero.Less(x) == interval.Yes:
			s.active[i] = rising
		case x.LessEq(s.zero) == interval.Yes:
			s.active[i] = flat
		default:
			s.active[i] = flatOrRising
		}
		s.d[i] = s.phi.Over(x.Float())
	}
}

// nearCentre tries to set d without a second argmin. Δλ is a mean of the Δuᵢ, so uᵢ − λ moves by at most 2·max |Δuᵢ|.
func (s *simplexSlopes[T]) nearCentre(du []dual, x []T) (ok bool) {
	var w float64
	for i := range du {
		w = max(w, 2*s.spread(du[i].form).Hi)
	}
	for i := range x {
		s.d[i], ok = s.phi.Near(x[i].Float(), w)
		if !ok {
			break
		}
	}
	return ok
}

// multiplier is the form of Δλ.
func (s *simplexSlopes[T]) multiplier(du []dual) *form {
	var total interval.Float
	for _, d := range s.d {
		total = total.Add(d)
	}
	for i, d := range s.d {
		s.shares[i], s.terms[i] = flatOrRising, du[i].form
		if total.Lo > 0 {
			s.shares[i] = d.Div(total).Clamp(flatOrRising)
		}
	}
	return s.combine(s.shares, s.terms)
}

func (s *simplexSlopes[T]) play(u []T, du []dual, x []T, dx []*form) {
	if !s.nearCentre(du, x) {
		s.overBox(u, du)
	}
	lambda := s.multiplier(du)
	for i, d := range s.d {
		dx[i] = lambda.minus(du[i].form).times(d)
	}
}

// forget leaves −ψ′(xᵢ) and a constant, which is uᵢ − λ where xᵢ > 0, and stays put beyond.
func (s *simplexSlopes[T]) forget(u []T, du []dual) {
	s.overBox(u, du)
	lambda := s.multiplier(du)
	for i, kept := range s.active {
		du[i].form = du[i].minus(lambda).times(kept)
	}
}
