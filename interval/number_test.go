package interval

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestNumberOfFloatIsExact(t *testing.T) {
	for _, f := range []float64{0, -0.1, math.MaxFloat64, math.SmallestNonzeroFloat64} {
		n, ok := NumberOfFloat(f)
		assert.True(t, ok)
		assert.Zero(t, n.Rat().Cmp(new(big.Rat).SetFloat64(f)))
		assert.Equal(t, Double{}.FromFloat(f), n.Double())
	}
	for _, f := range []float64{math.NaN(), math.Inf(-1)} {
		_, ok := NumberOfFloat(f)
		assert.False(t, ok)
	}
}

// drawNumber gives a Number, and its value as math/big reads it. The sizes lie around the limits of the short form.
func drawNumber(t *rapid.T) (Number, *big.Rat) {
	edges := []uint64{0, 1, 3, 46341, 1<<31 - 1, 1 << 31, 1<<53 + 1, 1<<62 - 1, 1 << 62, 1<<63 - 1, 9999999999999999999, math.MaxUint64}
	decimal := func() (string, *big.Rat) {
		text := fmt.Sprint(
			rapid.SampledFrom([]string{"", "-"}).Draw(t, "sign"),
			rapid.OneOf(rapid.SampledFrom(edges), rapid.Uint64()).Draw(t, "digits"),
			rapid.SampledFrom([]string{"", "", "", ".5", "e1", "e-3", "e19", "e270", "e-295"}).Draw(t, "rest"))
		value, _ := new(big.Rat).SetString(text)
		return text, value
	}
	text, value := decimal()
	switch bottom, divisor := decimal(); rapid.IntRange(0, 5).Draw(t, "form") {
	case 0:
		return Number{}, new(big.Rat)
	case 1:
		f := rapid.Float64().Draw(t, "float")
		n, _ := NumberOfFloat(f)
		return n, new(big.Rat).SetFloat64(f)
	case 2, 3:
		if divisor.Sign() != 0 {
			text, value = strings.Join([]string{text, bottom}, "/"), value.Quo(value, divisor)
		}
	}
	n, err := ParseNumber(text)
	require.NoError(t, err)
	return n, value
}

func TestNumbersAreExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, a := drawNumber(t)
		m, b := drawNumber(t)
		cases := map[Number]*big.Rat{n: a, NumberOf(b): b, n.Neg(): new(big.Rat).Neg(a), n.Add(m): new(big.Rat).Add(a, b), n.Add(n.Neg()): {}}
		for got, want := range cases {
			require.Zero(t, got.Rat().Cmp(want), "%v is not %v", got.Rat(), want)
			require.Equal(t, want.Sign() == 0, got.IsZero())
			if size, _ := want.Float64(); math.Abs(size) < 1e300 {
				lo, hi, ok := got.Double().Big(256).Rats()
				require.True(t, ok && lo.Cmp(want) <= 0 && want.Cmp(hi) <= 0, "%v is not in [%v, %v]", want, lo, hi)
			}
		}
	})
}

func TestSumsOfNumbersAtTheEdgeOfTheShortForm(t *testing.T) {
	for _, pair := range [][2]string{
		{"4611686018427387904", "4611686018427387904"}, {"9223372036854775807", "1"}, {"1/46341", "1/46342"},
		{"1844674407370955162", "0.1"}, {"1/2147483648", "0"}, {"1/-3", "-2/3"},
	} {
		n, _ := ParseNumber(pair[0])
		m, _ := ParseNumber(pair[1])
		a, _ := new(big.Rat).SetString(strings.Replace(pair[0], "1/-", "-1/", 1))
		b, _ := new(big.Rat).SetString(pair[1])
		assert.Zero(t, n.Add(m).Rat().Cmp(a.Add(a, b)), pair)
	}
}
