package assumptions_test

import (
	"fmt"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func ExampleDerive() {
	for _, formula := range []string{"x^4", "1/x"} {
		report, err := assumptions.Derive(theory.MustParse(formula), nil)
		if err != nil {
			panic(err)
		}
		fmt.Printf("%s: %v with L = %s\n", formula, report.Verdict(), interval.Text(report.L))
	}
	// Output:
	// x^4: proved with L = 0.1667
	// 1/x: refuted with L = 0.03125
}
