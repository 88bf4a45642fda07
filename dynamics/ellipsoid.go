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
	// What guides the choice of α: the rounds so far, and rough traces of Q and the noise in the last of them.
	steps, trace, noiseTrace float64
}

// jacobian encloses the slopes of one round. A player's new coordinates depend on three old ones: its own sum,
// the opponent's argument, and its own squares.
type jacobian [maxCoordinates][3]interval.Float

func sources(coordinate int) [3]int {
	player := coordinate & 1
	return [3]int{sumAt + player, argumentAt + 1 - player, squaresAt + player}
}

const (
	// slack makes up for the roundings, fewer than 16, in a sum of products of non-negative floats.
	slack = 1 + 0x1p-48
	// leastNoise is added to every noise term, so that its square outweighs any underflow.
	leastNoise = 0x1p-200
	// leastUnit is the exponent below which unit stays put, so that its products with radii rarely underflow.
	leastUnit = -400
	// leastSpread is added to every spread, and outweighs any underflow that remains.
	leastSpread = 0x1p-700
	// Once the trace passes maxTrace, a factor of 4^shrinkBits moves from Q to the scale, far ahead of any overflow.
	maxTrace   = 0x1p400
	shrinkBits = 100
)

func (e *ellipsoid) setScale(scale int) {
	e.scale, e.unit = scale, math.Ldexp(1, max(scale, leastUnit))
}

// spread encloses the error of one coordinate.
func (e *ellipsoid) spread(i int) interval.Float {
	r := float64(e.radius[i]*e.unit)*slack + leastSpread
	return interval.Float{Lo: -r, Hi: r}
}

// carry moves the error through one round: error′ = J·error + rounding, for some J in slopes.
func (e *ellipsoid) carry(slopes *jacobian, rounding *[maxCoordinates]float64) {
	// The sum of two ellipsoids lies in αQ + βN whenever 1/α + 1/β ≤ 1. Any α > 1 is sound. The one that
	// minimises the trace neglects the short axes, which shear later stretches, so α − 1 is kept above 1/t.
	e.steps++
	alpha := 2.0
	if e.noiseTrace < e.trace {
		alpha = 1 + math.Sqrt(e.noiseTrace/e.trace) + 1/e.steps
	}
	// A box lies in the ellipsoid that has n times the squares of its half-sides on the diagonal.
	n := min(e.size, maxCoordinates)
	beta := alpha / (alpha - 1) * float64(n) * slack * slack * slack

	var j [maxCoordinates][3]float64
	var jq [maxCoordinates][maxCoordinates]float64
	var added [maxCoordinates]float64
	e.trace, e.noiseTrace = 0, 0
	for i := range n {
		// J is taken at its centre, and the rest of it counts as noise. That includes the centre's own rounding.
		from, s := sources(i), &slopes[i]
		r0, r1, r2 := e.radius[from[0]], e.radius[from[1]], e.radius[from[2]]
		j0, j1, j2 := s[0].Center(), s[1].Center(), s[2].Center()
		reach := math.Abs(j0)*r0 + math.Abs(j1)*r1 + math.Abs(j2)*r2
		doubt := ((s[0].Hi-s[0].Lo)*r0 + (s[1].Hi-s[1].Lo)*r1 + (s[2].Hi-s[2].Lo)*r2) / 2
		noise := rounding[i] + leastNoise + 0x1p-52*reach + doubt
		// As |Qₖₗ| ≤ radiusₖ·radiusₗ, the eight roundings behind entry (i, m) of the new Q move it by at most
		// 9u·α·reachᵢ·reachₘ. Adding 64u ≥ 9u·n times α·reachᵢ² on the diagonal outweighs them all.
		added[i] = 0x1p-47*alpha*reach*reach + beta*noise*noise
		e.trace += reach * reach
		e.noiseTrace += float64(n) * noise * noise

		j[i] = [3]float64{alpha * j0, alpha * j1, alpha * j2}
		a, b, c := &e.q[from[0]], &e.q[from[1]], &e.q[from[2]]
		for m := range n {
			jq[i][m] = j0*a[m] + j1*b[m] + j2*c[m]
		}
	}
	for m := range n {
		from, j0, j1, j2 := sources(m), j[m][0], j[m][1], j[m][2]
		for i := m; i < n; i++ {
			v := jq[i][from[0]]*j0 + jq[i][from[1]]*j1 + jq[i][from[2]]*j2
			e.q[i][m], e.q[m][i] = v, v
		}
		e.q[m][m] += added[m]
		e.radius[m] = math.Sqrt(e.q[m][m]) * slack
	}
	if e.trace > maxTrace {
		e.shrink()
	}
}

// shrink moves a factor from Q to the scale. Adding leastNoise² covers what underflows.
func (e *ellipsoid) shrink() {
	for i := range e.size {
		for m := range e.size {
			e.q[i][m] *= 1.0 / (1 << (2 * shrinkBits))
		}
		e.q[i][i] += leastNoise * leastNoise
		e.radius[i] = math.Sqrt(e.q[i][i]) * slack
	}
	e.setScale(e.scale + shrinkBits)
}
