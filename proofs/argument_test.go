package proofs_test

import (
	"context"
	"errors"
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

type hypothesis struct{ proofs.Comparison }

func (hypothesis) Name() string { return "lipschitz" }

type checked struct {
	err        error
	hypotheses []hypothesis
}

func (c checked) Err() error               { return c.err }
func (c checked) Hypotheses() []hypothesis { return c.hypotheses }

func TestATheoremProvesOnlyWithEveryHypothesisDischarged(t *testing.T) {
	resting := func(last proofs.Comparison) checked { return checked{hypotheses: []hypothesis{{yes}, {last}}} }
	for _, c := range []struct {
		theorem checked
		want    theory.Verdict
		reason  string
	}{
		{checked{}, theory.Proved, ""},
		{resting(yes), theory.Proved, ""},
		{resting(no), theory.Inapplicable, "an assumption fails: three = 3 not ≤ 2 (lipschitz)"},
		{resting(notApplied), theory.Inapplicable, "not here (lipschitz)"},
		{resting(unknown), theory.Undecided, "too close"},
		{resting(nearly), theory.Undecided, "only tested"},
		{resting(nothing), theory.Undecided, "compared nothing"},
		{checked{err: errors.New("line 7")}, theory.Undecided, "the proof does not go through: line 7"},
	} {
		steps := proofs.Follows(c.theorem, func(h hypothesis) proofs.Comparison { return h.Comparison })
		r := verify(t, only(always(yes).ProvedBy(from(steps))))
		assert.Equal(t, c.want, r.Verdict, c.reason)
		assert.Contains(t, r.Reason, c.reason)
	}
}
