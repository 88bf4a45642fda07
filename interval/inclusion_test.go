package interval

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 1500) }

func precision(t *rapid.T) uint {
	return rapid.OneOf(rapid.UintRange(2, 140), rapid.UintRange(2, 2500)).Draw(t, "prec")
}

func TestFloatInclusion(t *testing.T)  { inclusion(t, func(*rapid.T) Float { return Float{} }) }
func TestDoubleInclusion(t *testing.T) { inclusion(t, func(*rapid.T) Double { return Double{} }) }
func TestBigInclusion(t *testing.T) {
	inclusion(t, func(t *rapid.T) Big { return bigPoint(0, precision(t)) })
}

func TestRealInclusion(t *testing.T) {
	inclusion(t, func(t *rapid.T) Real { return Exact(new(big.Rat), precision(t)) })
}

// meets requires x to be undefined or to meet [lo, hi].
func meets[T Arithmetic[T]](t *rapid.T, name string, x T, lo, hi *big.Rat) {
	if !x.Defined() {
		return
	}
	if a, b := ends(x); a != nil && a.Cmp(hi) > 0 || b != nil && b.Cmp(lo) < 0 {
		t.Fatalf("%s = %v misses %v", name, x, BigOf(lo, 150))
	}
}

func inclusion[T Arithmetic[T]](t *testing.T, kind func(*rapid.T) T) {
	t.Parallel()
	t.Run("field", rapid.MakeCheck(func(t *rapid.T) { fieldInclusion(t, kind(t), 1023) }))
	t.Run("moderate field", rapid.MakeCheck(func(t *rapid.T) { fieldInclusion(t, kind(t), 2) }))
	t.Run("roots", rapid.MakeCheck(func(t *rapid.T) { rootInclusion(t, kind(t)) }))
	t.Run("exp", rapid.MakeCheck(func(t *rapid.T) {
		x, a := operand(t, kind(t), 10)
		lo, hi := expReference(a, x.Prec())
		meets(t, "exp", x.Exp(), lo, hi)
	}))
	t.Run("log", rapid.MakeCheck(func(t *rapid.T) {
		x, a := operand(t, kind(t), rapid.SampledFrom([]int{1, 1023}).Draw(t, "range"))
		y := x.Log()
		if !y.Defined() {
			return
		}
		lo, hi := ends(y)
		if below, _ := expReference(lo, x.Prec()); below.Cmp(a) > 0 {
			t.Fatalf("log %v = %v is too high", x, y)
		}
		if hi != nil {
			if _, above := expReference(hi, x.Prec()); above.Cmp(a) < 0 {
				t.Fatalf("log %v = %v is too low", x, y)
			}
		}
	}))
}

func fieldInclusion[T Arithmetic[T]](t *rapid.T, like T, maxExp int) {
	x, a := operand(t, like, maxExp)
	y, b := operand(t, like, maxExp)
	holds := func(name string, got T, want *big.Rat) { meets(t, name, got, want, want) }
	holds("x", x, a)
	holds("neg", x.Neg(), new(big.Rat).Neg(a))
	holds("abs", x.Abs(), new(big.Rat).Abs(a))
	holds("add", x.Add(y), new(big.Rat).Add(a, b))
	holds("sub", x.Sub(y), new(big.Rat).Sub(a, b))
	holds("mul", x.Mul(y), new(big.Rat).Mul(a, b))
	holds("ends", x.Lower().Hull(x.Upper()), a)
	require.NotEqual(t, Yes, like.FromRat(a).Less(x.Lower()))
	require.NotEqual(t, Yes, x.Upper().Less(like.FromRat(a)))
	// Points with full low parts leave no input width for a rounding fault to hide in.
	if p, q := x.Mid(), y.Mid(); p.Defined() && q.Defined() {
		c, _ := ends(p)
		d, _ := ends(q)
		holds("point add", p.Add(q), new(big.Rat).Add(c, d))
		holds("point mul", p.Mul(q), new(big.Rat).Mul(c, d))
		if c.Sign() != 0 {
			holds("point inv", p.Inv(), new(big.Rat).Inv(c))
		}
	}
	if b.Sign() == 0 {
		require.False(t, x.Div(y).Defined())
	} else {
		holds("div", x.Div(y), new(big.Rat).Quo(a, b))
	}
	small, large := a, b
	if a.Cmp(b) > 0 {
		small, large = b, a
	}
	holds("min", x.Min(y), small)
	holds("max", x.Max(y), large)
	require.NotEqual(t, Certainly(a.Cmp(b) < 0).Not(), x.Less(y))
	require.NotEqual(t, Certainly(a.Cmp(b) <= 0).Not(), x.LessEq(y))

	meets(t, "as Float", x.Float(), a, a)
	meets(t, "as Big", x.Big(precision(t)), a, a)
	if long := x.Big(200); long.Defined() { // each end, as a point, has no width for a dropped bit to hide in
		for _, end := range []Big{long.Lower(), long.Upper()} {
			exact, _ := ends(end)
			meets(t, "as Double", long.Double(), exact, exact)
			meets(t, "an end as Double", end.Double(), exact, exact)
		}
	}
	if enclosed := x.Big(x.Prec() + 20); enclosed.Defined() {
		digits := rapid.IntRange(1, 40).Draw(t, "digits")
		text := enclosed.Enclosure(digits)
		require.LessOrEqual(t, MustParse(text.Lo).Cmp(a), 0, text)
		require.GreaterOrEqual(t, MustParse(text.Hi).Cmp(a), 0, text)
	}
}

func rootInclusion[T Arithmetic[T]](t *rapid.T, like T) {
	x, a := operand(t, like, rapid.SampledFrom([]int{2, 1023}).Draw(t, "range"))
	p := big.NewRat(rapid.Int64Range(-5, 5).Draw(t, "p"), rapid.SampledFrom([]int64{2, 1, 3}).Draw(t, "q"))
	y := Pow(x, p)
	if a.Sign() < 0 && !p.IsInt() || a.Sign() == 0 && p.Sign() < 0 {
		require.False(t, y.Defined())
	}
	if !y.Defined() {
		return
	}
	// Compare q-th powers, keeping signs so that the map increases.
	raise := func(r *big.Rat, n *big.Int) *big.Rat {
		if n.Sign() < 0 {
			r = new(big.Rat).Inv(r)
		}
		n = new(big.Int).Abs(n)
		return new(big.Rat).SetFrac(new(big.Int).Exp(r.Num(), n, nil), new(big.Int).Exp(r.Denom(), n, nil))
	}
	want := raise(a, p.Num())
	lo, hi := ends(y)
	if lo != nil && (p.IsInt() || lo.Sign() > 0) {
		require.LessOrEqual(t, raise(lo, p.Denom()).Cmp(want), 0, y)
	}
	if hi != nil {
		require.GreaterOrEqual(t, raise(hi, p.Denom()).Cmp(want), 0, y)
	}
}

// Inclusion alone would be met by an operation that always answers "undefined".
func TestResultsAreTight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := big.NewRat(rapid.Int64Range(1100, 9000).Draw(t, "a"), 1000)
		tight(t, FloatOf(a), a)
		tight(t, Double{}.FromRat(a), a)
		tight(t, BigOf(a, 20+precision(t)), a)
	})
}

func tight[T Arithmetic[T]](t *rapid.T, x T, a *big.Rat) {
	for i, y := range []T{x.Add(x), x.Mul(x), x.Inv(), x.Sqrt(), x.Exp(), x.Neg().Exp(), x.Log(), Pow(x, big.NewRat(1, 3))} {
		require.True(t, y.Defined())
		lo, hi := ends(y)
		relative := new(big.Float).SetRat(hi.Quo(hi.Sub(hi, lo), lo))
		require.True(t, relative.Sign() == 0 || relative.MantExp(nil) <= 10-int(x.Prec()), "operation %d of %v", i, a)
	}
}

// The bounds in expParts and logParts are a few ulps, so only many plain points test them.
func TestFloatKernelsAgainstBig(t *testing.T) {
	for i := range 20000 {
		f := math.Sin(float64(i)) * []float64{745, 2, 0.01}[i%3]
		width := []float64{0, 0, 0x1p-52, 0x1p-45, 0x1p-30}[i%5] // relative; the last is about the most that is narrow
		end := f + width*math.Abs(f)
		require.True(t, Float{f, end}.Exp().Contains(bigPoint(f, 100).Exp().Float().Hull(bigPoint(end, 100).Exp().Float())), "exp %v", f)
		// Just below 1, the logarithm is smaller than the reduced argument.
		for _, f := range []float64{math.Abs(f) + 1e-3, 1 - math.Abs(math.Cos(float64(i)))/512} {
			end := f + width*f
			require.True(t, Float{f, end}.Log().Contains(bigPoint(f, 100).Log().Float().Hull(bigPoint(end, 100).Log().Float())), "log %v", f)
		}
	}
}

func TestDoubleKernelsAgainstBig(t *testing.T) {
	for i := range 3000 {
		f := math.Sin(float64(i+1)) * []float64{599, 2, 1e-5}[i%3]
		x := Double{hi: f}.Add(Double{hi: f * math.Cos(float64(i)) * 0x1p-54}).Mid()
		far := x.Exp().Mid() // from 1, where the guess at its logarithm is roughest
		exactlyFar, _ := ends(far)
		for _, pair := range []struct {
			got  Double
			want Big
		}{{x.Exp(), x.Big(250).Exp()}, {x.Abs().Sqrt(), x.Abs().Big(250).Sqrt()}, {x.Abs().Log(), x.Abs().Big(250).Log()}, {far.Log(), BigOf(exactlyFar, 250).Log()}} {
			if pair.want.Defined() {
				require.Equal(t, Unknown, pair.got.Big(250).Less(pair.want.Mid()), "at %v", x)
			}
		}
	}
}

func TestTheLogisticTailIsItsThreeSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, _ := operand(t, bigPoint(0, precision(t)), 10)
		got, side := x.LogisticTail()
		require.Equal(t, x.Less(x.FromFloat(0)) == Yes, side == 1)
		if side == 1 {
			x = x.Neg()
		}
		lo, hi := ends(x.Big(x.Prec() + 64).Exp().Add(x.FromFloat(1)).Inv())
		if want := x.Exp().Add(x.FromFloat(1)).Inv(); want.Defined() {
			require.Equal(t, want.Float(), got.Float())
			meets(t, "tail", got, lo, hi)
		}
	})
	for _, huge := range []float64{1e30, -1e30} {
		tail, _ := bigPoint(huge, 64).LogisticTail()
		require.Equal(t, Float{0, math.SmallestNonzeroFloat64}, tail.Float())
	}
	for _, wide := range []Float{{1, 50}, {-50, -1}, {1, 1e30}} {
		tail, _ := wide.Big(166).LogisticTail()
		require.True(t, Float{0, 0.37}.Contains(tail.Float()) && tail.Float().Contains(Float{2e-22, 0.268}), tail)
	}
	undefined, _ := Big{}.LogisticTail()
	require.False(t, undefined.Defined())
}

// A root is steeper below its centre than at it.
func TestDoubleRootHoldsItsLowerEnd(t *testing.T) {
	x := Double{hi: 1, rad: 0x1p-21}
	least, _ := ends(x)
	root, _ := ends(x.Sqrt())
	require.LessOrEqual(t, root.Mul(root, root).Cmp(least), 0)
}

// A guess at a word of the root is too high only now and then.
func TestSqrtChecksItsGuess(t *testing.T) {
	for n := range int64(30000) {
		square := big.NewRat(n+2, 1)
		lo, hi, _ := BigOf(square, uint(30+n%100)).Sqrt().Rats()
		require.True(t, lo.Mul(lo, lo).Cmp(square) <= 0 && square.Cmp(hi.Mul(hi, hi)) <= 0, "√%v", square)
	}
}

// fixedPoint draws a number below 2^−small with that many words after the point, in units of the last.
func fixedPoint(t *rapid.T, words, small int) nat {
	r := new(big.Int).Lsh(bigOne, uint(words*wordBits-small))
	r.Quo(r, big.NewInt(rapid.Int64Range(1, 999).Draw(t, "part")))
	return r.Sub(r, bigOne).Bits()
}

// bracketsExp checks a function that sets s.y to e^s.r, less at most what it returns.
func bracketsExp(t *rapid.T, words int, r nat, exp func(*expSpace) uint64) {
	places := uint(words * wordBits)
	value := func(n *big.Int) *big.Rat { return new(big.Rat).SetFrac(n, new(big.Int).Lsh(bigOne, places)) }
	below, above := expReference(value(r.toInt(new(big.Int))), places)
	s := &expSpace{r: r}
	shortfall := new(big.Int).SetUint64(exp(s))
	y := s.y.toInt(new(big.Int))
	require.LessOrEqual(t, value(y).Cmp(above), 0)
	require.GreaterOrEqual(t, value(y.Add(y, shortfall)).Cmp(below), 0)
}

func TestExpSeriesBracketsItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words, cleared := rapid.OneOf(rapid.IntRange(3, 5), rapid.IntRange(3, 26)).Draw(t, "words"), rapid.IntRange(1, 2).Draw(t, "cleared")
		bracketsExp(t, words, fixedPoint(t, words, cleared*wordBits), func(s *expSpace) uint64 {
			shortfall := newExpSeries(words, cleared).sum(s)
			s.y = append(make(nat, words), 1)
			s.y.add(s.sum)
			return shortfall
		})
		bracketsExp(t, words, fixedPoint(t, words, cleared*wordBits), func(s *expSpace) uint64 {
			s.y = append(make(nat, words), 1)
			return newExpSeries(words, cleared).multiply(s)
		})
	})
}

func TestSmallExpBracketsItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := expTableFor(rapid.SampledFrom([]int64{60, 200, 1700}).Draw(t, "prec"))
		r := fixedPoint(t, table.words, rapid.IntRange(0, 130).Draw(t, "smaller"))
		r = append(r, make(nat, table.words-len(r))...)
		bracketsExp(t, table.words, r, table.smallExp)
	})
}

func TestDotInclusion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		like, maxExp, want := bigPoint(0, precision(t)), rapid.SampledFrom([]int{2, 1023}).Draw(t, "range"), new(big.Rat)
		var v, w []Big
		for range rapid.IntRange(1, 4).Draw(t, "length") {
			x, a := operand(t, like, maxExp)
			y, b := operand(t, like, maxExp)
			v, w, want = append(v, x), append(w, y), want.Add(want, new(big.Rat).Mul(a, b))
		}
		got := VectorOf(v).Dot(VectorOf(w))
		require.True(t, got.Defined())
		meets(t, "dot", got, want, want)
	})
}

func TestLongFractionsStayInLowestTerms(t *testing.T) {
	want := MustParse("7e-400/3")
	x := Exact(want, 1e5)
	for i := range int64(400) {
		factor, term := big.NewRat(101+i%7, 200), big.NewRat(i%5-2, 30)
		x = x.Mul(x.FromRat(factor)).Add(x.FromRat(term))
		want.Add(want.Mul(want, factor), term)
		require.Equal(t, want.String(), x.Rat().String())
	}
	require.Equal(t, "1/1", x.Add(x.Frac(1, 1).Sub(x)).Rat().String())
	require.Equal(t, Yes, x.Less(x.Add(x.Mul(x).Mul(x.Frac(1, 1e18)))))
}
