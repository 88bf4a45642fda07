package proofs

import (
	"math/big"
	"regexp"
	"strings"

	"example.com/forgetful/interval"
)

// Brief shortens an enclosure for a person: its midpoint to three digits, or both ends if it is wider than that.
func Brief(e interval.Enclosure) string { return brief(e, 3) }

func brief(e interval.Enclosure, digits int) string {
	low, high, err := ends(e)
	if err != nil {
		return e.String()
	}
	lo, hi := low.Rat, high.Rat
	mid := new(big.Rat).Add(lo, hi)
	mid.Quo(mid, big.NewRat(2, 1))
	tolerance := new(big.Rat).Abs(times(Number{mid}, ratio(1, 90)).Rat)
	if new(big.Rat).Sub(hi, lo).Cmp(tolerance) > 0 {
		return "[" + compact(interval.Round(lo, 2, interval.Down)) + ", " + compact(interval.Round(hi, 2, interval.Up)) + "]"
	}
	down, up := interval.Round(mid, digits, interval.Down), interval.Round(mid, digits, interval.Up)
	if new(big.Rat).Add(down, up).Cmp(mid.Add(mid, mid)) > 0 {
		return compact(down)
	}
	return compact(up)
}

// Brief is "observed ≤ claimed", or "observed not ≤ claimed". If it holds, the observed value is shown by the end of
// its enclosure that is nearer to the bound.
func (q Inequality) Brief(holds bool) string {
	switch {
	case !holds:
		digits := 3 // and as many more as it takes to show the failure
		for q.Observed != q.Claimed && digits < len(q.Observed.Lo) && brief(q.Observed, digits) == brief(q.Claimed, digits) {
			digits++
		}
		return brief(q.Observed, digits) + " not " + string(q.Relation) + " " + brief(q.Claimed, digits)
	case q.Relation == atMost || q.Relation == below:
		q.Observed.Lo = q.Observed.Hi
	case q.Relation == atLeast || q.Relation == above:
		q.Observed.Hi = q.Observed.Lo
	}
	return Brief(q.Observed) + " " + string(q.Relation) + " " + Brief(q.Claimed)
}

// compact writes a short decimal, with an exponent once it passes five digits.
func compact(q *big.Rat) string {
	if f, _ := q.Float64(); f >= 1e5 && f < 1e17 || f <= -1e5 && f > -1e17 {
		return strings.NewReplacer("e+0", "e", "e+", "e").Replace(big.NewFloat(f).Text('e', -1))
	}
	return interval.Text(q)
}

var shellWord = regexp.MustCompile(`^[\w:./]+$`)

// Quote makes text one word of a POSIX command line.
func Quote(text string) string {
	if shellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Shorten rounds an enclosure outward to fewer digits.
func Shorten(e interval.Enclosure, digits int) interval.Enclosure {
	lo, hi, err := ends(e)
	if err != nil {
		return e
	}
	return interval.Enclosure{
		Lo: interval.Text(interval.Round(lo.Rat, digits, interval.Down)),
		Hi: interval.Text(interval.Round(hi.Rat, digits, interval.Up)),
	}
}
