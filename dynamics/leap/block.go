package leap

import (
	"math"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Quantity is a number that every round has.
type Quantity uint8

// The quantities.
const (
	X          Quantity = iota // the x-player's probability of its first action
	Y                          // the same for the y-player
	OneMinusX                  // 1 − x, with full relative accuracy where x is close to 1
	OneMinusY                  // 1 − y, likewise
	LossX                      // eₓ, the x-player's first loss minus its second
	LossY                      // eᵧ
	ArgumentX                  // aₓ, where x = F(ηaₓ)
	ArgumentY                  // aᵧ
	Gap                        // the duality gap
	BestGap                    // the least gap so far
	MeanGap                    // the mean of the gaps so far
	AverageGap                 // the gap of the average strategies so far
	T                          // the number of the round, from 1
)

// passage is what one move shows of the true trajectory.
type passage struct {
	ramps
	before history
	clock  interval.Float // the round in which it starts, counted from the start of the leg
	rounds interval.Float // how many it takes
	sure   bool           // the leg cannot have ended before it
}

// Block is some consecutive rounds of a run. Their numbers may be known less well than the iterates, so blocks can
// overlap in [T]. The zero Block has every quantity undefined.
type Block struct {
	model *model
	*passage
	start  interval.Float // the number of the leg's first round
	span   span           // of the passage, counted from 0
	surely span           // those of its rounds that are certainly played and in the range asked for
}

// span is the whole numbers from first to last.
type span struct{ first, last float64 }

func (s span) empty() bool { return !(s.first <= s.last) }

func (s span) meet(t span) span { return span{max(s.first, t.first), min(s.last, t.last)} }

// At encloses a quantity in every round of the block.
func (b Block) At(q Quantity) interval.Float {
	if b.passage == nil {
		return interval.Undefined()
	}
	k := interval.Float{Lo: b.span.first, Hi: b.span.last}
	switch q {
	case X, Y, OneMinusX, OneMinusY: // rounding can take a ramp past 1
		return b.ramps[q].at(k).Clamp(unit)
	case Gap: // its own ramp is the tighter, except across a kink
		return b.ramps[Gap].at(k).Clamp(b.gapOf(func(q Quantity) interval.Float { return b.ramps[q].at(k) }))
	case LossX, LossY:
		return b.ramps[q].at(k).Div(b.model.players[q-LossX].eta)
	case ArgumentX, ArgumentY:
		return b.ramps[q].at(k).Div(b.model.players[q-ArgumentX].eta)
	case BestGap:
		return b.before.best.Min(b.ramps[Gap].smallest(k.Add(one)))
	case MeanGap:
		return b.mean(Gap, k).Max(zero)
	case AverageGap: // losses are linear, so the average strategy gives the average loss
		return b.gapOf(func(q Quantity) interval.Float { return b.mean(q, k) })
	case T:
		return b.start.Add(b.clock).Add(k)
	}
	return interval.Undefined()
}

// mean encloses the mean of a quantity over all rounds up to each round k of the passage.
func (b Block) mean(q Quantity, k interval.Float) interval.Float {
	earlier, n := b.start.Add(b.clock).Sub(one), k.Add(one)
	inside := b.ramps[q].at(k.Mul(half))
	// The mean is (sum + n·inside)/(earlier + n). For a given value of inside, that is monotone in n.
	at := func(n interval.Float) interval.Float { return b.before.sums[q].Add(n.Mul(inside)).Div(earlier.Add(n)) }
	return at(n.Lower()).Hull(at(n.Upper()))
}

// gapOf takes the strategies and the losses.
func (b Block) gapOf(value func(Quantity) interval.Float) (gap interval.Float) {
	for i := range b.model.players {
		player := Quantity(i)
		strategy := theory.Strategy[interval.Float]{X: value(X + player).Clamp(unit), Z: value(OneMinusX + player).Clamp(unit)}
		gap = gap.Add(b.model.players[i].gap.of(reply{strategy, value(LossY - player)}))
	}
	return gap
}

// Halves splits the block in two, whose enclosures are tighter. It fails if the block cannot be split. If that leaves a
// question open, only a finer run can settle it: see [Run.Refine].
func (b Block) Halves() (early, late Block, ok bool) {
	middle := math.Floor(b.span.first/2 + b.span.last/2)
	next := interval.Point(middle).Add(one).Lo
	if !(middle < b.span.last && next > b.span.first) {
		return b, b, false
	}
	early, late = b, b
	early.span.last, late.span.first = middle, next
	return early, late, true
}

// Certain returns those rounds of the block that are certainly played, and certainly in the range that was asked for,
// if there are any. A claim must hold on every block, but only these rounds can refute it.
func (b Block) Certain() (Block, bool) {
	b.span = b.span.meet(b.surely)
	return b, b.passage != nil && !b.span.empty()
}

// Ends returns the first round of the block and the last.
func (b Block) Ends() (first, last Block) {
	first, last = b, b
	first.span.last, last.span.first = b.span.first, b.span.last
	return first, last
}

// between keeps the rounds that may lie from one round of the leg to another, where each is known to lie in an interval.
func (b Block) between(from, until interval.Float) (Block, bool) {
	first, last := from.Sub(b.clock), until.Sub(b.clock)
	b.span = b.span.meet(span{math.Ceil(first.Lo), math.Floor(last.Hi)})
	b.surely = b.surely.meet(span{math.Ceil(first.Hi), math.Floor(last.Lo)})
	return b, !b.span.empty()
}

// whole is the block of all the passage's rounds.
func (m *model) whole(p *passage, start interval.Float) Block {
	last := p.rounds.Sub(one)
	b := Block{model: m, passage: p, start: start, span: span{0, last.Hi}, surely: span{0, last.Lo}}
	if !p.sure {
		b.surely.last = -1
	}
	return b
}
