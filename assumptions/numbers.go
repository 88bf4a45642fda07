package assumptions

import (
	"fmt"
	"math/big"

	"example.com/forgetful/interval"
)

func half() *big.Rat { return big.NewRat(1, 2) }

func onePlus(q *big.Rat) *big.Rat { return new(big.Rat).Add(q, big.NewRat(1, 1)) }

// clone keeps a caller's number apart from a report's.
func clone(q *big.Rat) *big.Rat {
	if q == nil {
		return nil
	}
	return new(big.Rat).Set(q)
}

func positive(q *big.Rat) bool { return q != nil && q.Sign() > 0 }

func (r *Report) real(q *big.Rat) interval.Real     { return interval.Exact(q, r.prec) }
func (r *Report) frac(num, den int64) interval.Real { return r.real(big.NewRat(num, den)) }

// zeroBits is about how many zeros follow the binary point in q.
func zeroBits(q *big.Rat) uint { return uint(max(q.Denom().BitLen()-q.Num().BitLen(), 0)) }

// maxExponentBits limits the size of a derived constant, to about 1e±20000.
const maxExponentBits = 1 << 16

// shorten is a positive short decimal on the given side of x. It is nil if there is none, or if x is
// astronomically far from 1.
func shorten(x interval.Real, digits int, direction interval.Direction) *big.Rat {
	end := x.Lower()
	if direction == interval.Up {
		end = x.Upper()
	}
	if x.Frac(0, 1).Less(end) != interval.Yes {
		return nil
	}
	point := end.Big(end.Prec())
	if size := point.Log2Above(); max(size, -size) > maxExponentBits {
		return nil
	}
	q := end.Rat()
	if q == nil {
		lo, hi, _ := point.Rats()
		q = lo
		if direction == interval.Up {
			q = hi
		}
	}
	return interval.Round(q, digits, direction)
}

// near places a witness in a message. A long one is rounded, and is said to be.
func near(name string, value *big.Rat) string {
	const digits, longest = 17, 30
	if text := interval.Text(value); len(text) <= longest {
		return fmt.Sprintf("at %s = %s", name, text)
	}
	return fmt.Sprintf("near %s = %s", name, interval.Text(interval.Round(value, digits, interval.Down)))
}

// work measures effort without a clock, so that a verdict does not depend on the machine. Its unit is a product
// of two words.
type work float64

// searchBudget is about a second of work.
const searchBudget work = 5e7

// cost is the work of evaluating the regularizer once.
func (r *Report) cost(prec uint) work {
	const overhead = 64 // of each operation, at any precision
	words := work(prec / 64)
	return work(r.reg.Cost()) * (overhead + words*words)
}
