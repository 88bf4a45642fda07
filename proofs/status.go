package proofs

import (
	"slices"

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

// Failed reports whether a claim that should hold was refuted, or a known-false one was not. A random search
// may miss a rare counterexample, so it passes exhaustive = false.
func (r Result) Failed(exhaustive bool) bool {
	if r.Expected == theory.Refuted {
		return r.Fault != "" || exhaustive && r.Verdict.Holds()
	}
	return r.Fault != "" || r.Verdict == theory.Refuted
}

// StatusOf is Failed if any result is, and otherwise Inconclusive if one is undecided or none is applicable.
func StatusOf(results []Result, exhaustive bool) Status {
	switch {
	case slices.ContainsFunc(results, func(r Result) bool { return r.Failed(exhaustive) }):
		return Failed
	case slices.ContainsFunc(results, func(r Result) bool { return r.Verdict == theory.Undecided }),
		!slices.ContainsFunc(results, func(r Result) bool { return r.Verdict != theory.Inapplicable }):
		return Inconclusive
	}
	return AsExpected
}
