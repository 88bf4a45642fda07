package interval

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRefusesToCompileWith32BitInts(t *testing.T) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "limits.go", nil, 0)
	require.NoError(t, err)
	compile := func(arch string) error {
		config := types.Config{Sizes: types.SizesFor("gc", arch)}
		_, err := config.Check("interval", files, []*ast.File{file}, nil)
		return err
	}
	assert.NoError(t, compile("amd64"))
	assert.ErrorContains(t, compile("386"), "thisPackageNeeds64BitInts")
}

func TestARadiusAtTheEndOfTheRange(t *testing.T) {
	for _, centre := range []*big.Rat{big.NewRat(1, 3), big.NewRat(-1, 3), MustParse("1e308/3")} {
		for _, radius := range []float64{math.MaxFloat64, math.MaxFloat64 / 2, math.Inf(1)} {
			x := Double{}.FromRat(centre).Widen(radius, 0).Big(53)
			assert.True(t, !x.Defined() || x.Float().Contains(FloatOf(centre).Add(Float{-radius / 2, radius / 2})), x)
		}
	}
}

func TestScalesDoNotWrapAround(t *testing.T) {
	one, third := Point(1).Big(64), BigOf(big.NewRat(1, 3), 64)
	for _, offset := range []int{0, 1, 60, 1 << 40, 1 << 61} {
		huge, vanishing := math.MaxInt-offset, math.MinInt+offset
		for _, r := range []float64{0x1p60, 1, 0x1p-1000} {
			assert.False(t, one.Widen(r, huge).Defined())
			assert.False(t, Double{hi: 1}.Widen(r, huge).Defined())
			widened := one.Widen(r, vanishing)
			assert.True(t, widened.Narrow(60, false))
			assert.Equal(t, Yes, widened.Lower().Less(one))
		}
		_, fromBig := third.Split(vanishing)
		_, fromDouble := third.Double().Split(vanishing)
		assert.Equal(t, math.Inf(1), min(fromBig, fromDouble))
		_, fromBig = third.Split(huge)
		_, fromDouble = third.Double().Split(huge)
		assert.Equal(t, math.SmallestNonzeroFloat64, min(fromBig, fromDouble))
		assert.False(t, third.Narrow(uint(huge), false) || third.Narrow(uint(vanishing), true))
	}
}

func TestPrecisionsOutOfRangeAreUndefined(t *testing.T) {
	third := big.NewRat(1, 3)
	for _, prec := range []uint{0, maxPrec + 1, 1 << 62, 1 << 63, math.MaxUint} {
		for i, x := range []Big{
			BigOf(third, prec), BigOf(third, 64).Big(prec), FloatOf(third).Big(prec), Double{}.FromRat(third).Big(prec),
			Exact(third, 64).Big(prec), Exact(third, prec).Big(64),
		} {
			assert.False(t, x.Defined() || x.Inv().Defined() || x.Log().Defined(), "way %d to %d bits", i, prec)
		}
	}
}

func TestMeaninglessArguments(t *testing.T) {
	third := Exact(big.NewRat(-1, 3), 64)
	assert.False(t, Exact(nil, 64).Defined() || BigOf(nil, 64).Defined() || FloatOf(nil).Defined() || third.Frac(1, 0).Defined())
	for _, digits := range []int{0, -1, math.MinInt} {
		assert.Equal(t, Enclosure{"-0.4", "-0.3"}, third.Enclosure(digits))
		assert.Equal(t, Enclosure{"-0.4", "-0.3"}, third.Big(64).Enclosure(digits))
	}
	one := third.Big(64).FromFloat(1)
	short, long := VectorOf([]Big{one}), VectorOf([]Big{one, one})
	assert.False(t, short.Dot(long).Defined() || long.Dot(short).Defined() || VectorOf(nil).Dot(new(Vector)).Defined())
	assert.Equal(t, Unknown, Float{2, 1}.Less(Point(1.5)))
}

func TestNumbersDoNotShareTheirValue(t *testing.T) {
	r := big.NewRat(1, 3)
	number, exact := NumberOf(r), Exact(r, 64)
	for _, shared := range []*big.Rat{r, number.Rat(), exact.Rat()} {
		shared.SetInt64(7)
	}
	assert.Equal(t, "1/3 1/3", number.Rat().String()+" "+exact.Rat().String())
}
