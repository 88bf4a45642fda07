package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// align pads the cells of each column. The last cell of a row is left out of that, so it may be long.
func align(rows [][]string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for len(row) > 0 && row[len(row)-1] == "" {
			row = row[:len(row)-1]
		}
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t")) // a strings.Builder never fails
	}
	_ = w.Flush()
	return out.String()
}

func where(results []proofs.Result, keep func(proofs.Result) bool) []proofs.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r proofs.Result) bool { return !keep(r) })
}

func ofClaim(results []proofs.Result, name string) []proofs.Result {
	return where(results, func(r proofs.Result) bool { return r.Claim == name })
}

// inequality is "observed ≤ claimed", or nothing if the result compares nothing.
func inequality(r proofs.Result) string {
	if r.Observed == nil || r.Claimed == nil {
		return ""
	}
	return proofs.Inequality{Observed: *r.Observed, Relation: r.Relation, Claimed: *r.Claimed}.Brief(r.Verdict != theory.Refuted)
}

func figureList(r proofs.Result) string {
	var parts []string
	for _, f := range r.Figures {
		parts = append(parts, f.Name+": "+proofs.Brief(f.Value))
	}
	return strings.Join(parts, "; ")
}

// evidence is the one line that says most about a result.
func evidence(r proofs.Result) string {
	switch {
	case r.Witness != nil && r.Fault == "" && r.Expected == theory.Refuted:
		return r.Witness.String()
	case r.Explain() != "":
		return r.Explain()
	case inequality(r) != "" && r.Relation != "=":
		return r.Quantity + ": " + inequality(r)
	case r.Cases > 0:
		return fmt.Sprint(r.Cases, " cases")
	}
	return cmp.Or(figureList(r), r.Domain)
}

// list has one row for each result.
func list(results []proofs.Result) string {
	var rows [][]string
	for _, r := range results {
		rows = append(rows, []string{r.Claim, r.Verdict.String(), evidence(r)})
	}
	return align(rows)
}

// verdictTable follows the talk's order. The proof has a column for each regularizer.
func verdictTable(results []proofs.Result) string {
	var parts []string
	if proof := proofTable(results); proof != "" {
		parts = append(parts, proof)
	}
	for _, section := range proofs.Sections()[3:] {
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
	for _, claim := range proofs.Theorem() {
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

var figureLabels = map[string]string{"L": "L", "c1": "c₁", "c2": "c₂", "c3": "c₃", "delta_max": "δ′", "peak gap": "real peak gap"}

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
		if rows[i][3+column] = proofs.Brief(f.Value); f.Value.Lo == f.Value.Hi && len(f.Value.Lo) < 10 {
			rows[i][3+column] = f.Value.Lo
		}
	}
	order := []string{"real peak gap", "L", "c₁", "c₂", "c₃", "δ′"}
	slices.SortFunc(rows, func(a, b []string) int { return slices.Index(order, a[2]) - slices.Index(order, b[2]) })
	return rows
}

// addNote explains a verdict other than the expected one. A reason that was given already is not repeated.
func addNote(notes []string, r proofs.Result) []string {
	_, cause, _ := strings.Cut(r.Reason, ": ")
	repeated := slices.ContainsFunc(notes, func(note string) bool {
		return strings.Contains(note, " for "+r.Regularizer+" is ") && strings.Contains(note, cmp.Or(cause, r.Reason))
	})
	if r.Verdict == r.Expected || repeated && r.Verdict != theory.Refuted {
		return notes
	}
	return append(notes, fmt.Sprintf("%s is %v: %s\n", title(r), r.Verdict, r.Explain()))
}

func title(r proofs.Result) string {
	if r.Regularizer == "" {
		return r.Claim
	}
	return r.Claim + " for " + r.Regularizer
}

// marginTable has one row for each claim, from the regularizer that fared worst.
func marginTable(results []proofs.Result) string {
	rows := [][]string{{"claim", "verdict", "cases", "undecided", "margin", "tightest case, or witness"}}
	var notes []string
	for _, first := range slices.CompactFunc(slices.Clone(results), func(a, b proofs.Result) bool { return a.Claim == b.Claim }) {
		group := ofClaim(results, first.Claim)
		cases, undecided := 0, 0
		for _, r := range group {
			if cases, undecided = cases+r.Cases, undecided+r.Undecided; r.Failed(false) || r.Verdict == theory.Undecided {
				notes = addNote(notes, r)
			}
		}
		worst := slices.MinFunc(group, func(a, b proofs.Result) int { return cmp.Compare(severity(a), severity(b)) })
		margin, detail := "-", evidence(worst)
		if q := worst.Tightest(); worst.Margin != nil && worst.Relation != "=" && worst.Verdict == theory.Tested {
			margin, detail = fmt.Sprint(q.Margin), q.Quantity+": "+q.Brief(true)
		}
		if worst.Expected != theory.Refuted && worst.Verdict != theory.Tested {
			detail = cmp.Or(inequality(worst), worst.Reason)
		}
		if worst.Regularizer != "" {
			detail = worst.Regularizer + ", " + detail
		}
		rows = append(rows, []string{worst.Claim, worst.Verdict.String(), fmt.Sprint(cases), fmt.Sprint(undecided), margin, detail})
	}
	return align(rows) + strings.Join(notes, "")
}

// severity ranks a refutation first, then an undecided case, then small margins, which are at most 2.
func severity(r proofs.Result) float64 {
	switch {
	case r.Verdict == theory.Refuted:
		return -2
	case r.Verdict == theory.Undecided:
		return -1
	case r.Verdict == theory.Inapplicable:
		return 4
	case r.Margin == nil:
		return 3
	}
	return *r.Margin
}

// longList gives each result in full.
func longList(results []proofs.Result) string {
	var blocks []string
	for _, r := range results {
		rows := [][]string{{"  statement", r.Statement}, {"  domain", r.Domain}}
		for _, s := range r.Slack {
			rows = append(rows, []string{"  " + s.Quantity, fmt.Sprintf("%v, claimed %s %v", proofs.Shorten(s.Observed, 6), s.Relation, proofs.Shorten(s.Claimed, 6))})
		}
		for _, f := range r.Figures {
			rows = append(rows, []string{"  " + f.Name, f.Value.String()})
		}
		rows = slices.DeleteFunc(append(rows, []string{"  why", r.Explain()}), func(row []string) bool { return row[1] == "" })
		blocks = append(blocks, fmt.Sprintf("%s: %v (expected %v)\n%s", title(r), r.Verdict, r.Expected, align(rows)))
	}
	return strings.Join(blocks, "\n")
}

func summary(results []proofs.Result, exhaustive bool) string {
	text := fmt.Sprintf("\n%d results", len(results))
	if len(results) == 1 {
		text = "\n1 result"
	}
	others := 0
	for _, kind := range []struct {
		name string
		is   func(proofs.Result) bool
	}{
		{"failed", func(r proofs.Result) bool { return r.Failed(exhaustive) }},
		{"undecided", func(r proofs.Result) bool { return r.Verdict == theory.Undecided }},
		{"inapplicable", func(r proofs.Result) bool { return r.Verdict == theory.Inapplicable }},
	} {
		if n := len(where(results, kind.is)); n > 0 {
			text, others = text+fmt.Sprintf(", %d %s", n, kind.name), others+n
		}
	}
	if others == 0 && len(results) > 0 {
		text += ", all as expected"
	}
	return text + ".\n"
}
