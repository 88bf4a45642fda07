package theory

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
)

func TestALargeGameIsCentredWithoutLosingDigits(t *testing.T) {
	for _, format := range []string{"0.%06d", "%d/7", "-1%016d/3", "1000000000000000000000000000000.%06d"} {
		entries := make([]interval.Number, largeGame+1)
		for i := range entries {
			var err error
			entries[i], err = interval.ParseNumber(fmt.Sprintf(format, 1+i%100))
			require.NoError(t, err)
		}
		game, err := GameOf(1, entries)
		require.NoError(t, err)
		for j, got := range BindGame(game, interval.Double{}, true).entries[:200] {
			want := new(big.Rat).Sub(game.Entry(0, j), game.Entry(0, 0))
			lo, hi, ok := got.Big(256).Rats()
			require.True(t, ok && lo.Cmp(want) <= 0 && want.Cmp(hi) <= 0, "%v is not in [%v, %v]", want, lo, hi)
			require.True(t, want.Sign() == 0 || got.Big(256).Narrow(80, true), "%v is in [%v, %v]", want, lo, hi)
		}
	}
}

func TestAGameOverTheLimitIsRefusedBeforeItIsRead(t *testing.T) {
	_, err := NewGame(slices.Repeat([][]*big.Rat{make([]*big.Rat, 5001)}, 5000))
	require.ErrorIs(t, err, errTooLarge)
}

func TestTheEquilibriumIsInLowestTerms(t *testing.T) {
	for delta, want := range map[string][2]string{"0": {"1/1", "1/2"}, "1/2": {"2/3", "1/3"}, "1/3": {"3/4", "3/8"}, "0.01": {"100/101", "50/101"}} {
		x, y := Equilibrium(interval.MustParse(delta))
		require.Equal(t, want, [2]string{x.String(), y.String()})
	}
}
