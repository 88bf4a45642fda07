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

// anyLongNat is sometimes long enough for math/big to take over.
var anyLongNat = rapid.Custom(func(t *rapid.T) nat {
	return slices.Repeat(anyNat.Draw(t, "part"), rapid.SampledFrom([]int{1, 1, 12}).Draw(t, "times"))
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
		// inPlace runs an operation on a copy of x with room above it.
		inPlace := func(operation func(z nat)) nat {
			z := append(slices.Clone(x), make(nat, 16)...)
			operation(z)
			return z.trimmed()
		}
		same("mul", used().mulHigh(y, x, 0), new(big.Int).Mul(a, b))
		same("addWord", inPlace(func(z nat) { z.addWord(w) }), new(big.Int).Add(a, word))
		same("mulRow", inPlace(func(z nat) { z[len(y):].addWord(mulRow(z, y, w)) }), new(big.Int).Add(a, new(big.Int).Mul(b, word)))
		same("subRow", inPlace(func(z nat) { z[len(y):].subWord(subRow(z, y)) }), new(big.Int).Sub(a, b))
		if w != 0 {
			same("divWord", inPlace(func(z nat) { z.divWord(w) }), new(big.Int).Quo(a, word))
		}
		s := rapid.UintRange(0, 900).Draw(t, "shift")
		same("down, in place", inPlace(func(z nat) { z.fill(z, -int64(s)) }), new(big.Int).Rsh(a, s))
		for shift, term := range map[int64]*big.Int{int64(s): new(big.Int).Lsh(b, s), -int64(s): new(big.Int).Rsh(b, s)} {
			same("fill", inPlace(func(z nat) { z.fill(y, shift) }), term)
			same("add", inPlace(func(z nat) { require.False(t, z.setShiftedSum(z, y, shift, false)) }), new(big.Int).Add(a, term))
			same("distance", inPlace(func(z nat) {
				if z.setShiftedSum(z, y, shift, true) {
					z.negate()
				}
			}), new(big.Int).Sub(a, term))
		}
		require.Equal(t, inexact(a, s), x.losesBits(int64(s)))
		require.Equal(t, int64(a.BitLen()), x.bitLen())
	})
}

func TestShortProductsFallShortByAtMostTheirBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := anyLongNat.Draw(t, "x"), anyLongNat.Draw(t, "y")
		skip := rapid.IntRange(0, len(x)+len(y)+1).Draw(t, "skip")
		got := intOf(nat(nil).mulHigh(x, y, skip))
		shortfall := new(big.Int).Mul(intOf(x), intOf(y))
		shortfall.Sub(shortfall, got.Lsh(got, uint(skip*wordBits)))
		bound := new(big.Int).Lsh(big.NewInt(int64(skip)), uint((skip+1)*wordBits))
		if x.zeroWords()+y.zeroWords() >= skip {
			bound.SetInt64(0)
		}
		require.True(t, shortfall.Sign() >= 0 && shortfall.Cmp(bound) <= 0)
	})
}

// The square of 2⁴⁴⁷ + 1 is inexact only in a column that the product leaves out.
func TestAProductAllowsForTheColumnsLeftOut(t *testing.T) {
	n := new(big.Int).Lsh(bigOne, 447)
	x := new(big.Rat).SetInt(n.Add(n, bigOne))
	lo, hi, _ := BigOf(x, 448).Mul(BigOf(x, 448)).Rats()
	x.Mul(x, x)
	assert.True(t, lo.Cmp(x) <= 0 && x.Cmp(hi) <= 0)
}

func TestReciprocalAgreesWithBigInt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := anyLongNat.Filter(func(x nat) bool { return len(x) > 0 }).Draw(t, "x")
		k := x.bitLen() + rapid.Int64Range(0, 900).Draw(t, "bits")
		want, remainder := new(big.Int).QuoRem(new(big.Int).Lsh(bigOne, uint(k)), intOf(x), new(big.Int))
		got, exact := slices.Repeat(nat{7}, 30).reciprocal(x, k)
		require.Equal(t, nat(want.Bits()), got)
		require.Equal(t, remainder.Sign() == 0, exact)
	})
}

func TestRootAgreesWithBigInt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := slices.Clone(anyLongNat.Draw(t, "x"))
		if len(x)%2 == 0 {
			x = append(x, big.Word(anyWord.Draw(t, "word")))
		}
		x = append(x, big.Word(max(anyWord.Draw(t, "top")>>2, 1<<60)))
		a := intOf(x)
		root := new(big.Int).Sqrt(a)
		if drop := rapid.Int64Range(-1, 1).Draw(t, "below a square"); drop >= 0 && root.TrailingZeroBits() < 62 {
			x = slices.Clone(a.Sub(a.Mul(root, root), big.NewInt(drop)).Bits())
			root.Sqrt(a)
		}
		twice := slices.Repeat(nat{7}, 30).twiceRoot(x)
		require.Zero(t, intOf(x).Cmp(a.Sub(a, new(big.Int).Mul(root, root))))
		require.Zero(t, intOf(twice).Cmp(root.Lsh(root, 1)))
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
		sum := r.plus(s)
		excess := new(big.Rat).Sub(value(sum), new(big.Rat).Add(value(r), value(s)))
		require.Less(t, sum.n, uint64(1<<63))
		require.True(t, excess.Sign() >= 0 && excess.Cmp(value(reach{2, max(r.exp, s.exp)})) < 0)
		justAbove("times", r.times(s), new(big.Rat).Mul(value(r), value(s)))
		justAbove("above", x.above(x.bitLen()), new(big.Rat).SetInt(intOf(x)))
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
	logTwoAbove := slices.Clone(table.minusLogTwoAbove)
	logTwoAbove.negate()
	check(logTwoAbove, big.NewRat(2, 1))
	for place := 2; place <= 8; place++ {
		for digit := int64(1); digit < 256; digit += 23 {
			h := new(big.Rat).SetFrac(big.NewInt(digit), new(big.Int).Lsh(bigOne, uint(8*place)))
			entry := (place-1)<<8 + int(digit)
			table.need(entry)
			check(table.entry(entry), h.Add(h, big.NewRat(1, 1)))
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
	x, y := BigOf(big.NewRat(-1000, 37), 440), BigOf(big.NewRat(5, 7), 440)
	assert.Zero(t, testing.AllocsPerRun(10, func() { x.Mul(y).Add(y).Sub(x).Inv().Neg().Abs().Sqrt().Lower().Less(y) }))
}
