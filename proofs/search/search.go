// Package search looks for counterexamples: in a test of your own with [Check], or as a long [Campaign].
//
// rapid drives the test. RAPID_CHECKS sets the number of its cases, and RAPID_SEED its seed.
package search

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/theorem"
	"example.com/forgetful/theory"
)

// Check fails the test unless each claim gets its expected verdict for the regularizer, and then survives a random
// search. With no claims, it checks the whole proof of the theorem. For claims that are not about a regularizer of
// your choice, pass nil.
func Check(t *testing.T, reg *theory.Regularizer, claims ...*proofs.Claim) {
	t.Helper()
	request := proofs.Request{Claims: claims}
	if len(claims) == 0 {
		request.Claims = theorem.Claims()
	}
	if reg != nil {
		request.Subjects = []*proofs.Subject{proofs.NewSubject(reg)}
	}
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
	if settled && slices.ContainsFunc(request.Claims, (*proofs.Claim).Searchable) {
		t.Run("search", rapid.MakeCheck(Property(request)))
	}
}

// Property checks one random case of each claim. It fails if a case is undecided, or refutes a claim that should
// hold. Pass it to rapid.Check, or through rapid.MakeFuzz to a native fuzz test.
//
// rapid chooses only the seed. The case is drawn and shrunk as in [proofs.Search].
func Property(request proofs.Request) func(*rapid.T) {
	return func(t *rapid.T) {
		seed := seeds.Draw(t, "seed")
		results, err := proofs.Search(t.Context(), request, proofs.Budget{Seed: seed, Checks: 1, ShrinkOnlyFailures: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range results {
			if r.Verdict == theory.Undecided || r.Failed(false) {
				t.Fatalf("%s is %v: %s", r.Title(), r.Verdict, r.Explain())
			}
		}
	}
}

// seeds is made of fair bits, since rapid's integers favour small values and would repeat cases.
var seeds = rapid.Custom(func(t *rapid.T) (seed uint64) {
	for range seedBits {
		seed <<= 1
		if rapid.Bool().Draw(t, "bit") {
			seed++
		}
	}
	return seed
})

const seedBits = 40
