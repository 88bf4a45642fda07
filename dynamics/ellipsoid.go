package dynamics

import (
	"math"

	"example.com/forgetful/interval"
)

// The coordinates of a two-action state. Add 1 for the y-player. Only adaptive steps use the last pair.
const (
	sumAt = 2 * iota
	argumentAt
	squaresAt
	maxCoordinates
)

// ellipsoid bounds the error of a state: ⟨c, error⟩² ≤ cᵀQc·4^scale for every c. Unlike a box, it turns with the
// iterates, so it does not grow just because they rotate.
type ellipsoid struct {
	size   int
	q      [maxCoordinates][maxCoordinates]float64
	radius [maxCoordinates]float64 // at or above √Qᵢᵢ
	scale  int
	unit   float64 // at or above 2^scale
	steps  float64
}

// jacobian encloses the slopes of one round. A player's new coordinates depend on three old ones: its own sum,
// the opponent's argument, and its own squares.
type jacobian [maxCoordinates][3]interval.Float

func sources(i int) [3]int { return [3]int{sumAt + i&1, argumentAt + 1 - i&1, squaresAt + i&1} }

const (
	// slack makes up for the roundings, fewer than 16, in a sum of products of non-negative floats.
	slack = 1 + 0x1p-48
	// leastNoise is added to every noise term, so that its square outweighs any underflow.
	leastNoise = 0x1p-200
)

func (e *ellipsoid) setScale(scale int) {
	e.scale, e.unit = scale, math.Ldexp(1, max(scale, -400))
}

// spread encloses the error of one coordinate.
func (e *ellipsoid) spread(i int) interval.Float {
	r := float64(e.radius[i]*e.unit)*slack + 0x1p-700
	return interval.Float{Lo: -r, Hi: r}
}

// carry moves the error through one round: error′ = J·error + rounding, for some J in slopes.
func (e *ellipsoid) carry(slopes *jacobian, rounding *[maxCoordinates]float64) {
	n := e.size
	var j [maxCoordinates][3]float64
	var jq [maxCoordinates][maxCoordinates]float64
	var noise, reach [maxCoordinates]float64
	var noiseTrace, trace float64
	for i := range n {
		// J is taken at its centre, and the rest of it counts as noise.
		from := sources(i)
		total, size := rounding[i]+leastNoise, 0.0
		for k, slope := range slopes[i] {
			c, r := slope.Center(), e.radius[from[k]]
			j[i][k] = c
			total += max(slope.Hi-c, c-slope.Lo) * r
			size += math.Abs(c) * r
		}
		// A box with these half-sides lies in the ellipsoid with n times their squares on its diagonal.
		noise[i], reach[i] = float64(n)*total*total*slack*slack, size
		noiseTrace, trace = noiseTrace+noise[i], trace+size*size
		a, b, c := &e.q[from[0]], &e.q[from[1]], &e.q[from[2]]
		for m := range n {
			jq[i][m] = j[i][0]*a[m] + j[i][1]*b[m] + j[i][2]*c[m]
		}
	}

	// The sum of two ellipsoids lies in αQ + βN whenever 1/α + 1/β ≤ 1. Any α > 1 is sound. The one that
	// minimises the trace neglects the short axes, which shear later stretches, so α − 1 is kept above 1/t.
	e.steps++
	alpha := 1 + min(max(1/e.steps, math.Sqrt(noiseTrace/trace)), 1)
	beta := alpha / (alpha - 1) * slack
	for i := range n {
		for m := range i + 1 {
			from := sources(m)
			v := alpha * (jq[i][from[0]]*j[m][0] + jq[i][from[1]]*j[m][1] + jq[i][from[2]]*j[m][2])
			e.q[i][m], e.q[m][i] = v, v
		}
		// As |Qₖₗ| ≤ radiusₖ·radiusₗ, the eight roundings behind entry (i, m) move it by at most
		// 9u·α·reachᵢ·reachₘ. Adding 64u ≥ 9u·n times α·reachᵢ² on the diagonal outweighs them all.
		e.q[i][i] += 0x1p-47*alpha*reach[i]*reach[i] + beta*noise[i]*slack
	}
	if trace > 0x1p400 {
		e.shrink()
	}
	for i := range n {
		e.radius[i] = math.Sqrt(e.q[i][i]) * slack
	}
}

// shrink moves a factor from Q to the scale. The next leastNoise² covers what underflows.
func (e *ellipsoid) shrink() {
	for i := range e.size {
		for m := range e.size {
			e.q[i][m] *= 0x1p-200
		}
		e.q[i][i] += leastNoise * leastNoise
	}
	e.setScale(e.scale + 100)
}
