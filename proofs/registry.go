package proofs

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/forgetful/internal/suggest"
)

var registry struct {
	sync.RWMutex
	claims []Claim
}

// Register lets [Named] and [Replay] find these claims by name. Package catalogue registers the project's own when it
// is imported, as a database driver does. It panics on a claim that is not valid, or a name that is taken.
func Register(claims ...*Claim) {
	registry.Lock()
	defer registry.Unlock()
	for _, claim := range claims {
		if err := claim.validate(); err != nil {
			panic(err)
		}
		if slices.ContainsFunc(registry.claims, func(c Claim) bool { return c.Name == claim.Name }) {
			panic("proofs: two claims are registered as " + claim.Name)
		}
		registry.claims = append(registry.claims, *claim)
	}
}

// Named returns a copy of the registered claim with exactly this name.
func Named(name string) (*Claim, error) {
	registry.RLock()
	defer registry.RUnlock()
	var names []string
	for _, claim := range registry.claims {
		if claim.Name == name {
			return &claim, nil
		}
		names = append(names, claim.Name)
	}
	if names == nil {
		return nil, fmt.Errorf(`unknown claim %.40q: none is registered; add import _ "example.com/forgetful/proofs/catalogue"`, name)
	}
	return nil, unknownClaim(name, names)
}

// unknownClaim suggests a name, or else lists the families, which are the parts of the names before the first dot.
func unknownClaim(name string, known []string) error {
	var families []string
	for _, full := range known {
		family, rest, _ := strings.Cut(full, ".")
		if rest == name {
			return suggest.Instead("claim", name, full)
		}
		families = append(families, family)
	}
	families = slices.Compact(slices.Sorted(slices.Values(families)))
	if best, ok := suggest.Closest(name, slices.Concat(known, families)); ok {
		return suggest.Instead("claim", name, best)
	}
	return suggest.Unknown("claim", name, families)
}
