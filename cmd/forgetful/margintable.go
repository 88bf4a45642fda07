package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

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
