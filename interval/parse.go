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
	switch {
	case d.IsZero():
		return Number{}, errors.New("division by zero")
	case n.rat == nil && d.rat == nil && d.digits <= math.MaxInt32: // both divisors are ±1
		return Number{digits: n.digits, exp: n.exp - d.exp, divisor: n.divisor * d.divisor * int32(d.digits)}, nil
	}
	return Number{rat: new(big.Rat).Quo(n.Rat(), d.Rat())}, nil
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
	n := Number{exp: int32(exp - len(decimals)), divisor: 1}
	if negative {
		n.divisor = -1
	}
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
