package interval

import (
	"math"
	"math/big"
	"strconv"
	"sync"
)

// Enclosure is an interval as two decimals, rounded outward. Both are "nan" if it is undefined, and an
// unbounded end is "-inf" or "inf".
type Enclosure struct {
	Lo string `json:"lo"`
	Hi string `json:"hi"`
}

func (e Enclosure) String() string {
	if e.Lo == e.Hi {
		return e.Lo
	}
	return "[" + e.Lo + ", " + e.Hi + "]"
}

// Direction says which way to round.
type Direction bool

// Down is toward −∞, and Up toward +∞.
const (
	Down Direction = false
	Up   Direction = true
)

// Round rounds r to a decimal of at most that many significant digits, which are kept between 1 and 2²⁰.
func Round(r *big.Rat, digits int, direction Direction) *big.Rat {
	n, exp := roundQuotient(r.Num(), r.Denom(), digits, direction)
	return timesPowerOfTen(n, exp, 1)
}

// roundQuotient returns n and exp such that n·10^exp is num/den rounded to that many digits.
func roundQuotient(num, den *big.Int, digits int, direction Direction) (n *big.Int, exp int) {
	if num.Sign() == 0 {
		return new(big.Int), 0
	}
	digits = clampDigits(digits)
	if direction == Up {
		n, exp = roundQuotient(new(big.Int).Neg(num), den, digits, Down)
		return n.Neg(n), exp
	}
	// This exp leaves at least the digits asked for. Div rounds down, and so does each further division by 10.
	exp = int(math.Floor(float64(num.BitLen()-den.BitLen()-1)*math.Ln2/math.Ln10)) - digits
	if exp < 0 {
		num = product(num, cachedTenTo(-exp))
	} else {
		den = product(den, cachedTenTo(exp))
	}
	n = new(big.Int)
	if shift := den.TrailingZeroBits(); int(shift) == den.BitLen()-1 {
		n.Rsh(num, shift)
	} else {
		n.Div(num, den)
	}
	for limit, ten := cachedTenTo(digits), big.NewInt(10); n.CmpAbs(limit) >= 0; exp++ {
		n.Div(n, ten)
	}
	return n, exp
}

var tens sync.Map // 10ⁿ by n, never changed

func cachedTenTo(n int) *big.Int {
	if power, ok := tens.Load(n); ok {
		return power.(*big.Int)
	}
	power := tenTo(n)
	if n <= 2*MaxDigits {
		tens.Store(n, power)
	}
	return power
}

// Enclosure prints x with that many significant digits, which are kept between 1 and 2²⁰.
func (x Big) Enclosure(digits int) Enclosure {
	return Enclosure{string(x.AppendBound(nil, digits, Down)), string(x.AppendBound(nil, digits, Up))}
}

// AppendBound appends one end of [Big.Enclosure] to out.
func (x Big) AppendBound(out []byte, digits int, direction Direction) []byte {
	if !x.Defined() {
		return append(out, "nan"...)
	}
	digits = clampDigits(digits)
	if digits <= shortDigits {
		if text, ok := x.Float().appendShortBound(out, digits, direction); ok {
			return text
		}
	}
	if direction == Up {
		x = x.Upper()
	} else {
		x = x.Lower()
	}
	// Far from 1 the exact decimal is too long to form, so an enclosed power of ten is split off first.
	const exactBits = 4096
	var split int64
	if top := x.Log2Above(); !x.isZero() && max(top, -top) > exactBits+int64(x.Prec()) {
		x = x.Big(max(x.Prec(), uint(4*digits+128))) // rounding could overflow
		for ; max(top, -top) > exactBits; top = x.Log2Above() {
			k := int64(float64(top) * (0.999 * math.Ln2 / math.Ln10)) // a little short, so that 10⁻ᵏ is in range
			x = x.Mul(Pow(x.FromFloat(10), big.NewRat(-k, 1)))
			split += k
			if !x.Defined() {
				return append(out, "nan"...)
			}
		}
	}
	var lo, hi big.Int
	unit := min(x.exp, 0)
	if x.isZero() {
		unit = 0
	}
	x.bounds(&lo, &hi, unit)
	end := &lo
	if direction == Up {
		end = &hi
	}
	n, exp := roundQuotient(end, new(big.Int).Lsh(bigOne, uint(-unit)), digits, direction)
	return appendDecimal(out, n.Append(nil, 10), int64(exp)+split)
}

// powersOfTen encloses 10⁰ to 10²⁹⁹.
var powersOfTen = sync.OnceValue(func() []Double {
	powers := make([]Double, 300)
	powers[0] = Double{hi: 1}
	for i := 1; i < len(powers); i++ {
		powers[i] = powers[i-1].Mul(Double{hi: 10})
	}
	return powers
})

// shortDigits is few enough for the rounding of a float64 seldom to show in the last one.
const shortDigits = 12

// appendShortBound prints an end of x to at most shortDigits digits without big numbers, if it is of moderate size.
func (x Float) appendShortBound(out []byte, digits int, direction Direction) ([]byte, bool) {
	end, sign := x.Hi, int64(1)
	if direction == Down {
		end, sign = -x.Lo, -1
	}
	_, top := math.Frexp(end)
	shift := digits - int(math.Floor(float64(top-1)*(math.Ln2/math.Ln10))) - 1
	powers := powersOfTen()
	if !moderate(end) || shift < 1 || shift >= len(powers) {
		return out, false
	}
	scaled := Point(end).Mul(powers[shift].Float())
	if scaled.Mag() >= powers[digits].hi {
		shift--
		scaled = Point(end).Mul(powers[shift].Float())
	}
	var buffer [24]byte
	return appendDecimal(out, strconv.AppendInt(buffer[:0], sign*int64(math.Ceil(scaled.Hi)), 10), int64(-shift)), true
}

// Enclosure prints x with that many significant digits, which are kept between 1 and 2²⁰.
func (x Float) Enclosure(digits int) Enclosure {
	e := Enclosure{x.Lower().Big(53).Enclosure(digits).Lo, x.Upper().Big(53).Enclosure(digits).Hi}
	if math.IsInf(x.Lo, -1) {
		e.Lo = "-inf"
	}
	if math.IsInf(x.Hi, 1) {
		e.Hi = "inf"
	}
	return e
}

// Enclosure prints x with that many significant digits, which are kept between 1 and 2²⁰.
func (x Real) Enclosure(digits int) Enclosure {
	if x.exact == nil {
		return x.big.Enclosure(digits)
	}
	bound := func(direction Direction) string {
		n, exp := roundQuotient(x.exact.num, x.exact.den, digits, direction)
		return string(appendDecimal(nil, n.Append(nil, 10), int64(exp)))
	}
	return Enclosure{bound(Down), bound(Up)}
}

func (x Float) String() string  { return x.Enclosure(17).String() }
func (x Double) String() string { return x.Big(128).Enclosure(32).String() }
func (x Big) String() string    { return x.Enclosure(digitsIn(x.Prec())).String() }
func (x Real) String() string   { return x.Enclosure(digitsIn(x.Prec())).String() }

// digitsIn is about how many decimal digits that many bits hold, as log₁₀2 is just over 0.3.
func digitsIn(bits uint) int { return int(bits*3/10) + 1 }

// Text writes r exactly, in a form that [Parse] reads: as a decimal if it has one, and otherwise as a fraction.
func Text(r *big.Rat) string {
	places, terminates := r.FloatPrec()
	if !terminates {
		return r.String()
	}
	digits := product(r.Num(), tenTo(places))
	text := digits.Quo(digits, r.Denom()).Append(nil, 10)
	return string(appendDecimal(nil, text, int64(-places)))
}

// appendDecimal writes digits·10^exp, plainly if that takes few zeros and with an exponent otherwise.
func appendDecimal(out, digits []byte, exp int64) []byte {
	if digits[0] == '-' {
		out, digits = append(out, '-'), digits[1:]
	}
	if digits[0] == '0' {
		return append(out, '0')
	}
	point := int64(len(digits)) + exp // digits before the decimal point
	for digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	const zeros = "0000000000000000"
	switch count := int64(len(digits)); {
	case point <= 0 && point > -4:
		out = append(out, "0."...)
		out = append(out, zeros[:-point]...)
		return append(out, digits...)
	case point > 0 && point < count && point <= 16:
		out = append(out, digits[:point]...)
		out = append(out, '.')
		return append(out, digits[point:]...)
	case point == count || point > count && point <= 16:
		out = append(out, digits...)
		return append(out, zeros[:point-count]...)
	}
	out = append(out, digits[0])
	if len(digits) > 1 {
		out = append(out, '.')
		out = append(out, digits[1:]...)
	}
	return strconv.AppendInt(append(out, 'e'), point-1, 10)
}
