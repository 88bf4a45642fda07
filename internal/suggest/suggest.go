// Package suggest words the error for a mistyped name.
package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the known name nearest to name, if it is near enough to be a likely slip.
func Closest(name string, known []string) (string, bool) {
	if len(known) == 0 {
		return "", false
	}
	name = strings.ToLower(name)
	distance := func(s string) int { return levenshtein.ComputeDistance(name, strings.ToLower(s)) }
	best := slices.MinFunc(known, func(a, b string) int { return cmp.Or(distance(a)-distance(b), strings.Compare(a, b)) })
	return best, distance(best) <= (len(name)+1)/3
}

// Instead is the error for a name that was probably meant as another.
func Instead(kind, name, meant string) error {
	return fmt.Errorf("unknown %s %.40q (did you mean %s?)", kind, name, meant)
}

// Unknown is the error for a name that is not among the known ones.
func Unknown(kind, name string, known []string) error {
	if best, ok := Closest(name, known); ok {
		return Instead(kind, name, best)
	}
	return Among(kind, name, known)
}

// Among is the error for an unknown name that lists the known ones.
func Among(kind, name string, known []string) error {
	return fmt.Errorf("unknown %s %.40q; choose from %s", kind, name, strings.Join(slices.Sorted(slices.Values(known)), ", "))
}
