package theory

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
)

func TestNoRegularizerHasNoValues(t *testing.T) {
	x := interval.Point(0.25)
	for _, r := range []*Regularizer{nil, {}} {
		assert.ErrorContains(t, r.Plays(2), "no regularizer")
		_, err := r.Argument([]*big.Rat{half, half}, 64)
		assert.ErrorContains(t, err, "no regularizer")
		argmin := make([]interval.Float, 3)
		BindSimplex(r, 3, x)(make([]interval.Float, 3), argmin, true)
		for i, value := range []interval.Float{
			Bind(r, x)(x).X, Value(r, StrategyOf(x)), Threshold(r, StrategyOf(x)), Hessian(r, StrategyOf(x)), Gradient(r, x), argmin[0],
			r.F(one, one, 64).X.Float(), r.Bias(64).Float(), r.HessianAt(half, 64).Float(), r.Steepness(half).K.Float(),
		} {
			assert.False(t, value.Defined(), i)
		}
		holds, _ := r.CurvatureAtLeast(minusOne)
		assert.Equal(t, []interval.Truth{interval.Unknown, interval.Unknown, interval.Unknown}, []interval.Truth{holds, r.Curvature().Convex, r.Forgets(2)})
	}
	assert.Equal(t, unit, new(Ranges).F(x).X)
}

func TestNoGameHasNoGap(t *testing.T) {
	pure := []interval.Float{interval.Point(1), {}}
	for _, g := range []*Game{nil, {}, HardGame(nil)} {
		assert.Nil(t, g.Entry(0, 0))
		assert.False(t, BindGame(g, pure[0], true).Gap(pure, pure).Defined())
	}
	assert.False(t, BindGame(HardGame(half), pure[0], true).Gap(pure, pure[:1]).Defined())
	_, err := NewGame([][]*big.Rat{{one, nil}})
	assert.ErrorContains(t, err, "column 2")
}

func TestResultsShareNothing(t *testing.T) {
	beta, entry := big.NewRat(1, 3), big.NewRat(1, 3)
	reg, _ := Tsallis(beta)
	game, _ := NewGame([][]*big.Rat{{entry}})
	read := func() []*big.Rat {
		return []*big.Rat{
			reg.Beta(), game.Entry(0, 0), HardGame(half).Entry(0, 1), DeltaRange.Hi(), EtaRange.Lo(),
			Entropy().Curvature().At, Entropy().Curvature().Inf.Rat(),
		}
	}
	for _, q := range append(read(), beta, entry) {
		q.SetInt64(99)
	}
	for _, r := range Builtins() {
		*r = Regularizer{}
	}
	for i, want := range []string{"1/3", "1/3", "1/2", "1/2", "1e-9", "1/2", "4"} {
		assert.Equal(t, number(want).String(), read()[i].String())
	}
	for _, r := range Builtins() {
		assert.NoError(t, r.Plays(2))
	}
}
