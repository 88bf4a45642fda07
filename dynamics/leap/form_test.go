package leap

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/forgetful/interval"
)

// exactAt is one number that a form stands for, at a corner of the cell.
func (f form) exactAt(base, xi, sigma float64) *big.Float {
	value := exactly(base)
	return value.Add(value, exactly(xi*f.along)).Add(value, exactly(sigma*f.across))
}

// exactly has enough bits for any product of two sums of floats.
func exactly(f float64) *big.Float { return new(big.Float).SetPrec(4400).SetFloat64(f) }

func TestFormsEncloseExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		scale := []int{0, 0, 0, 400, -500, -1040}[random.IntN(6)]
		float := func() float64 {
			return math.Ldexp(float64(random.IntN(3)-1)*(1+random.Float64()), scale+[]int{0, 0, -30, -60}[random.IntN(4)])
		}
		span := func() interval.Float {
			lo := float()
			return interval.Point(lo).Hull(interval.Point(lo + float()))
		}
		end := func(x interval.Float) float64 { return []float64{x.Lo, x.Hi}[random.IntN(2)] }
		f, g := form{span(), float(), float()}, form{span(), float(), float()}
		scale *= random.IntN(2)
		x, xi, sigma := span(), end(within(1)), end(within(1))
		holds := func(name string, result form, want *big.Float) {
			if result.exactAt(result.base.Lo, xi, sigma).Cmp(want) > 0 || result.exactAt(result.base.Hi, xi, sigma).Cmp(want) < 0 {
				t.Fatalf("%s of %v, %v and %v is %v, which misses at ξ = %v, σ = %v", name, f, g, x, result, xi, sigma)
			}
		}
		a, b := f.exactAt(end(f.base), xi, sigma), g.exactAt(end(g.base), xi, sigma)
		holds("hull", constant(f.hull()), a)
		holds("withoutAlong", f.withoutAlong(), a)
		holds("withoutAcross", f.withoutAcross(), a)
		holds("add", f.add(g), exactly(0).Add(a, b))
		holds("times", f.times(x), exactly(0).Mul(a, exactly(end(x))))
	}
}
