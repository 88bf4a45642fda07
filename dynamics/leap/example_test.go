package leap_test

import (
	"context"
	"fmt"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// OMWU rebounds to a constant gap however small δ is. OGDA's gap stays near δ.
func Example() {
	game, step := theory.HardGame(interval.MustParse("1e-30")), dynamics.Constant(big.NewRat(1, 10))
	from, until := leap.Numbered(interval.MustParse("2e3")), leap.Numbered(interval.MustParse("5e31"))
	for _, rule := range []dynamics.Rule{dynamics.OMWU(step), dynamics.OGDA(step)} {
		run, err := leap.New(dynamics.SelfPlay(game, rule), 0)
		if err != nil {
			panic(err)
		}
		peak, err := run.Max(context.Background(), leap.Gap, from, until)
		if err != nil {
			panic(err)
		}
		fmt.Println(peak.Enclosure(1))
	}
	// Output:
	// [0.4, 0.5]
	// [1e-30, 2e-30]
}
