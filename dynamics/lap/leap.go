package lap

import (
	"math"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// both holds one quantity for each player. Index it with px and py.
type both [2]interval.Float

// The players.
const px, py = dynamics.X, dynamics.Y

// state is the dynamics just before some round t: Eᵗ⁻¹ and eᵗ⁻¹.
type state struct{ sum, last both }

func (s state) arguments() both { return both{s.sum[px].Add(s.last[px]), s.sum[py].Add(s.last[py])} }

// ranges encloses aᵗ and eᵗ for every round in some range.
type ranges struct{ A, Loss both }

// block is n consecutive rounds.
type block struct {
	ranges
	n     float64
	start both // E before the first round
	bound both // holds every e of the block, and the one before it
}

// fence is what holds in every round that a trajectory spends in a stage. A block is about those rounds only.
type fence struct{ a, loss both }

var everything = interval.Float{Lo: math.Inf(-1), Hi: math.Inf(1)}

var noFence = fence{both{everything, everything}, both{everything, everything}}

// leaper is OFTRL on A_δ in float64 intervals.
type leaper struct {
	eta        interval.Float
	response   [2]*theory.Ranges
	difference [2]theory.Strategy[interval.Float] // each player's e against the other's two actions
	coupling   both                               // each player's de/da of the other, per unit of |F′|
}

func newLeaper(reg *theory.Regularizer, delta, eta interval.Float) *leaper {
	one, half := interval.Point(1), interval.Point(0.5)
	coupling := one.Add(delta).Mul(eta)
	return &leaper{
		eta:        eta,
		response:   [2]*theory.Ranges{reg.Ranges(), reg.Ranges()},
		difference: [2]theory.Strategy[interval.Float]{{X: half.Add(delta), Z: half.Neg()}, {X: delta.Neg(), Z: one}},
		coupling:   both{coupling.Neg(), coupling},
	}
}

// play encloses the rounds whose arguments lie in a and inside the fence.
func (l *leaper) play(a both, f *fence) (box ranges, strategies [2]theory.Strategy[interval.Float]) {
	for i := range a {
		box.A[i] = a[i].Clamp(f.a[i])
		strategies[i] = l.response[i].F(l.eta.Mul(box.A[i]))
		box.Loss[1-i] = against(l.difference[1-i], strategies[i]).Clamp(f.loss[1-i])
	}
	return box, strategies
}

// against is the expected value, using both probabilities so that neither a tiny one nor a tiny δ is lost.
func against(values, opponent theory.Strategy[interval.Float]) interval.Float {
	return values.X.Mul(opponent.X).Add(values.Z.Mul(opponent.Z))
}

// step is the block of one round, which needs no guess.
func step(s state, first ranges) (block, state) {
	b := block{ranges: first, n: 1, start: s.sum}
	for i, e := range first.Loss {
		b.bound[i] = s.last[i].Hull(e)
		s.sum[i], s.last[i] = s.sum[i].Add(e), e
	}
	return b, s
}

// arguments encloses a in the rounds from..to of the block, counted from 0, before any fence. In round k it is
// E plus k + 1 losses: those of the k rounds before it, and the latest of all once more.
func (b *block) arguments(player int, from, to float64) interval.Float {
	count := interval.Float{Lo: from, Hi: to}.Add(interval.Point(1))
	return b.start[player].Add(count.Mul(b.bound[player]))
}

// move encloses aᵗ⁺¹ − aᵗ = 2eᵗ − eᵗ⁻¹ for every round t of the block.
func (b *block) move(player int) interval.Float {
	e := b.bound[player]
	return e.Add(e).Sub(e)
}

// leap crosses n rounds, the first of which is known. drift is a guess at the change in e per round.
//
// Suppose that a box B holds the last e. Then while every e so far lies in B, the next argument lies in
// E + [1, n]·B. If all of those arguments give an e in B again, B holds for the whole block, by induction.
func (l *leaper) leap(s state, first ranges, n float64, drift [2]float64, f *fence) (block, state, bool) {
	b := block{n: n, start: s.sum}
	for i, e := range first.Loss {
		b.bound[i] = inflate(s.last[i].Hull(e).Hull(e.Add(interval.Point(n * drift[i]))))
	}
	var strategies [2]theory.Strategy[interval.Float]
	for tries := 0; ; tries++ {
		b.ranges, strategies = l.play(both{b.arguments(px, 0, n-1), b.arguments(py, 0, n-1)}, f)
		if b.bound[px].Contains(b.Loss[px]) && b.bound[py].Contains(b.Loss[py]) {
			break
		}
		if tries == 2 {
			return b, s, false
		}
		b.bound = both{inflate(b.bound[px].Hull(b.Loss[px])), inflate(b.bound[py].Hull(b.Loss[py]))}
	}
	b.bound = both{s.last[px].Hull(b.Loss[px]), s.last[py].Hull(b.Loss[py])}

	// Successive losses differ by an amount in D, so round k has its loss in e + kD. Summing those is second
	// order. Where F has a kink, D is wide and the box itself is the better bound.
	rounds := interval.Point(n)
	later := rounds.Sub(interval.Point(1))
	for i, e := range first.Loss {
		change := l.coupling[i].Mul(l.response[1-i].Slope(strategies[1-i])).Mul(b.move(1 - i)).Mul(later)
		mean := e.Add(change.Mul(interval.Point(0.5))).Clamp(b.Loss[i])
		s.sum[i], s.last[i] = s.sum[i].Add(rounds.Mul(mean)), e.Add(change).Clamp(b.Loss[i])
	}
	return b, s, s.sum[px].Bounded() && s.sum[py].Bounded()
}

// inflate widens a guess. It need not round outward, since every guess is checked.
func inflate(e interval.Float) interval.Float {
	margin := (e.Hi-e.Lo)/4 + e.Mag()*0x1p-40
	return interval.Float{Lo: min(e.Lo-margin, e.Lo), Hi: max(e.Hi+margin, e.Hi)}
}
