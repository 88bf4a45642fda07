package prover

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
	"example.com/forgetful/prover/kernel"
)

func TestAStatementHoldsOnlyIfItDoesAtEveryValueInTheModel(t *testing.T) {
	between := func(lo, hi string) interval.Real {
		end := func(text string) interval.Real { return interval.Exact(interval.MustParse(text), 64) }
		return end(lo).Hull(end(hi))
	}
	third := interval.Exact(big.NewRat(-1, 3), 64)
	for _, c := range []struct {
		statement string
		value     interval.Real
		want      interval.Truth
	}{
		{"floor(c) = 1000001", between("1000001.2", "1000001.7"), interval.Yes},
		{"floor(c) = -1", third, interval.Yes},
		{"floor(3*c) = -1", third, interval.Yes},
		{"floor(c) >= 2", between("1.9", "2.1"), interval.Unknown},
		{"floor(c) <= 1", between("1.9", "2.1"), interval.Unknown},
		{"1 <= floor(c) <= 2", between("1.9", "2.1"), interval.Yes},
		{"floor(c) >= 0", interval.Real{}, interval.Unknown},
		{"c < -1/3", third, interval.No},
		{"c <= -1/3", third, interval.Yes},
		{"c = 2", between("1.9", "2.1"), interval.Unknown},
		{"c > 2 or c > 1", between("1.9", "2.1"), interval.Yes},
		{"c > 2 and c > 3", between("1.9", "2.1"), interval.No},
		{"c > 2 implies c > 3", between("1.9", "2.1"), interval.Unknown},
		{"max(c, 0) - min(c, 0) = 1/3 and 1/c = -3", third, interval.Yes},
	} {
		statement := check(t, "real c\ntheorem a: "+c.statement).Theorem("a")
		assert.Equal(t, c.want, statement.Holds(Model{Values: map[string]interval.Real{"c": c.value}}), c.statement)
	}
}

// The reader is outside the kernel, so what it says was proved is compared with what was.
func TestATheoremMustBeTheOneThatTheKernelProved(t *testing.T) {
	checked := check(t, "theorem a: 1 > 0\ntheorem b: 2 > 0")
	a, b := checked.Theorem("a"), checked.Theorem("b")
	checked.theorems[a.fact.Index] = checked.theorems[b.fact.Index]
	assert.ErrorContains(t, a.Err(), "something other than a")
	checked.theorems[b.fact.Index] = kernel.Assume(b.fact.Statement)
	assert.ErrorContains(t, b.Err(), "that the file does not assume")
}
