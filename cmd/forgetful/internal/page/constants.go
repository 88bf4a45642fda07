package page

import (
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/theorem"
)

// column is a figure of the results, under the name that the talk gives it.
type column struct{ figure, label string }

var columns = []column{{"L", "L"}, {"c1", "c₁"}, {"c3", "c₃"}, {"delta_max", "δ′"}, {"c2", "c₂"}, {theorem.PeakFigure, "peak before Texit"}}

const missing = "–"

// constants has a value for each column.
type constants struct {
	Regularizer string
	Values      []fact
}

func constantsOf(results []proofs.Result) (rows []constants) {
	for _, name := range regularizersOf(results) {
		row := constants{Regularizer: name}
		for _, c := range columns {
			value := constant(results, name, c.figure)
			if c.figure == "c2" && constant(results, name, "delta_max") == missing {
				value = missing // item 2 can hold alone, but then its c₂ bounds no gap
			}
			row.Values = append(row.Values, fact{c.label, value})
		}
		rows = append(rows, row)
	}
	return rows
}

// constant shows a short decimal in full, since the assumptions were proved for exactly that value.
func constant(results []proofs.Result, regularizer, name string) string {
	for _, r := range results {
		for _, f := range r.Figures {
			switch {
			case r.Regularizer != regularizer || f.Name != name:
			case f.Value.Lo == f.Value.Hi && len(f.Value.Lo) < 10:
				return f.Value.Lo
			default:
				return "≈ " + decimal.Brief(f.Value)
			}
		}
	}
	return missing
}
