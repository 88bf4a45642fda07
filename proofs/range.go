package proofs

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/forgetful/interval"
)

// Range is where a number is drawn from. A witness shrinks inside it, and a request or a stored witness that gives
// a value outside it is refused, unless the range is [Range.Open].
type Range struct {
	lo, hi      Number // absent if there are only the favoured values
	logarithmic bool
	signed      bool
	favoured    []Number
	open        bool
	optional    bool
}

// Uniform draws short decimals from lo to hi, and sometimes those ends themselves.
func Uniform(lo, hi Number) Range { return Range{lo: lo, hi: hi} }

// LogUniform draws decimals of three digits, or more in a narrow range, from lo > 0 to hi, evenly over the decades, and sometimes the ends.
func LogUniform(lo, hi Number) Range { return Range{lo: lo, hi: hi, logarithmic: true} }

// Among draws one of the values. A witness shrinks toward the first.
func Among(values ...Number) Range { return Range{favoured: values} }

// Unset is for a parameter that is absent, unless a request or a stored witness gives it.
func Unset() Range { return Among(Number{}).Optional().Open() }

// Favouring also draws these values, in a quarter of the cases. It is for the edges where a claim is tight.
func (r Range) Favouring(values ...Number) Range {
	r.favoured = slices.Concat(r.favoured, values)
	return r
}

// Signed draws the negatives of the range too.
func (r Range) Signed() Range {
	r.signed = true
	return r
}

// Open accepts any value from a request or a stored witness. It is for claims that speak of values beyond those
// drawn, or that check their own hypothesis.
func (r Range) Open() Range {
	r.open = true
	return r
}

// Optional lets a listed case or a stored witness leave the parameter out.
func (r Range) Optional() Range {
	r.optional = true
	return r
}

func (r Range) String() string {
	if !r.lo.Present() {
		return fmt.Sprint(r.favoured)
	}
	return fmt.Sprintf("%v..%v", r.lo, r.hi)
}

func (r Range) validate() error {
	switch {
	case !r.lo.Present() && !r.hi.Present() && len(r.favoured) > 0:
	case !r.lo.Present() || !r.hi.Present() || r.lo.Cmp(r.hi.Rat) > 0:
		return fmt.Errorf("the range %v..%v is empty", r.lo, r.hi)
	case r.logarithmic && r.lo.Sign() <= 0:
		return fmt.Errorf("the range %v is not positive, so it has no logarithm", r)
	}
	return nil
}

func (n Number) equals(m Number) bool {
	return n.Present() == m.Present() && (!n.Present() || n.Cmp(m.Rat) == 0)
}

func (r Range) contains(n Number) bool {
	if slices.ContainsFunc(r.favoured, n.equals) {
		return true
	}
	if !n.Present() || !r.lo.Present() {
		return false
	}
	if r.signed {
		n = Number{new(big.Rat).Abs(n.Rat)}
	}
	return r.lo.Cmp(n.Rat) <= 0 && n.Cmp(r.hi.Rat) <= 0
}

// ends is the least and the greatest value, or else all the values.
func (r Range) ends() []Number {
	if !r.lo.Present() {
		return r.favoured
	}
	return slices.CompactFunc([]Number{r.lo, r.hi}, Number.equals)
}

// single reports whether there is nothing to choose.
func (r Range) single() bool {
	if !r.lo.Present() {
		return len(r.favoured) == 1
	}
	return r.lo.equals(r.hi) && !r.signed && len(r.favoured) == 0
}

// One draw in favouredOdds is a favoured value, and of the others one in endOdds is an end.
const (
	favouredOdds = 4
	endOdds      = 8
)

func pick[T any](random *rand.Rand, options []T) T { return options[random.IntN(len(options))] }

func (r Range) draw(random *rand.Rand) Number {
	if !r.lo.Present() || len(r.favoured) > 0 && random.IntN(favouredOdds) == 0 {
		return pick(random, r.favoured)
	}
	var n *big.Rat
	switch {
	case r.lo.equals(r.hi) || random.IntN(endOdds) == 0:
		n = pick(random, []Number{r.lo, r.hi}).Rat
	case r.logarithmic:
		n = r.clamp(r.drawLogUniform(random))
	default:
		n = r.clamp(r.drawUniform(random))
	}
	if r.signed && random.IntN(2) == 0 {
		n = new(big.Rat).Neg(n)
	}
	return Number{n}
}

func (r Range) clamp(n *big.Rat) *big.Rat {
	switch {
	case n.Cmp(r.lo.Rat) < 0:
		return r.lo.Rat
	case n.Cmp(r.hi.Rat) > 0:
		return r.hi.Rat
	}
	return n
}

// drawLogUniform is hi·(lo/hi)ᵘ. It works in enclosures, so that every machine draws the same cases.
func (r Range) drawLogUniform(random *rand.Rand) *big.Rat {
	ratio := interval.BigOf(new(big.Rat).Quo(r.lo.Rat, r.hi.Rat), 64)
	share, _, ok := ratio.Log().Mul(ratio.FromFloat(random.Float64())).Exp().Rats()
	if !ok {
		return r.lo.Rat
	}
	return interval.Round(share.Mul(share, r.hi.Rat), r.digits(), interval.Down)
}

// digits is 3, and one more for each tenfold by which the range is narrower than a tenth of its upper end.
func (r Range) digits() int {
	digits, ten := 3, big.NewRat(10, 1)
	width := new(big.Rat).Sub(r.hi.Rat, r.lo.Rat)
	for width.Mul(width, ten).Cmp(r.hi.Rat) < 0 {
		digits++
	}
	return digits
}

// drawUniform rounds to the leading digit of the range's width, or to one or two digits after it.
func (r Range) drawUniform(random *rand.Rand) *big.Rat {
	width := new(big.Rat).Sub(r.hi.Rat, r.lo.Rat)
	step := new(big.Rat).Mul(decade(width), big.NewRat(1, pick(random, []int64{1, 10, 100, 100})))
	offset := new(big.Rat).Mul(width, new(big.Rat).SetFloat64(random.Float64()))
	steps := new(big.Rat).Quo(offset.Add(offset, r.lo.Rat), step)
	steps.Add(steps, oneHalf) // so that the floor is the nearest
	steps.SetInt(new(big.Int).Div(steps.Num(), steps.Denom()))
	return steps.Mul(steps, step)
}

// decade is the greatest power of ten below q > 0.
func decade(q *big.Rat) *big.Rat {
	power, ten := big.NewRat(1, 1), big.NewRat(10, 1)
	for power.Cmp(q) < 0 {
		power.Mul(power, ten)
	}
	for power.Cmp(q) >= 0 {
		power.Quo(power, ten)
	}
	return power
}

// simpler lists values of the range that may be shorter to write than n.
func (r Range) simpler(n Number) []Number {
	var options []Number
	if !r.lo.Present() {
		options = slices.Clone(r.favoured[:max(slices.IndexFunc(r.favoured, n.equals), 0)])
	} else if n.Present() {
		tenfold := n.Times(Number{big.NewRat(10, 1)})
		options = []Number{{big.NewRat(1, 1)}, {oneHalf}, {interval.Round(tenfold.Rat, 1, interval.Down)}}
		if r.logarithmic { // so that it need not climb a decade at a time
			options = slices.Insert(options, 0, r.hi)
		}
		for digits := 1; digits <= 2; digits++ {
			options = append(options, Number{interval.Round(n.Rat, digits, interval.Up)}, Number{interval.Round(n.Rat, digits, interval.Down)})
		}
	}
	return slices.DeleteFunc(options, func(m Number) bool { return m.equals(n) || !r.contains(m) })
}
