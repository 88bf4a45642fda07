package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/proofs/theorem"
)

// verdictTable follows the talk's order. The proof has a column for each regularizer.
func verdictTable(results []proofs.Result) string {
	var parts []string
	if proof := proofTable(results); proof != "" {
		parts = append(parts, proof)
	}
	for _, section := range catalogue.Sections() {
		if section.Proof {
			continue
		}
		var rows [][]string
		for _, claim := range section.Claims {
			for _, r := range ofClaim(results, claim.Name) {
				if original, isRepair := strings.CutSuffix(r.Claim, ".repaired"); isRepair && len(ofClaim(results, original)) > 0 {
					last := rows[len(rows)-1]
					last[2] += fmt.Sprintf(". Repair, %v: %s", r.Verdict, r.Statement)
					if r.Verdict == r.Expected {
						continue
					}
				}
				rows = append(rows, []string{r.Claim, r.Verdict.String(), evidence(r)})
			}
		}
		if rows != nil {
			parts = append(parts, section.Title+"\n"+align(rows))
		}
	}
	return strings.Join(parts, "\n")
}

func proofTable(results []proofs.Result) string {
	var regularizers []string
	var rows, figureRows [][]string
	var notes []string
	for _, claim := range theorem.Claims() {
		row := ofClaim(results, claim.Name)
		if len(row) == 0 {
			continue
		}
		uniform := !slices.ContainsFunc(row, func(r proofs.Result) bool { return r.Verdict != row[0].Verdict })
		cells := []string{claim.Name, "", ""}
		for i, r := range row {
			cell := inequality(r)
			if cells[2] = cmp.Or(cells[2], r.Quantity); uniform {
				cells[1] = r.Verdict.String()
			} else {
				cell = strings.TrimSpace(r.Verdict.String() + " " + cell)
			}
			cells = append(cells, cell)
			if r.Regularizer != "" && !slices.Contains(regularizers, r.Regularizer) {
				regularizers = append(regularizers, r.Regularizer)
			}
			figureRows = addFigures(figureRows, r, i, len(row))
			notes = addNote(notes, r)
		}
		rows = append(rows, cells)
	}
	if rows == nil {
		return ""
	}
	rows = slices.Concat([][]string{slices.Concat([]string{"The theorem", "verdict", "observed, claimed"}, regularizers)}, rows, figureRows)
	for i := range rows { // a filler keeps the columns of short rows in line
		rows[i] = append(rows[i], slices.Repeat([]string{" "}, len(regularizers)+4-min(len(rows[i]), len(regularizers)+3))...)
	}
	var out strings.Builder
	for line := range strings.Lines(align(rows)) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String() + strings.Join(notes, "")
}

var figureLabels = map[string]string{"L": "L", "c1": "c₁", "c2": "c₂", "c3": "c₃", "delta_max": "δ′", theorem.PeakFigure: peakLabel}

// addFigures puts the constants of a result into their rows, in its regularizer's column.
func addFigures(rows [][]string, r proofs.Result, column, columns int) [][]string {
	for _, f := range r.Figures {
		label, shown := figureLabels[f.Name]
		if !shown {
			continue
		}
		i := slices.IndexFunc(rows, func(row []string) bool { return row[2] == label })
		if i < 0 {
			i, rows = len(rows), append(rows, append([]string{"", "", label}, make([]string, columns)...))
		}
		if rows[i][3+column] = decimal.Brief(f.Value); f.Value.Lo == f.Value.Hi && len(f.Value.Lo) < 10 {
			rows[i][3+column] = f.Value.Lo
		}
	}
	order := []string{peakLabel, "L", "c₁", "c₂", "c₃", "δ′"}
	slices.SortFunc(rows, func(a, b []string) int { return slices.Index(order, a[2]) - slices.Index(order, b[2]) })
	return rows
}
