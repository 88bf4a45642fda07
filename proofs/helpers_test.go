package proofs_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

var number = proofs.MustNumber

func exact(text string) interval.Real { return interval.Exact(number(text).Rat, 64) }

// One comparison of each kind.
var (
	yes        = proofs.AtMost("one", exact("1"), exact("2"))
	no         = proofs.AtMost("three", exact("3"), exact("2"))
	unknown    = proofs.AtMost("wide", exact("1").Hull(exact("3")), exact("2"))
	nearly     = proofs.Vanishes("tiny", exact("0").Hull(exact("1e-30")).Big(64))
	nothing    = proofs.And()
	notApplied = proofs.Inapplicable("not here")
)

// onRange is a claim about one parameter, named a.
func onRange(r proofs.Range, check func(a interval.Real) proofs.Comparison) *proofs.Claim {
	space := &proofs.Space[interval.Real]{
		Name: "a", Samples: 40,
		Draw: func(s *proofs.Source) interval.Real { return s.Real(s.Number("a", r)) },
	}
	return proofs.Property("mine.a", "", space, check)
}

func always(c proofs.Comparison) *proofs.Claim {
	return onRange(proofs.Uniform(number("0"), number("1")), func(interval.Real) proofs.Comparison { return c })
}

func about(reg *theory.Regularizer, claim *proofs.Claim) proofs.Request {
	return proofs.Request{Claims: []*proofs.Claim{claim}, Subjects: []*proofs.Subject{proofs.NewSubject(reg)}}
}

func only(claim *proofs.Claim) proofs.Request { return proofs.Request{Claims: []*proofs.Claim{claim}} }

func verify(t *testing.T, request proofs.Request) proofs.Result {
	t.Helper()
	results, err := proofs.Verify(t.Context(), request)
	require.NoError(t, err)
	require.Len(t, results, 1)
	return results[0]
}

// bothWays gives the result of Verify and that of a search.
func bothWays(t *testing.T, request proofs.Request) []proofs.Result {
	t.Helper()
	results, err := proofs.Search(t.Context(), request, proofs.Budget{Seed: 1, Checks: 40})
	require.NoError(t, err)
	return append(results, verify(t, request))
}

// refused checks that Verify and a search both give this error.
func refused(t *testing.T, request proofs.Request, message string) {
	t.Helper()
	_, err := proofs.Verify(t.Context(), request)
	require.ErrorContains(t, err, message)
	_, err = proofs.Search(t.Context(), request, proofs.Budget{Checks: 40})
	require.ErrorContains(t, err, message)
}
