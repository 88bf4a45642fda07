package proofs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func TestConnectivesNeverGuess(t *testing.T) {
	then := func(c proofs.Comparison) func() proofs.Comparison { return func() proofs.Comparison { return c } }
	for name, c := range map[string]struct {
		comparison proofs.Comparison
		want       theory.Verdict
	}{
		"the zero value":      {proofs.Comparison{}, theory.Undecided},
		"yes and yes":         {proofs.And(yes, nothing, yes), theory.Tested},
		"yes and unknown":     {proofs.And(yes, unknown), theory.Undecided},
		"unknown and no":      {proofs.And(unknown, no), theory.Refuted},
		"yes, inapplicable":   {proofs.And(yes, notApplied), theory.Inapplicable},
		"yes implies no":      {proofs.Implies(yes, no), theory.Refuted},
		"no implies no":       {proofs.And(yes, proofs.Implies(no, no)), theory.Tested},
		"unknown implies no":  {proofs.Implies(unknown, no), theory.Undecided},
		"nearly implies no":   {proofs.Implies(nearly, no), theory.Undecided},
		"unknown implies yes": {proofs.Implies(unknown, yes), theory.Tested},
		"no, given yes":       {proofs.Given(yes, then(no)), theory.Refuted},
		"no, given no":        {proofs.Given(no, then(no)), theory.Inapplicable},
		"yes, given unknown":  {proofs.Given(unknown, then(yes)), theory.Undecided},
		"no, given nearly":    {proofs.Given(nearly, then(no)), theory.Undecided},
		"an undefined side":   {proofs.AtMost("1/0", exact("0").Inv(), exact("1")), theory.Undecided},
		"a strict tie":        {proofs.Below("one", exact("1"), exact("1")), theory.Refuted},
	} {
		assert.Equal(t, c.want, verify(t, only(always(c.comparison))).Verdict, name)
	}
}

func TestForAllLooksAtItsWholeRangeAndNoFurther(t *testing.T) {
	const first, last = 3, 9
	for planted := first - 1; planted <= last+1; planted++ {
		for violation, want := range map[*proofs.Comparison]interval.Truth{&no: interval.No, &unknown: interval.Unknown} {
			if planted < first || planted > last {
				want = interval.Yes
			}
			all := proofs.ForAll(first, last, func(round int) proofs.Comparison {
				if round == planted {
					return *violation
				}
				return yes
			})
			assert.Equal(t, want, all.Holds(), "round %d", planted)
		}
	}
}
