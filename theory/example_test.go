package theory_test

import (
	"fmt"
	"math/big"

	"example.com/forgetful/theory"
)

func ExampleParse() {
	reg, err := theory.Parse("x1*log(x1) + x2*log(x2) + (x1-x2)^3/10")
	if err != nil {
		panic(err)
	}
	one := big.NewRat(1, 1)
	fmt.Println(reg.F(one, one, 100).X.Enclosure(4))
	fmt.Println(theory.Euclidean().F(one, big.NewRat(1, 3), 100).X.Rat())
	// Output:
	// [0.2377, 0.2378]
	// 1/3
}
