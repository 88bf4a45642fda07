package proofs_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/prover"
	"example.com/forgetful/theory"
)

const threeKindsOfHypothesis = `
real δ, c
function F(u)
assume game: 0 < δ
assume large: c >= 2
assume positive(u): F(u) >= u^2
example δ = 1, c = 2, F(u) = u^2
theorem sum: F(1) + c + δ > 3 by positive(1)
theorem wrong: F(1) + c + δ > 4 by positive(1)
`

func checked(t *testing.T, text string) *prover.Checked {
	proof, err := prover.Read("mine.proof", strings.NewReader(text))
	require.NoError(t, err)
	file, err := proof.Check(t.Context())
	require.NoError(t, err)
	return file
}

func TestATheoremProvesOnlyWithEveryHypothesisEstablished(t *testing.T) {
	file := checked(t, threeKindsOfHypothesis)
	value := func(n int64) interval.Real { return interval.Exact(big.NewRat(n, 1), 64) }
	because := func(c proofs.Comparison) func(*proofs.Grounds) {
		return func(g *proofs.Grounds) { g.Facts[0].Because = c }
	}
	for name, c := range map[string]struct {
		theorem string
		change  func(*proofs.Grounds)
		want    theory.Verdict
		reason  string
	}{
		"all established":  {"sum", because(yes), theory.Proved, ""},
		"a step fails":     {"wrong", because(yes), theory.Undecided, "mine.proof:9: wrong: cannot show F(1) + c + δ > 4"},
		"no such theorem":  {"other", because(yes), theory.Undecided, "no theorem"},
		"a fact fails":     {"sum", because(no), theory.Inapplicable, "an assumption fails: three = 3 not ≤ 2"},
		"not applied":      {"sum", because(notApplied), theory.Inapplicable, "not here"},
		"unknown":          {"sum", because(unknown), theory.Undecided, "too close"},
		"only tested":      {"sum", because(nearly), theory.Undecided, "only tested"},
		"nothing compared": {"sum", because(nothing), theory.Undecided, "nothing establishes positive"},
		"a weaker fact":    {"sum", func(g *proofs.Grounds) { g.Facts[0].Formula = "F(u) >= u^2 - 1" }, theory.Undecided, "nothing establishes positive"},
		"another domain":   {"sum", func(g *proofs.Grounds) { g.Domain = []string{"0 <= δ"} }, theory.Undecided, "nothing establishes game"},
		"a value fails":    {"sum", func(g *proofs.Grounds) { g.Model.Values["c"] = value(1) }, theory.Inapplicable, "large, that c >= 2"},
		"a value is wide":  {"sum", func(g *proofs.Grounds) { g.Model.Values["c"] = value(1).Hull(value(3)) }, theory.Undecided, "large"},
		"one value of a variable is not all": {"sum", func(g *proofs.Grounds) {
			g.Facts, g.Model.Values["u"] = nil, value(0)
			g.Model.Functions = map[string]func(...interval.Real) interval.Real{"F": func(...interval.Real) interval.Real { return value(0) }}
		}, theory.Undecided, "nothing establishes positive"},
	} {
		grounds := proofs.Grounds{
			Domain: []string{"δ > 0"},
			Facts:  []proofs.Ground{{Formula: "u*u <= F(u)", Because: yes}},
			Model:  prover.Model{Values: map[string]interval.Real{"c": value(2)}},
		}
		c.change(&grounds)
		r := verify(t, only(always(yes).ProvedBy(from(proofs.Follows(file.Theorem(c.theorem), grounds)))))
		assert.Equal(t, c.want, r.Verdict, name)
		assert.Contains(t, r.Reason, c.reason, name)
	}
}

func TestNoHypothesisIsHiddenInASortOrAVariable(t *testing.T) {
	file := checked(t, `
		integer n
		real c
		assume positive: n > 0
		assume small(d): c*d <= 1
		example n = 1, c = 0
		theorem whole: n >= 1
		theorem scaled: 5*c <= 1 by small(5)`)
	at := func(n *big.Rat) proofs.Grounds {
		return proofs.Grounds{Model: prover.Model{Values: map[string]interval.Real{"n": interval.Exact(n, 64)}}}
	}
	for i, c := range []struct {
		theorem string
		grounds proofs.Grounds
		want    theory.Verdict
	}{
		{"whole", at(big.NewRat(2, 1)), theory.Proved},
		{"whole", at(big.NewRat(1, 2)), theory.Inapplicable},
		{"whole", proofs.Grounds{Domain: []string{"n > 0", "floor(n) = n"}}, theory.Proved},
		{"whole", proofs.Grounds{Domain: []string{"n > 0"}}, theory.Undecided},
		{"scaled", proofs.Grounds{Domain: []string{"c*d <= 1"}}, theory.Undecided},
	} {
		r := verify(t, only(always(yes).ProvedBy(from(proofs.Follows(file.Theorem(c.theorem), c.grounds)))))
		assert.Equal(t, c.want, r.Verdict, "case %d", i)
	}
}

func TestTheTheoremsOfAFileAreClaimsOnItsHypotheses(t *testing.T) {
	results, err := proofs.Verify(t.Context(), proofs.Request{Claims: proofs.Theorems(checked(t, threeKindsOfHypothesis))})
	require.NoError(t, err)
	require.Len(t, results, 2)
	assert.Equal(t, theory.Proved, results[0].Verdict)
	assert.Equal(t, "all values of its symbols with game: 0 < δ; large: c >= 2; positive: for all u: F(u) >= u^2", results[0].Domain)
	assert.Equal(t, theory.Undecided, results[1].Verdict)
}
