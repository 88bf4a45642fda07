// Package summary says what some results come to, for the table and for the page.
package summary

import (
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/theorem"
	"example.com/forgetful/theory"
)

// Lead is the conclusion, which follows from the results alone.
type Lead struct {
	Answer   []string // what is proved, and how it compares with the talk and with the truth
	Problems []string // everything that did not come out as expected
	Refuted  int      // known-false statements outside the proof, refuted as expected
	Results  int
}

var proof = theorem.Claims()

func inTheorem(r proofs.Result) bool {
	return slices.ContainsFunc(proof, func(c *proofs.Claim) bool { return c.Name == r.Claim })
}

// Regularizers lists those that the theorem was checked for.
func Regularizers(results []proofs.Result) (names []string) {
	for _, r := range results {
		if inTheorem(r) && r.Regularizer != "" && !slices.Contains(names, r.Regularizer) {
			names = append(names, r.Regularizer)
		}
	}
	return names
}

// Of sums up results. largestEta is how to write the η up to which the sharper theorem was asked for.
func Of(results []proofs.Result, largestEta string) Lead {
	l := Lead{Answer: answer(results, largestEta), Results: len(results)}
	for _, name := range Regularizers(results) {
		if problem := problemOf(results, name); problem != "" {
			l.Problems = append(l.Problems, problem)
		}
	}
	for _, r := range results {
		switch {
		case inTheorem(r):
		case r.Verdict != r.Expected:
			l.Problems = append(l.Problems, fmt.Sprintf("Outside the proof, %s is %v where %v was expected.", r.Claim, r.Verdict, r.Expected))
		case r.Verdict == theory.Refuted:
			l.Refuted++
		}
	}
	return l
}

// problemOf says why the theorem does not stand for a regularizer, and is empty if it does.
func problemOf(results []proofs.Result, name string) string {
	open := slices.DeleteFunc(slices.Clone(results), func(r proofs.Result) bool {
		return !inTheorem(r) || r.Verdict.Holds() || r.Regularizer != name && r.Regularizer != ""
	})
	if len(open) == 0 {
		return ""
	}
	refuted := func(r proofs.Result) bool { return r.Verdict == theory.Refuted }
	if i := slices.IndexFunc(open, func(r proofs.Result) bool { return refuted(r) && strings.HasPrefix(r.Claim, "assumption") }); i >= 0 {
		return fmt.Sprintf("The regularizer %s fails an assumption, so the talk's theorem says nothing about it: %s.", name, describe(open[i]))
	}
	if i := slices.IndexFunc(open, refuted); i >= 0 {
		return fmt.Sprintf("The proof fails for %s: %s.", name, describe(open[i]))
	}
	first := max(0, slices.IndexFunc(open, func(r proofs.Result) bool { return r.Verdict == theory.Undecided }))
	return fmt.Sprintf("The theorem is not settled for %s: %s.", name, describe(open[first]))
}

func describe(r proofs.Result) string {
	if r.Reason == "" {
		return fmt.Sprintf("%s is %v", r.Claim, r.Verdict)
	}
	return fmt.Sprintf("%s is %v (%s)", r.Claim, r.Verdict, r.Reason)
}
