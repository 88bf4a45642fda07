package interval

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// anyWord is often one that carries, borrows or vanishes.
var anyWord = rapid.OneOf(rapid.SampledFrom([]uint{0, math.MaxUint, 1, 1 << 63}), rapid.Uint())

var anyNat = rapid.Custom(func(t *rapid.T) (x nat) {
	for range rapid.IntRange(0, 13).Draw(t, "words") {
		x = append(x, big.Word(anyWord.Draw(t, "word")))
	}
	return x.trimmed()
})

func intOf(x nat) *big.Int { return x.toInt(new(big.Int)) }

func TestNatAgreesWithBigInt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y, w := anyNat.Draw(t, "x"), anyNat.Draw(t, "y"), anyWord.Draw(t, "w")
		require.Equal(t, intOf(x).Cmp(intOf(y)) < 0, x.less(y))
		if x.less(y) {
			x, y = y, x
		}
		a, b, word := intOf(x), intOf(y), new(big.Int).SetUint64(uint64(w))
		same := func(name string, got nat, want *big.Int) {
			require.True(t, slices.Equal(got, want.Bits()), "%s is %x, not %x", name, got, want.Bits())
		}
		used := func() nat { return slices.Repeat(nat{7}, rapid.SampledFrom([]int{0, 40}).Draw(t, "room")) }
		same("add", used().add(y, x), new(big.Int).Add(a, b))
		same("sub", used().sub(x, y), new(big.Int).Sub(a, b))
		same("mul", used().mul(y, x), new(big.Int).Mul(a, b))
		same("addMul", slices.Clone(y).addMul(x, w), new(big.Int).Add(b, new(big.Int).Mul(a, word)))
		same("addMul to more", slices.Clone(x).addMul(y, w), new(big.Int).Add(a, new(big.Int).Mul(b, word)))
		inPlace := append(used()[:0], y...)
		same("sub in place", inPlace.sub(x, inPlace), new(big.Int).Sub(a, b))
		if w != 0 {
			same("divWord", slices.Clone(x).divWord(w), new(big.Int).Quo(a, word))
		}
		s := rapid.UintRange(0, 900).Draw(t, "shift")
		same("up", used().shifted(x, int64(s)), new(big.Int).Lsh(a, s))
		same("down", used().shifted(x, -int64(s)), new(big.Int).Rsh(a, s))
		require.Equal(t, inexact(a, s), x.losesBits(int64(s)))
		require.Equal(t, int64(a.BitLen()), x.bitLen())
	})
}

func TestReachBoundsFromAbove(t *testing.T) {
	anyReach := rapid.Custom(func(t *rapid.T) reach {
		return reach{uint64(anyWord.Draw(t, "n") >> rapid.UintRange(1, 63).Draw(t, "shorter")), rapid.Int64Range(-90, 90).Draw(t, "exp")}
	})
	value := func(r reach) *big.Rat {
		if r.n == 0 {
			return new(big.Rat)
		}
		v := new(big.Rat).SetFrac(new(big.Int).Lsh(bigOne, uint(max(r.exp, 0))), new(big.Int).Lsh(bigOne, uint(max(-r.exp, 0))))
		return v.Mul(v, new(big.Rat).SetUint64(r.n))
	}
	rapid.Check(t, func(t *rapid.T) {
		r, s, x := anyReach.Draw(t, "r"), anyReach.Draw(t, "s"), anyNat.Draw(t, "x")
		justAbove := func(name string, got reach, want *big.Rat) {
			require.Less(t, got.n, uint64(1<<63), name)
			require.GreaterOrEqual(t, value(got).Cmp(want), 0, name)
			require.LessOrEqual(t, value(got).Cmp(new(big.Rat).Mul(want, big.NewRat(1<<56+1, 1<<56))), 0, name)
		}
		justAbove("plus", r.plus(s), new(big.Rat).Add(value(r), value(s)))
		justAbove("times", r.times(s), new(big.Rat).Mul(value(r), value(s)))
		justAbove("above", x.above(), new(big.Rat).SetInt(intOf(x)))
		if s.n != 0 {
			justAbove("over", r.over(s.n, s.exp), new(big.Rat).Quo(value(r), value(s)))
		}
		require.GreaterOrEqual(t, new(big.Rat).SetFloat64(r.floatUp(0)).Cmp(value(r)), 0)
	})
}

// Each tabulated logarithm is within its 2 units, on the side that the exponential relies on.
func TestTabulatedLogarithms(t *testing.T) {
	table := expTableFor(200)
	unit := new(big.Int).Lsh(bigOne, uint(table.places()))
	check := func(above nat, of *big.Rat) {
		log := new(big.Rat).SetFrac(intOf(above), unit)
		atLeast, _ := expReference(log, 300)
		_, atMost := expReference(log.Sub(log, new(big.Rat).SetFrac(big.NewInt(2), unit)), 300)
		assert.True(t, atMost.Cmp(of) <= 0 && of.Cmp(atLeast) <= 0, "ln %v", of)
	}
	check(table.logTwoAbove, big.NewRat(2, 1))
	for place := 1; place <= 8; place++ {
		for digit := int64(1); digit < 256; digit += 23 {
			h := new(big.Rat).SetFrac(big.NewInt(digit), new(big.Int).Lsh(bigOne, uint(8*place)))
			check(table.log(place, uint8(digit)), h.Add(h, big.NewRat(1, 1)))
		}
	}
}

// A point far from 0 takes many multiples of ln 2, whose rounding then outweighs the rest.
func TestReductionByLogTwo(t *testing.T) {
	table, logTwo := expTableFor(192), bigPoint(2, 400).Log()
	for i := range 620 {
		x, s := bigPoint(math.Ldexp(math.Sin(float64(i+1)), i%62), 400), new(expSpace)
		twos := table.reduce(s, &x)
		rest := x.Sub(logTwo.Mul(x.FromRat(big.NewRat(twos, 1))))
		shortfall := rest.scaled(table.places()).Sub(x.FromRat(new(big.Rat).SetInt(intOf(s.r)))).Float()
		require.True(t, Float{0, 1 + 2*math.Abs(float64(twos))}.Contains(shortfall), "%v is short by %v", x, shortfall)
		require.Less(t, rest.Float().Hi, 1.0)
	}
}

func TestShortArithmeticAllocatesNothing(t *testing.T) {
	x, y := BigOf(big.NewRat(-1000, 37), 512), BigOf(big.NewRat(5, 7), 512)
	assert.Zero(t, testing.AllocsPerRun(10, func() { x.Mul(y).Add(y).Sub(x).Neg().Abs().Lower().Less(y) }))
}
