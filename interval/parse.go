package interval

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
)

// Limits on a number given as text.
const (
	MaxDigits   = 10_000
	MaxExponent = 10_000
)

// ErrSyntax is wrapped by the error for text that is not a number at all, as opposed to one past a limit.
var ErrSyntax = errors.New("not a number")

// Number is an exact rational. A float64 or a decimal of up to 19 digits needs no allocation, which matters in large games.
// The zero value is 0.
type Number struct {
	rat      *big.Rat // if nil, the value is ±digits·10^exp
	digits   uint64
	exp      int32
	negative bool
}

// floatBits, as an exponent, says that digits holds the bits of a float64. A fifth field would keep a Number out of registers.
const floatBits = math.MinInt32

// NumberOf is the value that r has now.
func NumberOf(r *big.Rat) Number { return Number{rat: new(big.Rat).Set(r)} }

// NumberOfFloat is the exact value of f. It reports false for NaN and the infinities.
func NumberOfFloat(f float64) (Number, bool) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Number{}, false
	}
	return Number{digits: math.Float64bits(f), exp: floatBits}, true
}

// Parse reads a decimal such as 0.01 or 1e-30, or a quotient of two such as 1/3, exactly.
func Parse(text string) (*big.Rat, error) {
	n, err := ParseNumber(text)
	if err != nil {
		return nil, err
	}
	return n.Rat(), nil
}

// MustParse is [Parse] for literals in programs. It panics on an error.
func MustParse(text string) *big.Rat {
	r, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

// ParseNumber is [Parse] with a compact result.
func ParseNumber(text string) (Number, error) {
	top, bottom, isQuotient := strings.Cut(text, "/")
	n, err := parseDecimal(strings.TrimSpace(top))
	if err == nil && isQuotient {
		n, err = n.over(strings.TrimSpace(bottom))
	}
	if err != nil {
		return Number{}, fmt.Errorf("%.40q: %w", text, err)
	}
	return n, nil
}

func (n Number) over(text string) (Number, error) {
	d, err := parseDecimal(text)
	if err != nil {
		return Number{}, err
	}
	den := d.Rat()
	if den.Sign() == 0 {
		return Number{}, errors.New("division by zero")
	}
	return Number{rat: den.Quo(n.Rat(), den)}, nil
}

func parseDecimal(text string) (Number, error) {
	text, negative := cutSign(text)
	whole, text := cutDigits(text)
	var decimals, exponent string
	if rest, ok := strings.CutPrefix(text, "."); ok {
		decimals, text = cutDigits(rest)
	}
	down := false
	if text != "" && (text[0] == 'e' || text[0] == 'E') {
		text, down = cutSign(text[1:])
		exponent, text = cutDigits(text)
		if exponent == "" {
			return Number{}, ErrSyntax
		}
	}
	count := len(whole) + len(decimals)
	if text != "" || count == 0 {
		return Number{}, ErrSyntax
	}
	if count > MaxDigits {
		return Number{}, fmt.Errorf("a number is limited to %d digits", MaxDigits)
	}
	exp := 0
	for _, c := range []byte(exponent) {
		exp = 10*exp + int(c-'0')
		if exp > MaxExponent {
			return Number{}, fmt.Errorf("an exponent is limited to ±%d", MaxExponent)
		}
	}
	if down {
		exp = -exp
	}
	n := Number{exp: int32(exp - len(decimals)), negative: negative}
	for _, part := range [...]string{whole, decimals} {
		for _, c := range []byte(part) {
			if n.digits >= 1e18 { // one more digit might not fit
				digits, _ := new(big.Int).SetString(whole+decimals, 10)
				return Number{rat: n.scale(digits)}, nil
			}
			n.digits = 10*n.digits + uint64(c-'0')
		}
	}
	return n, nil
}

func cutSign(text string) (rest string, negative bool) {
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		return rest, true
	}
	return strings.TrimPrefix(text, "+"), false
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && '0' <= text[i] && text[i] <= '9' {
		i++
	}
	return text[:i], text[i:]
}

// scale is ±digits·10^exp.
func (n Number) scale(digits *big.Int) *big.Rat {
	if n.negative {
		digits.Neg(digits)
	}
	return timesPowerOfTen(digits, int(n.exp))
}

func timesPowerOfTen(n *big.Int, exp int) *big.Rat {
	if exp < 0 {
		return new(big.Rat).SetFrac(n, tenTo(-exp))
	}
	return new(big.Rat).SetInt(product(n, tenTo(exp)))
}

func tenTo(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// Rat returns the value, as a new fraction.
func (n Number) Rat() *big.Rat {
	if n.rat != nil {
		return new(big.Rat).Set(n.rat)
	}
	if n.exp == floatBits {
		return new(big.Rat).SetFloat64(math.Float64frombits(n.digits))
	}
	return n.scale(new(big.Int).SetUint64(n.digits))
}

// Double encloses the value.
func (n Number) Double() Double {
	if n.exp == floatBits {
		return Double{hi: math.Float64frombits(n.digits)}
	}
	if n.rat != nil || n.exp > 0 || int(-n.exp) >= len(powersOfTen()) {
		return Double{}.FromRat(n.Rat())
	}
	// Each part of the digits fits a float64 exactly.
	x := Double{hi: float64(n.digits &^ 0xffff)}.Add(Double{hi: float64(n.digits & 0xffff)})
	if n.negative {
		x = x.Neg()
	}
	return x.Div(powersOfTen()[-n.exp])
}
