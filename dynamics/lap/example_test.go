package lap_test

import (
	"context"
	"fmt"
	"math/big"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func ExampleFirst() {
	stages, err := lap.First(context.Background(), lap.OFTRL(theory.LogBarrier(), interval.MustParse("1e-100"), big.NewRat(1, 10)))
	if err != nil {
		panic(err)
	}
	fmt.Println(stages.T2.Enclosure(3), stages.PeakGap.Enclosure(3))
	// Output: [4.82e103, 4.83e103] [0.497, 0.498]
}
