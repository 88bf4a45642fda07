package theory

import (
	"fmt"
	"math/big"

	"example.com/forgetful/interval"
)

// Range is the closed range that a parameter is limited to.
type Range uint8

// The limits on δ and η.
const (
	DeltaRange Range = iota // 1e-100 ≤ δ ≤ ½
	EtaRange                // 1e-9 ≤ η ≤ 1e6
)

var limits = [...]struct {
	name   string
	lo, hi *big.Rat
}{
	DeltaRange: {"δ", interval.MustParse("1e-100"), half},
	EtaRange:   {"η", interval.MustParse("1e-9"), interval.MustParse("1e6")},
}

// Lo is the least value in the range.
func (r Range) Lo() *big.Rat { return new(big.Rat).Set(limits[r].lo) }

// Hi is the largest value in the range.
func (r Range) Hi() *big.Rat { return new(big.Rat).Set(limits[r].hi) }

// Check returns an error that names the limit if value is outside the range.
func (r Range) Check(value *big.Rat) error {
	l := limits[r]
	if value == nil || value.Cmp(l.lo) < 0 || value.Cmp(l.hi) > 0 {
		return fmt.Errorf("%s is limited to %s ≤ %[1]s ≤ %[3]s", l.name, interval.Text(l.lo), interval.Text(l.hi))
	}
	return nil
}
