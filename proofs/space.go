package proofs

import (
	"math/big"
	"math/rand/v2"

	"example.com/forgetful/interval"
)

// Source supplies the choices behind a random case. Lower choices give simpler cases.
type Source interface {
	// Choose returns one of 0, …, n − 1.
	Choose(name string, n int) int
}

type seededSource struct{ *rand.Rand }

func (s seededSource) Choose(_ string, n int) int { return s.IntN(n) }

// Space is a family of cases. Claims with the same space share the work on each case.
type Space struct {
	Name string
	// Description completes "random cases (n): …".
	Description string

	perRegularizer bool
	draw           func(s Source, subject *Subject) Case
	// complete reports whether a case from a file has the parameters that claims on this space need.
	complete func(*Case) bool
	// listed, if set, gives the instances that Verify certifies. Otherwise it tests this many seeded cases.
	listed  func(*Subject, Request) []Case
	samples int
	// domain describes the listed instances, unless their δ and η do.
	domain string
}

// Draw makes a case. A space that is not about the given regularizer ignores it.
func (sp *Space) Draw(s Source, subject *Subject) Case { return sp.draw(s, subject) }

func present(numbers ...Number) bool {
	for _, n := range numbers {
		if n.Rat == nil {
			return false
		}
	}
	return true
}

func times(a, b Number) Number { return Number{new(big.Rat).Mul(a.Rat, b.Rat)} }

func oneOf[T any](s Source, name string, options ...T) T {
	return options[s.Choose(name, len(options))]
}

// below10 is a decimal of up to three digits, log-uniform over that many decades below 1.
func below10(s Source, name string, decades int) Number {
	mantissa := oneOf[int64](s, name+" leading", 100, 200, 500, 120, 150, 250, 300, 400, 600, 800)
	mantissa += mantissa * int64(s.Choose(name+" trailing", 25)) / 100
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(3+s.Choose(name+" decade", decades))), nil)
	return Number{new(big.Rat).SetFrac(big.NewInt(mantissa), scale)}
}

// upTo is top itself a quarter of the time, and otherwise a short decimal, log-uniform between floor and top.
func upTo(s Source, name string, floor, top Number) Number {
	decades := int(interval.FloatOf(new(big.Rat).Quo(top.Rat, floor.Rat)).Log().Hi/2.302585) + 1
	if decades < 1 || s.Choose(name+" edge", 4) == 0 {
		return top
	}
	n := Number{interval.Round(times(top, below10(s, name, decades)).Rat, 3, interval.Down)}
	if n.Cmp(floor.Rat) < 0 {
		return floor
	}
	return n
}

// between is a decimal with three places in [lo, hi] thousandths, and half the time one with fewer.
func between(s Source, name string, lo, hi int) Number {
	step := oneOf(s, name+" places", 100, 10, 1, 1)
	first := (lo + step - 1) / step
	if first*step > hi {
		return ratio(int64(hi), 1000)
	}
	return ratio(int64((first+s.Choose(name, hi/step-first+1))*step), 1000)
}
