package theory

import (
	"errors"
	"fmt"
	"slices"

	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/interval"
)

// Verdict is what is known about a claim. The zero value claims nothing.
type Verdict uint8

// The first four are in order of strength.
const (
	Undecided    Verdict = iota // precision or budget ran out
	Tested                      // no violation in the stated number of random cases
	Certified                   // true at the listed instances, with all rounding accounted for
	Proved                      // true for every parameter in the stated domain
	Refuted                     // false, with a certified witness
	Measured                    // the statement names no constant; this is the constant observed
	Vacuous                     // it says nothing at any reachable horizon
	Inapplicable                // its hypothesis is not met
)

var verdictNames = []string{"undecided", "tested", "certified", "proved", "refuted", "measured", "vacuous", "inapplicable"}

func (v Verdict) String() string {
	if int(v) >= len(verdictNames) {
		return fmt.Sprintf("Verdict(%d)", v)
	}
	return verdictNames[v]
}

// ErrUndecided is wrapped by errors that mean precision or budget ran out, and not that the input was bad.
var ErrUndecided = errors.New("undecided")

// Holds reports whether the verdict is tested, certified or proved.
func (v Verdict) Holds() bool { return Tested <= v && v <= Proved }

// When is v if the claim is certainly true, Refuted if it is certainly false, and otherwise Undecided.
func (v Verdict) When(truth interval.Truth) Verdict {
	switch truth {
	case interval.Yes:
		return v
	case interval.No:
		return Refuted
	default:
		return Undecided
	}
}

// MarshalText writes the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *Verdict) UnmarshalText(text []byte) error {
	i := slices.Index(verdictNames, string(text))
	if i < 0 {
		return suggest.Unknown("verdict", string(text), verdictNames)
	}
	*v = Verdict(i)
	return nil
}
