package interval_test

import (
	"fmt"

	"example.com/forgetful/interval"
)

func Example() {
	tenth := interval.Exact(interval.MustParse("0.1"), 200)
	fmt.Println(tenth.Exp().Enclosure(30))
	fmt.Println(tenth.Add(tenth).Add(tenth).LessEq(tenth.Frac(3, 10)))
	fmt.Println(tenth.Exp().Log().LessEq(tenth))
	// Output:
	// [1.10517091807564762481170782649, 1.1051709180756476248117078265]
	// yes
	// unknown
}
