package main

import (
	"cmp"
	"slices"
	"strings"

	"example.com/forgetful/cmd/forgetful/internal/summary"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/theory"
)

const notation = "x and y are the probabilities of the first actions, F is the regularizer's response, L its Lipschitz constant, and h = ηL. " +
	"docs/proof.md defines the rest. --long gives domains and observed values."

// verdictTable opens with the answer, and then follows the talk's order.
func verdictTable(results []proofs.Result, largestEta string) string {
	var opening, notes []string
	for _, sentence := range summary.Of(results, largestEta).Answer {
		opening = append(opening, paragraph(sentence))
	}
	parts := []string{strings.Join(opening, ""), constantsTable(results)}
	for _, section := range catalogue.Sections() {
		var rows [][3]string
		for _, claim := range section.Claims {
			rows = append(rows, claimRows(ofClaim(results, claim.Name))...)
		}
		if rows != nil {
			parts = append(parts, section.Title+"\n"+wrapped(rows))
		}
	}
	for _, r := range results {
		notes = addNote(notes, r)
	}
	// A note may hold a command, which has to stay on one line.
	parts = append(parts, paragraph(notation), strings.Join(notes, ""))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// constantsTable has a row for each regularizer, and a column for each constant that one of them has.
func constantsTable(results []proofs.Result) string {
	regularizers := summary.Regularizers(results)
	constants := slices.DeleteFunc(summary.Constants(), func(c summary.Constant) bool {
		return !slices.ContainsFunc(regularizers, func(name string) bool { return c.Of(results, name) != "" })
	})
	if len(constants) == 0 {
		return ""
	}
	rows := [][]string{{"regularizer"}}
	for _, c := range constants {
		rows[0] = append(rows[0], c.Label)
	}
	for _, name := range regularizers {
		row := []string{shortened(name)}
		for _, c := range constants {
			row = append(row, cmp.Or(c.Of(results, name), "-"))
		}
		rows = append(rows, row)
	}
	return align(rows)
}

// shortened cuts the middle out of a formula that would push the constants off the page.
func shortened(name string) string {
	const half = 11
	runes := []rune(name)
	if len(runes) <= 2*half+1 {
		return name
	}
	return string(runes[:half]) + "…" + string(runes[len(runes)-half:])
}

// claimRows is one row, unless the regularizers differ in their verdicts.
func claimRows(results []proofs.Result) (rows [][3]string) {
	if len(results) == 0 {
		return nil
	}
	first := results[0]
	if len(where(results, func(r proofs.Result) bool { return r.Verdict == first.Verdict })) == len(results) {
		return [][3]string{{first.Claim, first.Verdict.String(), first.Statement + finding(first)}}
	}
	rows = [][3]string{{first.Claim, "", first.Statement}}
	for _, r := range results {
		rows = append(rows, [3]string{"", r.Verdict.String(), "for " + r.Regularizer})
	}
	return rows
}

// finding is the witness of a statement that is known to be false, or what was measured.
func finding(r proofs.Result) string {
	switch {
	case r.Verdict != r.Expected:
		return "" // a note explains it
	case r.Witness != nil:
		return "\nfails for " + r.Witness.String()
	case r.Verdict == theory.Measured || r.Verdict == theory.Vacuous:
		return "\n" + r.Domain + ":\n  " + strings.ReplaceAll(figureList(r), "; ", "\n  ")
	case r.Verdict == theory.Certified && len(r.Figures) > 0:
		return "\nat " + r.Domain + ", " + figureList(r)
	}
	return ""
}
