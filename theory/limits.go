package theory

import (
	"fmt"
	"math/big"

	"example.com/forgetful/interval"
)

// Range is a closed range that a parameter must lie in.
type Range struct {
	Name   string
	Lo, Hi *big.Rat
}

// The limits on δ and η.
var (
	DeltaRange = Range{"δ", interval.MustParse("1e-100"), half}
	EtaRange   = Range{"η", interval.MustParse("1e-9"), interval.MustParse("1e6")}
)

// Check returns an error that names the limit if value is outside the range.
func (r Range) Check(value *big.Rat) error {
	if value == nil || value.Cmp(r.Lo) < 0 || value.Cmp(r.Hi) > 0 {
		return fmt.Errorf("%s is limited to %s ≤ %[1]s ≤ %[3]s", r.Name, interval.Text(r.Lo), interval.Text(r.Hi))
	}
	return nil
}
