package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/cmd/forgetful/internal/constants"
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
	var rows [][]string
	var notes []string
	for _, claim := range theorem.Claims() {
		row := ofClaim(results, claim.Name)
		if len(row) == 0 {
			continue
		}
		uniform := !slices.ContainsFunc(row, func(r proofs.Result) bool { return r.Verdict != row[0].Verdict })
		cells := []string{claim.Name, "", ""}
		for _, r := range row {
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
			notes = addNote(notes, r)
		}
		rows = append(rows, cells)
	}
	if rows == nil {
		return ""
	}
	rows = slices.Concat([][]string{slices.Concat([]string{"The theorem", "verdict", "observed, claimed"}, regularizers)}, rows, constantRows(results, regularizers))
	for i := range rows { // a filler keeps the columns of short rows in line
		rows[i] = append(rows[i], slices.Repeat([]string{" "}, len(regularizers)+4-min(len(rows[i]), len(regularizers)+3))...)
	}
	var out strings.Builder
	for line := range strings.Lines(align(rows)) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String() + strings.Join(notes, "")
}

// constantRows has a row for each constant that a regularizer has.
func constantRows(results []proofs.Result, regularizers []string) (rows [][]string) {
	for _, c := range constants.All() {
		row, known := []string{"", "", c.Label}, false
		for _, name := range regularizers {
			value := c.Of(results, name)
			row, known = append(row, value), known || value != ""
		}
		if known {
			rows = append(rows, row)
		}
	}
	return rows
}
