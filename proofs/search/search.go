// Package search runs claims as rapid properties: in a test of your own with [Check], or as a long [Campaign].
//
// RAPID_CHECKS sets the number of cases in a test, and RAPID_SEED its seed.
package search

import (
	"testing"

	"pgregory.net/rapid"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Check fails the test unless each claim gets its expected verdict for the regularizer, and then survives a random
// search. With no claims, it checks the whole proof of the theorem.
func Check(t *testing.T, reg *theory.Regularizer, claims ...*proofs.Claim) {
	t.Helper()
	request := proofs.Request{Claims: claims, Subjects: []*proofs.Subject{proofs.NewSubject(reg)}}.WithDefaults()
	results, err := proofs.Verify(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	settled := true
	for _, r := range results {
		if r.Verdict != r.Expected {
			settled = false
			t.Errorf("%s is %v, not %v: %s", r.Claim, r.Verdict, r.Expected, r.Explain())
		}
	}
	if !settled {
		return
	}
	for _, g := range Searchable(request.Claims, request.Subjects) {
		t.Run(g.Claims[0].Space.Name, rapid.MakeCheck(Property(g.Claims, rapid.Just(g.Subject))))
	}
}

// Searchable groups the claims that have free parameters, by the cases that they share.
func Searchable(claims []*proofs.Claim, subjects []*proofs.Subject) []proofs.Group {
	var free []*proofs.Claim
	for _, c := range claims {
		if c.Space != nil {
			free = append(free, c)
		}
	}
	return proofs.Groups(free, subjects, func(*proofs.Claim) bool { return true })
}

// Property checks claims that share a space, on one case of it. It fails if a case is undecided, or refutes a claim
// that should hold. Pass it to rapid.Check, or through rapid.MakeFuzz to a native fuzz test.
func Property(claims []*proofs.Claim, subjects *rapid.Generator[*proofs.Subject]) func(*rapid.T) {
	return func(t *rapid.T) {
		in := proofs.NewInstance(t.Context(), claims[0].Space.Draw(source{t}, subjects.Draw(t, "regularizer")))
		for _, claim := range claims {
			o := claim.Check(in)
			if o.Verdict == theory.Undecided || o.Verdict == theory.Refuted && claim.Expected != theory.Refuted {
				tally := proofs.Tally{Claim: claim}
				tally.Add(0, o)
				t.Fatalf("%s is %v: %s", claim.Name, o.Verdict, tally.Result(t.Context()).Explain())
			}
		}
	}
}
