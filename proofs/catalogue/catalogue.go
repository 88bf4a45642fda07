// Package catalogue lists the project's claims.
//
// [All] is every claim, [Select] picks some by name, and [Sections] groups them in the order of the talk. Each call
// makes new claims, which the caller may change. Importing the package registers them for [proofs.Named] and
// [proofs.Replay].
package catalogue

import (
	"io/fs"
	"slices"
	"strings"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/talk"
	"example.com/forgetful/proofs/theorem"
)

func init() { proofs.Register(All()...) }

// Section is a group of claims.
type Section struct {
	Title  string
	Claims []*proofs.Claim
	// Proof marks the sections that prove the theorem.
	Proof bool
}

// Sections is the whole catalogue.
func Sections() []Section {
	return []Section{
		{"The hard game", theorem.Game(), true},
		{"The assumptions", theorem.Assumptions(), true},
		{"The proof", theorem.Proof(), true},
		{"The slides, read literally (the proof uses none of these)", talk.Slides(), false},
		{"The preprint's constants, as transcribed", talk.Preprint(), false},
		{"Equivalences, rates and experiments", talk.Comparisons(), false},
	}
}

// All lists every claim.
func All() (claims []*proofs.Claim) {
	for _, section := range Sections() {
		claims = append(claims, section.Claims...)
	}
	return claims
}

// For is what to check when no claim is named: everything or, for regularizers of your own, the proof of the theorem.
func For(subjects []*proofs.Subject) []*proofs.Claim {
	if len(subjects) > 0 {
		return theorem.Claims()
	}
	return All()
}

// Select lists the claims whose names start with any of the prefixes. A prefix that matches nothing is an error.
func Select(prefixes ...string) ([]*proofs.Claim, error) {
	all := All()
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(all, func(c *proofs.Claim) bool { return strings.HasPrefix(c.Name, prefix) }) {
			if _, err := proofs.Named(prefix); err != nil { // which suggests a name
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(all, func(c *proofs.Claim) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(c.Name, prefix) })
	}), nil
}

// ProofFiles names the project's proofs, and the folders that hold them and what they import.
func ProofFiles() (names []string, folders []fs.FS) {
	return []string{"talk.proof", "sharp.proof", "repairs.proof", "ogda.proof"}, []fs.FS{theorem.Files(), talk.Files()}
}
