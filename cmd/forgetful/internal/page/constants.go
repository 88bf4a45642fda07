package page

import (
	"cmp"

	"example.com/forgetful/cmd/forgetful/internal/summary"
	"example.com/forgetful/proofs"
)

const missing = "–"

// constantRow has a value for each constant.
type constantRow struct {
	Regularizer string
	Values      []fact
}

func constantsOf(results []proofs.Result) (rows []constantRow) {
	for _, name := range summary.Regularizers(results) {
		row := constantRow{Regularizer: name}
		for _, c := range summary.Constants() {
			row.Values = append(row.Values, fact{c.Label, cmp.Or(c.Of(results, name), missing)})
		}
		rows = append(rows, row)
	}
	return rows
}
