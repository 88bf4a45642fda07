package proofs_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func from(steps proofs.Comparison) proofs.Argument {
	return func(context.Context, *proofs.Subject, proofs.Request) proofs.Evidence {
		return proofs.Evidence{Domain: "every a", Steps: steps}
	}
}

func TestOnlyAnArgumentThatHoldsProves(t *testing.T) {
	for steps, want := range map[*proofs.Comparison]theory.Verdict{
		&yes: theory.Proved, &notApplied: theory.Inapplicable,
		&no: theory.Undecided, &unknown: theory.Undecided, &nearly: theory.Undecided, &nothing: theory.Undecided,
	} {
		assert.Equal(t, want, verify(t, only(always(yes).ProvedBy(from(*steps)))).Verdict)
		assert.Equal(t, want, verify(t, only(proofs.Deduction("mine", "", from(*steps)))).Verdict)
	}
	hopeful := always(yes)
	hopeful.Expected = theory.Proved
	assert.Equal(t, theory.Tested, verify(t, only(hopeful)).Verdict)
}

func TestAProvedClaimStillChecksItsCases(t *testing.T) {
	proved := verify(t, only(always(yes).ProvedBy(from(yes))))
	assert.Equal(t, 40, proved.Cases)
	assert.Equal(t, "one", proved.Quantity)
	assert.Equal(t, "every a", proved.Domain)

	contradicted := verify(t, only(always(no).ProvedBy(from(yes))))
	assert.Equal(t, theory.Refuted, contradicted.Verdict)
	assert.NotNil(t, contradicted.Witness)
	assert.True(t, contradicted.Failed(true))
}

func TestAnArgumentCanStopAtAHypothesis(t *testing.T) {
	stops := func(context.Context, *proofs.Subject, proofs.Request) proofs.Evidence {
		new(proofs.Source).Require(no)
		return proofs.Evidence{Domain: "every a", Steps: yes}
	}
	assert.Equal(t, theory.Inapplicable, verify(t, only(proofs.Deduction("mine", "", stops))).Verdict)
}
