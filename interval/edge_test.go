package interval

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEdges(t *testing.T) {
	inf := math.Inf(1)
	assert.Equal(t, Float{0, inf}, Float{0, 1}.Mul(Float{1, inf}).Abs())
	assert.Equal(t, Float{math.MaxFloat64, inf}, Point(math.MaxFloat64).Add(Point(math.MaxFloat64)))
	assert.Equal(t, Float{0, 4}, Pow(Float{-2, 1}, big.NewRat(2, 1)).Abs())
	assert.Equal(t, Float{0, 1}, Pow(Float{0, 1}, big.NewRat(1, 3)))
	for _, x := range []Float{Float{0, 1}.Log(), Float{-1, 1}.Inv(), Float{-1, 1}.Sqrt(), Undefined().Mul(Float{}), Undefined().Clamp(Float{0, 1})} {
		assert.False(t, x.Defined())
		assert.Equal(t, Unknown, x.Less(Point(5)))
		assert.Equal(t, Unknown, x.LessEq(Point(5)))
	}
}

func TestWidenAndSplitAtAnyScale(t *testing.T) {
	for scale := -5000; scale <= 5000; scale += 37 {
		want := bigPoint(3, 64).scaled(int64(scale))
		for _, got := range []Big{Double{}.Widen(3, scale).Big(64), bigPoint(0, 64).Widen(3, scale)} {
			assert.NotEqual(t, Yes, got.Upper().Less(want), scale)
		}
		_, fromDouble := Double{rad: 3}.Split(-scale)
		_, fromBig := Float{-3, 3}.Big(64).Split(-scale)
		assert.GreaterOrEqual(t, min(fromDouble, fromBig), want.Float().Hi, scale)
	}
	assert.False(t, Double{}.Widen(-1, 0).Defined() || bigPoint(0, 64).Widen(-1, 0).Defined())
}

func TestKleeneLogic(t *testing.T) {
	assert.Equal(t, []Truth{Unknown, No, Yes, Unknown, No}, []Truth{Yes.And(Unknown), Unknown.And(No), Yes.And(Yes), Unknown.Not(), Yes.Not()})
}

func TestHugeExponents(t *testing.T) {
	at := func(text string) Big { return BigOf(MustParse(text), 120) }
	// 10¹⁵·log₁₀e = 434294481903251.8276511289189…, and 10^0.1723488710811 = 1.4871297813…
	assert.Equal(t, Enclosure{"1.4871297e-434294481903252", "1.4871298e-434294481903252"}, at("-1e15").Exp().Enclosure(8))
	vanishing := at("-1e100").Exp()
	assert.Equal(t, "0", vanishing.Enclosure(5).Lo)
	assert.Equal(t, Unknown, at("0").Less(vanishing.Mul(vanishing).Mul(vanishing)))
	assert.Equal(t, Enclosure{"1", "1.0001"}, at("1").Add(vanishing).Enclosure(5))
	assert.Equal(t, Float{0, 1}, at("1").Hull(at("-1e15").Exp()).Float())
	huge := BigOf(big.NewRat(1, 3), 1000).scaled(1<<60 + 250)
	assert.Contains(t, huge.Mul(huge).Enclosure(5).Hi, "e69")
	assert.True(t, Point(1e308).Double().Widen(1e308, 0).Defined())
	assert.False(t, at("1e100").Exp().Defined())
	assert.Equal(t, Unknown, at("1e15").Exp().Log().Less(at("1e15")))
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"0.01": "0.01", "1e-30": "1e-30", "1/3": "1/3", "010/3": "10/3", "-.5": "-0.5", "+2.": "2", "1.5E+3": "1500",
		"1e100": "1e100", "0.1/0.3": "1/3", "-0": "0", "12345678901234567890123": "12345678901234567890123",
	} {
		r, err := Parse(text)
		require.NoError(t, err)
		assert.Equal(t, want, Text(r))
	}
	for _, text := range []string{"", "0x10", "1_0", "nan", "inf", "1e", ".", "1/0", "1/2/3", "--1", "1e10001", "1e-10001", strings.Repeat("1", MaxDigits+1)} {
		_, err := Parse(text)
		assert.Error(t, err, text)
	}
	for _, text := range []string{"1e10000", "1e-10000", strings.Repeat("1", MaxDigits)} {
		_, err := Parse(text)
		assert.NoError(t, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"0.01", "-1e-30", "1/3", "9999999999999999999", "1.2345678901234567891e5"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := ParseNumber(text)
		if err != nil {
			return
		}
		r := n.Rat()
		if want, ok := new(big.Rat).SetString(text); ok && !strings.Contains(text, "/") {
			require.Zero(t, want.Cmp(r))
		}
		if back, err := Parse(Text(r)); err == nil {
			require.Zero(t, back.Cmp(r))
		}
		if x := n.Double(); x.Defined() {
			lo, hi := ends(x)
			require.True(t, lo.Cmp(r) <= 0 && r.Cmp(hi) <= 0)
		}
	})
}
