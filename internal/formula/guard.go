package formula

import "example.com/forgetful/interval"

// Guard is a condition under which a formula is defined and smooth.
type Guard struct {
	expr *Expr
	Need Need
	Role string // for example "the divisor at column 3"
}

// Need is what a guard asks of an operand.
type Need uint8

const (
	nonZero Need = iota
	positive
	radicand // positive, for the formula to be smooth; but at 0 it still has a value
)

func (n Need) String() string {
	if n == nonZero {
		return "non-zero"
	}
	return "positive"
}

// Trouble is a guard that is not known to hold.
type Trouble struct {
	Guard
	Holds interval.Truth // no, or unknown
	Near  float64        // the z at which [Check] met it
}

// Check proves the guards on all of (0, ½], in order. It returns the first that it cannot, or nil.
func Check(guards []Guard, work Work) *Trouble {
	neverZero := memoize(func(e *Expr, of func(*Expr) zeroSearch) zeroSearch {
		return searchForZero(e, of, work/Work(len(guards)))
	})
	for _, g := range guards {
		// By continuity, an expression with no zero has the sign that it has at ½.
		found := zeroSearch{g.HoldsAt(half), 0.5}
		if found.none == interval.Yes {
			found = neverZero(g.expr)
		}
		if found.none != interval.Yes {
			return &Trouble{g, found.none, found.near}
		}
	}
	return nil
}

// HoldsAt decides the guard at one point.
func (g Guard) HoldsAt(z interval.Real) interval.Truth {
	v := Value(g.expr, z)
	if g.Need == nonZero {
		v = v.Abs()
	}
	return z.Frac(0, 1).Less(v)
}

var half = interval.Exact(oneHalf, 128)

// zeroSearch answers whether an expression has no zero on (0, ½], and otherwise says where to look.
type zeroSearch struct {
	none interval.Truth
	near float64
}

func searchForZero(e *Expr, of func(*Expr) zeroSearch, work Work) zeroSearch {
	isMultiple := e.op == sum && len(e.parts) == 1 && e.offset.Sign() == 0
	switch {
	case e.op == exponential || e.op == variable:
		return zeroSearch{none: interval.Yes}
	case e.op == product || e.op == realPower || e.op == arsinh || isMultiple: // 0 only where an operand is
		for _, p := range e.parts {
			if found := of(p.e); found.none != interval.Yes {
				return found
			}
		}
		return zeroSearch{none: interval.Yes}
	}
	atHalf := Guard{expr: e, Need: nonZero}.HoldsAt(half)
	if atHalf != interval.Yes || !e.varies {
		return zeroSearch{atHalf, 0.5}
	}
	if Value(e, half).Less(half.Frac(0, 1)) == interval.Yes {
		e = Scale(minusOne, e)
	}
	switch b := e.sign(work); {
	case b.Lo > 0:
		return zeroSearch{none: interval.Yes}
	case b.Least <= 0:
		return zeroSearch{interval.No, crossing(e, b.At)}
	case e.ExactZero(b.At) != nil:
		return zeroSearch{interval.No, b.At}
	default:
		return zeroSearch{interval.Unknown, b.At}
	}
}

// crossing locates, for a message, a zero of e between a point where it is not positive and ½.
func crossing(e *Expr, from float64) float64 {
	program, to := Compile(interval.Float{}, e), 0.5
	for range 60 {
		if mid := (from + to) / 2; program.Value(interval.Point(mid)).Lo > 0 {
			to = mid
		} else {
			from = mid
		}
	}
	return from
}
