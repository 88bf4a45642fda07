package formula

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/interval"
)

// huge is factor·2^bits.
func huge(factor, bits int) typed {
	return typed{fmt.Sprintf("(%d*2^(%d))", factor, bits), func(z interval.Big) interval.Big {
		return interval.Pow(z.FromFloat(2), big.NewRat(int64(bits), 1)).Mul(z.FromFloat(float64(factor)))
	}}
}

// nearLimits has coefficients and exponents that fit, but whose sums and products may not.
func nearLimits() grammar {
	const limit = MaxConstantBits
	g := grammar{leaves: []typed{leaves[0], leaves[1], constant("2"), constant("3")}, functions: textbook[:3]}
	for _, large := range []typed{huge(3, limit-2), huge(1, limit-1), huge(5, limit/2-2)} {
		small := binary(constant("1"), '/', large)
		almostOne := binary(constant("1"), '-', small)
		g.leaves = append(g.leaves, binary(constant("2"), '^', almostOne), binary(leaves[0], '^', almostOne), large, small, almostOne)
	}
	g.powers = slices.Concat(powers[:3], []typed{rationalPower(fmt.Sprint(limit)), rationalPower(fmt.Sprint(1 - limit))})
	return g
}

func TestSimplifyingKeepsTheValue(t *testing.T) {
	g, z := nearLimits(), interval.Point(0.375).Big(128)
	compared, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		// A long product is where weights add up, and then cancel again.
		f := g.draw(t, rapid.IntRange(0, 1).Draw(t, "depth"))
		for range rapid.IntRange(1, 3).Draw(t, "operands") {
			f = binary(f, rapid.SampledFrom([]rune("*/+-")).Draw(t, "operator"), g.draw(t, rapid.IntRange(0, 1).Draw(t, "depth")))
		}
		e, _, err := tryBind(f.text)
		if err != nil {
			require.ErrorIs(t, err, ErrTooLarge, f.text)
			refused++
			return
		}
		want, got := f.value(z), Value(e, z)
		require.True(t, meet(want, got), "%s is %v, and not %v", f.text, want, got)
		if agree(want, got) {
			compared++
		}
	})
	assert.Greater(t, compared, 30)
	assert.Greater(t, refused, 10)
}

func TestALimitNeverDropsAFactor(t *testing.T) {
	for _, text := range []string{
		"2^(1-1/(3*2^65534))*2/2*z^2", // the weight of 2 passes the limit, and would fit again
		"z^(1-1/(3*2^65534))*z*(1-z)",
		"2^65535*z + 2^65535*z - 2^65535*z + z^2",
		"2^65535 + 2^65535 - 2^65535 + z",
		"0*2^65536", "(2^65536)^0", "1^(2^65536)", "2^65536 - 2^65536", "exp(2^65536)^pi",
	} {
		_, _, err := tryBind(text)
		assert.ErrorIs(t, err, ErrTooLarge, text)
	}
	e, _ := bind(t, "2^65535*z^3")
	assert.False(t, e.Derivative().Defined())
	assert.False(t, Value(e.Derivative(), point(0.5)).Defined())
	assert.False(t, e.Derivative().Derivative().IsZero())
	e, _ = bind(t, "z^100000 + z")
	assert.False(t, e.At(oneHalf).Defined())
}

func TestAValueCannotBeChangedFromOutside(t *testing.T) {
	q := big.NewRat(1, 3)
	e := Const(q)
	q.SetInt64(5)
	e.Rat().SetInt64(7)
	assert.Equal(t, "1/3", e.Rat().String())
}

func TestASumCancelsItsInverseWhateverItsScale(t *testing.T) {
	for _, offset := range []*big.Rat{big.NewRat(3, 1), big.NewRat(1, 7), big.NewRat(-2, 1)} {
		u := Add(Const(offset), Scale(big.NewRat(5, 1), Z))
		want := Scale(big.NewRat(5, 1), Add(Log(u), Const(one)))
		assert.True(t, Mul(u, Log(u)).Derivative().Equal(want), offset)
	}
}
