package result

import (
	"slices"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Status sums up results, as the exit code of a command does.
type Status int

// The statuses. 2 is left for bad input.
const (
	AsExpected   Status = 0
	Failed       Status = 1
	Inconclusive Status = 3
)

// StatusOf is Failed if any result is, and otherwise Inconclusive if one is undecided or none is applicable.
func StatusOf(results []proofs.Result, exhaustive bool) Status {
	switch {
	case slices.ContainsFunc(results, func(r proofs.Result) bool { return r.Failed(exhaustive) }):
		return Failed
	case slices.ContainsFunc(results, func(r proofs.Result) bool { return r.Verdict == theory.Undecided }),
		!slices.ContainsFunc(results, func(r proofs.Result) bool { return r.Verdict != theory.Inapplicable }):
		return Inconclusive
	}
	return AsExpected
}
