// Package num adds the one kind of number that is not an enclosure: plain float64, for runs labelled uncertified
// and for first guesses that an enclosure then checks.
package num

import (
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

// Plain is a float64 with the methods of [interval.Arithmetic], and none of its guarantees.
type Plain float64

// IsPlain reports whether T is [Plain], for which checking a bound would be wasted work.
func IsPlain[T interval.Arithmetic[T]]() bool {
	_, plain := any(*new(T)).(Plain)
	return plain
}

func (Plain) FromRat(r *big.Rat) Plain {
	f, _ := r.Float64()
	return Plain(f)
}

func (Plain) FromFloat(f float64) Plain       { return Plain(f) }
func (Plain) FromBig(b interval.Big) Plain    { return Plain(b.Float().Center()) }
func (Plain) Prec() uint                      { return 53 }
func (x Plain) Defined() bool                 { return math.Abs(float64(x)) <= math.MaxFloat64 }
func (x Plain) Float() interval.Float         { return interval.Point(float64(x)) }
func (x Plain) Big(prec uint) interval.Big    { return x.Float().Big(prec) }
func (x Plain) Add(y Plain) Plain             { return x + y }
func (x Plain) Sub(y Plain) Plain             { return x - y }
func (x Plain) Mul(y Plain) Plain             { return x * y }
func (x Plain) Div(y Plain) Plain             { return x / y }
func (x Plain) Neg() Plain                    { return -x }
func (x Plain) Inv() Plain                    { return 1 / x }
func (x Plain) Abs() Plain                    { return Plain(math.Abs(float64(x))) }
func (x Plain) Sqrt() Plain                   { return Plain(math.Sqrt(float64(x))) }
func (x Plain) Exp() Plain                    { return Plain(interval.ApproxExp(float64(x))) }
func (x Plain) Log() Plain                    { return Plain(interval.ApproxLog(float64(x))) }
func (x Plain) Max(y Plain) Plain             { return max(x, y) }
func (x Plain) Min(y Plain) Plain             { return min(x, y) }
func (x Plain) Hull(y Plain) Plain            { return x/2 + y/2 }
func (x Plain) Lower() Plain                  { return x }
func (x Plain) Upper() Plain                  { return x }
func (x Plain) Mid() Plain                    { return x }
func (x Plain) Less(y Plain) interval.Truth   { return interval.Certainly(x < y) }
func (x Plain) LessEq(y Plain) interval.Truth { return interval.Certainly(x <= y) }
