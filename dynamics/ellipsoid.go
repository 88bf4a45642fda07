package dynamics

import (
	"math"

	"example.com/forgetful/interval"
)

// ellipsoid bounds the error of a state: ⟨c, error⟩² ≤ cᵀQc·4^scale for every c. Unlike a box, it turns with the
// iterates, so it does not grow just because they rotate.
type ellipsoid struct {
	q      [][]float64
	radius []float64 // at or above √Qᵢᵢ, and above leastNoise
	scale  int
	unit   float64 // at or above 2^scale
	steps  float64 // how often it was carried, which guides the choice of α

	// Room for carry.
	gq           [][]float64
	reach, noise []float64
}

const (
	// roundoff is u: rounding moves a result r by at most u·|r|, unless it underflows.
	roundoff = 0x1p-53
	// slack makes up for the roundings, fewer than 16, in a sum of products of non-negative floats.
	slack = 1 + 0x1p-48
	// leastNoise is added to every bound on an error, so that it and its square outweigh any underflow.
	leastNoise = 0x1p-200
	// leastUnit is the exponent below which unit stays put, so that its products with radii rarely underflow.
	leastUnit = -400
	// leastSpread is added to every spread, and outweighs any underflow that remains.
	leastSpread = 0x1p-700
	// Once the trace passes maxTrace, a factor of 4^shrinkBits moves from Q to the scale, far ahead of any overflow.
	maxTrace   = 0x1p400
	shrinkBits = 100
	// maxCoordinates keeps a round, whose cost is cubic in them, at about a millisecond.
	maxCoordinates = 256
)

// newEllipsoid holds an error of 0.
func newEllipsoid(n, scale int) *ellipsoid {
	e := &ellipsoid{radius: make([]float64, n), reach: make([]float64, n), noise: make([]float64, n)}
	for i := range n {
		e.q, e.gq = append(e.q, make([]float64, n)), append(e.gq, make([]float64, n))
		e.widen(i, leastNoise*leastNoise)
	}
	e.setScale(scale)
	return e
}

func (e *ellipsoid) setScale(scale int) {
	e.scale, e.unit = scale, math.Ldexp(1, max(scale, leastUnit))
}

// widen adds to Qᵢᵢ.
func (e *ellipsoid) widen(i int, square float64) {
	e.q[i][i] += square
	e.radius[i] = math.Sqrt(e.q[i][i]) * slack
}

// spread encloses an error that a form describes.
func (e *ellipsoid) spread(f *form) interval.Float {
	r := float64(f.bound()*e.unit)*slack + leastSpread
	return interval.Float{Lo: -r, Hi: r}
}

// coordinate sets f to the error of coordinate i.
func (e *ellipsoid) coordinate(i int, f *form) {
	clear(f.slopes)
	f.slopes[i], f.size, f.doubt = 1, e.radius[i], 0
}

// carry moves on to the state whose errors are the forms. That is error′ = G·error + noise, where row i of G is
// the slopes of form i, and |noiseᵢ| is at most its doubt.
func (e *ellipsoid) carry(forms []*form) {
	n := float64(len(forms))
	var trace, noiseTrace float64
	for i, f := range forms {
		e.reach[i] = leastNoise
		for k, slope := range f.slopes {
			e.reach[i] += math.Abs(slope) * e.radius[k]
		}
		// A box lies in the ellipsoid N that has n times the squares of its half-sides on the diagonal.
		e.noise[i] = n * (f.doubt + leastNoise) * (f.doubt + leastNoise)
		for m, row := range e.q {
			e.gq[i][m] = dot(f.slopes, row)
		}
		trace += dot(e.gq[i], f.slopes)
		noiseTrace += e.noise[i]
	}

	// The sum of two ellipsoids lies in αQ + βN whenever 1/α + 1/β ≤ 1. Any α > 1 is sound. The one that
	// minimises the trace neglects the short axes, which shear later stretches, so α − 1 is kept above 1/steps.
	e.steps++
	alpha := 2.0
	if noiseTrace < trace {
		alpha = 1 + math.Sqrt(noiseTrace/trace) + max(1/e.steps, 0x1p-50)
	}
	beta := alpha / (alpha - 1) * slack

	// Entry (i, m) of α·GQGᵀ takes two dot products and a product, and on the diagonal a sum: 2n + 2 roundings.
	// As |Qₖₗ| ≤ radiusₖ·radiusₗ, they move it by at most (2n + 2)u·α·reachᵢ·reachₘ to first order, and one more u covers
	// the higher orders. A symmetric matrix with entries below ε·reachᵢ·reachₘ is outweighed by nε·reachᵢ² on the diagonal.
	rounding := (2*n + 3) * roundoff * n * alpha
	for i := range forms {
		for m, f := range forms[:i+1] {
			entry := alpha * dot(e.gq[i], f.slopes)
			e.q[i][m], e.q[m][i] = entry, entry
		}
		e.widen(i, rounding*e.reach[i]*e.reach[i]+beta*e.noise[i])
	}
	if trace+noiseTrace > maxTrace {
		e.shrink()
	}
}

func dot(a, b []float64) (sum float64) {
	for i, v := range b[:len(a)] {
		sum += a[i] * v
	}
	return sum
}

// shrink moves a factor from Q to the scale. Adding leastNoise² covers what underflows.
func (e *ellipsoid) shrink() {
	for i, row := range e.q {
		for m := range row {
			row[m] *= 1.0 / (1 << (2 * shrinkBits))
		}
		e.widen(i, leastNoise*leastNoise)
	}
	e.setScale(e.scale + shrinkBits)
}
