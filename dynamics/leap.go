package dynamics

import (
	"math"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Pair holds one quantity for each player. Index it with [X] and [Y].
type Pair [2]interval.Float

// The players.
const (
	X = iota
	Y
)

// state is the dynamics just before some round t: Eᵗ⁻¹ and eᵗ⁻¹.
type state struct{ sum, last Pair }

func (s state) arguments() Pair { return Pair{s.sum[X].Add(s.last[X]), s.sum[Y].Add(s.last[Y])} }

// Box encloses aᵗ and eᵗ for every round in some range.
type Box struct{ A, Loss Pair }

// block is n consecutive rounds.
type block struct {
	Box
	n     float64
	start Pair // E before the first round
	bound Pair // holds every e of the block, and the one before it
}

// fence is what holds in every round that a trajectory spends in a stage. A block is about those rounds only.
type fence struct{ a, loss Pair }

var everything = interval.Float{Lo: math.Inf(-1), Hi: math.Inf(1)}

var noFence = fence{Pair{everything, everything}, Pair{everything, everything}}

// leaper is OFTRL on A_δ in float64 intervals.
type leaper struct {
	eta        interval.Float
	response   [2]*theory.Ranges
	difference [2]theory.Strategy[interval.Float] // each player's e against the other's two actions
	coupling   Pair                               // each player's de/da of the other, per unit of |F′|
}

func newLeaper(reg *theory.Regularizer, delta, eta interval.Float) *leaper {
	one, half := interval.Point(1), interval.Point(0.5)
	coupling := one.Add(delta).Mul(eta)
	return &leaper{
		eta:        eta,
		response:   [2]*theory.Ranges{reg.Ranges(), reg.Ranges()},
		difference: [2]theory.Strategy[interval.Float]{{X: half.Add(delta), Z: half.Neg()}, {X: delta.Neg(), Z: one}},
		coupling:   Pair{coupling.Neg(), coupling},
	}
}

// play encloses the rounds whose arguments lie in a and inside the fence.
func (l *leaper) play(a Pair, f *fence) (box Box, strategies [2]theory.Strategy[interval.Float]) {
	for i := range a {
		box.A[i] = a[i].Clamp(f.a[i])
		strategies[i] = l.response[i].F(l.eta.Mul(box.A[i]))
		box.Loss[1-i] = against(l.difference[1-i], strategies[i]).Clamp(f.loss[1-i])
	}
	return box, strategies
}

// step is the block of one round, which needs no guess.
func step(s state, first Box) (block, state) {
	b := block{Box: first, n: 1, start: s.sum}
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
func (l *leaper) leap(s state, first Box, n float64, drift [2]float64, f *fence) (block, state, bool) {
	b := block{n: n, start: s.sum}
	for i, e := range first.Loss {
		b.bound[i] = inflate(s.last[i].Hull(e).Hull(e.Add(interval.Point(n * drift[i]))))
	}
	var strategies [2]theory.Strategy[interval.Float]
	for tries := 0; ; tries++ {
		b.Box, strategies = l.play(Pair{b.arguments(X, 0, n-1), b.arguments(Y, 0, n-1)}, f)
		if b.bound[X].Contains(b.Loss[X]) && b.bound[Y].Contains(b.Loss[Y]) {
			break
		}
		if tries == 2 {
			return b, s, false
		}
		b.bound = Pair{inflate(b.bound[X].Hull(b.Loss[X])), inflate(b.bound[Y].Hull(b.Loss[Y]))}
	}
	b.bound = Pair{s.last[X].Hull(b.Loss[X]), s.last[Y].Hull(b.Loss[Y])}

	// Successive losses differ by an amount in D, so round k has its loss in e + kD. Summing those is second
	// order. Where F has a kink, D is wide and the box itself is the better bound.
	rounds := interval.Point(n)
	later := rounds.Sub(interval.Point(1))
	for i, e := range first.Loss {
		change := l.coupling[i].Mul(l.response[1-i].Slope(strategies[1-i])).Mul(b.move(1 - i)).Mul(later)
		mean := e.Add(change.Mul(interval.Point(0.5))).Clamp(b.Loss[i])
		s.sum[i], s.last[i] = s.sum[i].Add(rounds.Mul(mean)), e.Add(change).Clamp(b.Loss[i])
	}
	return b, s, s.sum[X].Bounded() && s.sum[Y].Bounded()
}

// inflate widens a guess. It need not round outward, since every guess is checked.
func inflate(e interval.Float) interval.Float {
	margin := (e.Hi-e.Lo)/4 + e.Mag()*0x1p-40
	return interval.Float{Lo: min(e.Lo-margin, e.Lo), Hi: max(e.Hi+margin, e.Hi)}
}
