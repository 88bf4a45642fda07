// Package decimal compares and shortens enclosures that are already in decimals, as in a results file.
package decimal

import (
	"math/big"
	"strings"

	"example.com/forgetful/interval"
)

// Ends reads an enclosure back.
func Ends(e interval.Enclosure) (lo, hi *big.Rat, err error) {
	if lo, err = interval.Parse(e.Lo); err != nil {
		return nil, nil, err
	}
	hi, err = interval.Parse(e.Hi)
	return lo, hi, err
}

// Apart reports whether a lies wholly below b, or wholly above it. An enclosure that cannot be read as two
// fractions, such as an unbounded one, is apart from every other on both sides.
func Apart(a, b interval.Enclosure) (below, above bool) {
	aLo, aHi, errA := Ends(a)
	bLo, bHi, errB := Ends(b)
	if errA != nil || errB != nil {
		return a != b, a != b
	}
	return aHi.Cmp(bLo) < 0, aLo.Cmp(bHi) > 0
}

// Shorten rounds an enclosure outward to fewer digits.
func Shorten(e interval.Enclosure, digits int) interval.Enclosure {
	lo, hi, err := Ends(e)
	if err != nil {
		return e
	}
	return interval.Enclosure{
		Lo: interval.Text(interval.Round(lo, digits, interval.Down)),
		Hi: interval.Text(interval.Round(hi, digits, interval.Up)),
	}
}

// BriefDigits is how many digits a table shows.
const BriefDigits = 3

// Brief is [Nearest] to the digits of a table.
func Brief(e interval.Enclosure) string { return Nearest(e, BriefDigits) }

// widest is the relative width, about 1%, up to which an enclosure is shown as one number.
var widest = big.NewRat(1, 90)

// Nearest shortens an enclosure for a person: its midpoint to that many digits, or both ends if it is wide.
func Nearest(e interval.Enclosure, digits int) string {
	lo, hi, err := Ends(e)
	if err != nil {
		return e.String()
	}
	mid := midpoint(lo, hi)
	limit := new(big.Rat).Mul(new(big.Rat).Abs(mid), widest)
	if width := new(big.Rat).Sub(hi, lo); width.Cmp(limit) > 0 {
		return "[" + compact(interval.Round(lo, 2, interval.Down)) + ", " + compact(interval.Round(hi, 2, interval.Up)) + "]"
	}
	down, up := interval.Round(mid, digits, interval.Down), interval.Round(mid, digits, interval.Up)
	if mid.Cmp(midpoint(down, up)) < 0 {
		return compact(down)
	}
	return compact(up)
}

func midpoint(a, b *big.Rat) *big.Rat {
	sum := new(big.Rat).Add(a, b)
	return sum.Quo(sum, big.NewRat(2, 1))
}

// compact writes a short decimal, with an exponent once it passes five digits.
func compact(q *big.Rat) string {
	if f, _ := q.Float64(); f >= 1e5 && f < 1e17 || f <= -1e5 && f > -1e17 {
		return strings.NewReplacer("e+0", "e", "e+", "e").Replace(big.NewFloat(f).Text('e', -1))
	}
	return interval.Text(q)
}
