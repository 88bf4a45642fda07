package prover

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
)

func TestMain(m *testing.M) { seeded.Main(m, 3000) }

func check(t require.TestingT, text string) *Checked {
	proof, err := Read("mine.proof", strings.NewReader(text))
	require.NoError(t, err)
	checked, err := proof.Check(context.Background())
	require.NoError(t, err)
	return checked
}

// failure is the first step that fails, or empty.
func failure(t *testing.T, text string) string {
	for _, theorem := range check(t, text).Theorems() {
		if err := theorem.Err(); err != nil {
			return err.Error()
		}
	}
	return ""
}

const (
	counting = "state x\nrecursion x starts 0 becomes x + 1\n"
	halving  = "state x\nrecursion x starts 1 becomes x/2\n"
)

func TestProofsThatHold(t *testing.T) {
	for _, text := range []string{
		"theorem a(u, v): u^2 + v^2 >= 2*u*v by square(u - v)",
		"theorem a(u): u > 0 implies u + 1/u >= 2 have u*(u + 1/u - 2) >= 0 by square(u - 1)",
		"theorem a(integer n): n > 0 implies n >= 1",
		"theorem a(u): u - 1 < floor(u) <= max(u, 0)",
		"state a, b recursion a starts 0 becomes t b starts 0 becomes a theorem c: b(1) = 0 by start",
		counting + "theorem a: eventually (x > 5 implies x > 6) at 1 by start",
		"function F(u)\ntheorem a(u, v): u = v implies F(u) = F(v)",
		counting + "phase up from 1 by start until T: x >= 10 keep x = t - 1 rank 10 - x falls 1\ntheorem a: T = 11 by up(T - 1), T",
		halving + "phase down from 1 by start until T: x < 0.01 keep x > 0 rank x falls 0.005\ntheorem a: eventually x < 0.01 at T",
	} {
		assert.Empty(t, failure(t, text), text)
	}
}

func TestAStepThatFailsIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"theorem a(u): u > 0 implies u >= 1": "mine.proof:1: a: cannot show u >= 1",
		"theorem a(u): u/u = 1":              "cannot show u/u = 1",

		counting + "phase up from 1 by start\nkeep x >= 1":  "mine.proof:4: phase up: cannot show x >= 1 in its first round",
		counting + "phase up from 1 by start\nkeep x <= 10": "mine.proof:4: phase up: cannot show that a step keeps x <= 10",
		// The recursion says nothing about round 0.
		counting + "theorem a: x(1) = x(0) + 1 by step(0)": "cannot show x(1) = x(0) + 1",
		// What is supposed of one round is not known of the next.
		counting + "theorem a: t >= 1 and x <= 5 implies x(t + 1) <= 5": "cannot show x(t + 1) <= 5",

		// None of these phases ends.
		counting + "phase up from 1 by start until T: x < 0 keep x >= 0 rank -x falls 1":            "phase up: cannot show that it ends, by the rank -x falls 1",
		counting + "phase up from 1 by start until T: x < 0 keep x >= 0":                            "it has no rank",
		halving + "phase down from 1 by start until T: x <= 0 keep x > 0 rank x falls 1e-30":        "cannot show that it ends",
		halving + "phase down from 1 by start until T: x <= 0 keep x > 0 rank x falls 0":            "cannot show that 0 is positive",
		counting + "phase up from 1 by start until T: x < 0 keep x >= 0 rank x falls 1, -x falls 1": "cannot show that it ends",

		"real c\nassume odd: c < 0 and c > 0\nexample c = 1\ntheorem a: c = 7": "mine.proof:2: the example at mine.proof:3 is not shown to meet",
		"real c\nassume odd: c < 0 and c > 0\ntheorem a: c = 7":                "may be vacuous",
	} {
		assert.Contains(t, failure(t, text), want, text)
	}
}

func TestAFailureReachesOnlyWhatRestsOnIt(t *testing.T) {
	checked := check(t, "lemma bad(u): u >= 0\ntheorem uses: -1 >= 0 by bad(-1)\ntheorem apart: 1 >= 0")
	assert.ErrorContains(t, checked.Theorem("uses").Err(), "mine.proof:1: bad")
	assert.NoError(t, checked.Theorem("apart").Err())
	assert.Len(t, checked.Theorems(), 3)
	assert.ErrorContains(t, WriteCoq(new(strings.Builder), checked), "bad")
}

func TestAStepInALongProofSeesEveryFact(t *testing.T) {
	const crowd = 60
	var lemmas, steps strings.Builder
	for i := range 2 * crowd {
		if i == crowd {
			lemmas.WriteString("assume middle: c >= 5\n")
			steps.WriteString("have u^2 >= 6*u - 9 by square(u - 3)\n")
		}
		fmt.Fprintf(&lemmas, "lemma l%d: c - c^2 <= 1 + %[1]d by square(c - 1/2)\n", i)
		fmt.Fprintf(&steps, "have %d >= 0\n", i)
	}
	for text, fails := range map[string]string{
		"real c example c = 5\n" + lemmas.String() + "theorem a: c >= 5": "",
		"real c example c = 5\n" + lemmas.String() + "theorem a: c >= 6": "cannot show c >= 6",
		"theorem a(u): u^2 + 9 >= 6*u\n" + steps.String() + "qed":        "",
		"theorem a(u): u^2 + 8 >= 6*u\n" + steps.String() + "qed":        "cannot show u^2 + 8 >= 6*u",
	} {
		got := failure(t, text)
		assert.Contains(t, got, fails)
		assert.Equal(t, fails == "", got == "", got)
	}
}

// chain has 40 more lines, each in terms of the one before.
func chain(first, next string) string {
	lines := []string{first}
	for i := range 40 {
		lines = append(lines, fmt.Sprintf(next, i, i+1))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestEveryKindOfStepCountsTowardsTheLimit(t *testing.T) {
	for _, format := range []string{"lemma a%d: 1 > 0\n", "assume a%d: 1 > 0\n", "phase a%d from 1\n"} {
		var text strings.Builder
		for i := range 2001 {
			fmt.Fprintf(&text, format, i)
		}
		_, err := Read("mine.proof", strings.NewReader(text.String()))
		assert.ErrorContains(t, err, "limited to 2000 steps", format)
	}
}

func TestATheoremShowsWhatMustBeAnInteger(t *testing.T) {
	checked := check(t, `
		integer m, stride, unused
		define twice = 2*m
		state x recursion x starts 0 becomes x + stride
		theorem variable(integer n, u): n > 0 implies n >= 1
		theorem constant: twice > 0 implies twice >= 1
		theorem recursive: x(1) = 0 and (t >= 1 implies x(t + 1) - x = x(2) - x(1)) by start, step(1)`)
	assert.Equal(t, "for all integer n, u: n > 0 implies n >= 1", checked.Theorem("variable").String())
	assert.Empty(t, checked.Theorem("variable").Hypotheses())
	for name, want := range map[string]string{"constant": "m is an integer", "recursive": "stride is an integer"} {
		hypotheses := checked.Theorem(name).Hypotheses()
		require.Len(t, hypotheses, 1, name)
		assert.Equal(t, want, hypotheses[0].String())
	}
}

func TestADefinitionTooLargeToOpenIsUnknown(t *testing.T) {
	checked := check(t, "real a, b, c, d\ndefine f(u) = u^12\ntheorem e: f((a + b + c + d)^4) = f((a + b + c + d)^4)")
	assert.Equal(t, interval.Unknown, checked.Theorem("e").Holds(Model{}))
}

func TestMalformedFiles(t *testing.T) {
	loop := fstest.MapFS{"a.proof": {Data: []byte("import b")}, "b.proof": {Data: []byte("\nimport a")}}
	for text, want := range map[string]string{
		"theorem a: 1 <=":                                              "mine.proof:1: expected a number",
		"real c\n\ntheorem a: 2c >= 0":                                 "mine.proof:3: a product needs *",
		"real delta\ntheorem a: detla > 0":                             "delta",
		"theorem a: 1 > 0 by nothing":                                  "unknown fact",
		"theorem a: 1/0 > 0":                                           "division by 0",
		"theorem a: 1 + 1":                                             "expected a condition",
		"real c, c":                                                    "the name c is taken",
		"state x":                                                      "has no recursion",
		"state x, y recursion x starts 0 becomes y":                    "leaves out y",
		"state x recursion x starts x becomes x":                       "only on constants",
		"state x recursion x starts 0 becomes x(t + 1) + 1":            "only on round t",
		counting + "assume small: x <= 1":                              "not of the state",
		counting + "theorem a: x(1/2) = 0":                             "must be an integer",
		counting + "theorem a: eventually x > 0 at 3/2":                "must be an integer",
		halving + "phase down from 1 until T: x <= 0 rank x falls x/2": "must fall by a constant",
		counting + "phase up from 1 until T: x >= 0 theorem a: eventually t = T at T": "may not mention the end",
		counting + "theorem a: eventually x > 5 implies 1 < 0 at 1":                   "holds in any round where P fails",
		"real gap let gap\u034f = 1":                                                  "has U+034F",
		"real a, \u0430":                                                              `mine.proof:1: the name "\u0430" has U+0430`,
		"real A, \u0391":                                                              "has U+0391",
		"real μ, \u00b5":                                                              "has U+00B5",
		"real e\u0301":                                                                "has U+0301",
		"lemma l(\u03bf): 0 < 1":                                                      "has U+03BF",
		"theorem theorem.m\u0430in: 0 < 1":                                            "has U+0430",
		"theorem theorem.main\u034f: 0 < 1":                                           "has U+034F",
		"import \u043eftrl":                                                           "has U+043E",
		chain("let c0: 0 = 0", "let c%[2]d: c%[1]d and c%[1]d"):                       "limited to 200 comparisons",
		chain("let f0(u) = u", "let f%[2]d(u) = 1/f%[1]d(u)"):                         "too large",
		"theorem a: 1 != 2":                                                           "there is no ≠",
		"let one = 1 theorem a: one > 0 by one":                                       "sees with no hint",
		"import missing":                                                              "there is no missing.proof",
		"import a":                                                                    "b.proof:2: a.proof imports itself",
		"\x00\xff\xfe":                                                                "expected a keyword",
		"theorem a: 2^99 > 0":                                                         "an exponent from 0 to 12",
		"theorem a: 1e999999999 > 0":                                                  "mine.proof:1",
		"theorem a: " + strings.Repeat("(", 5000):                                     "nested only",
		"theorem a: " + strings.Repeat("-", 5000):                                     "nested only",
		strings.Repeat("# padding\n", 1<<20):                                          "limited to 128 KiB",
		"real a, b, c, d\ntheorem e: (((a+b+c+d)^12)^12)^12 > 0":                      "too large",
		"theorem a: ((((((9^12)^12)^12)^12)^12)^12)^12 > 0":                           "too large",
	} {
		_, err := Read("mine.proof", strings.NewReader(text), loop)
		assert.ErrorContains(t, err, want, "%.60s", text)
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	const clean = "real δ′\nassume small: δ′ <= 1\nexample δ′ = 0\n# a comment\ntheorem a: 2*δ′ - 1 <= 1\ntheorem b: δ′ >= 0\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	typeset := strings.NewReplacer("<=", "≤", ">=", "≥", "-", "−", "*", "·", " ", "\u00a0", "δ′ =", "δ’ =")
	for _, text := range []string{
		clean, "\ufeff" + clean, utf16, typeset.Replace(clean), strings.ReplaceAll(clean, "′", "'"),
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", "\u2028"),
	} {
		checked := check(t, text)
		assert.NoError(t, checked.Theorem("a").Err(), text)
		assert.ErrorContains(t, checked.Theorem("b").Err(), "mine.proof:6:", text)
	}
}

func TestZeroValuesProveNothing(t *testing.T) {
	_, err := new(Proof).Check(t.Context())
	assert.Error(t, err)
	assert.Error(t, new(Checked).Theorem("a").Err())
	assert.Error(t, Theorem{}.Err())
	assert.Error(t, WriteCoq(new(strings.Builder), new(Checked)))
	assert.False(t, Statement{}.Says("1 > 0"))
}

func TestCheckStopsWithItsContext(t *testing.T) {
	proof, err := Read("mine.proof", strings.NewReader("theorem a: 1 > 0"))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = proof.Check(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}

func FuzzRead(f *testing.F) {
	text, err := os.ReadFile("testdata/awkward.proof")
	require.NoError(f, err)
	f.Add(string(text))
	f.Add(tight)
	f.Fuzz(func(t *testing.T, text string) {
		if proof, err := Read("mine.proof", strings.NewReader(text)); err == nil {
			checked, err := proof.Check(t.Context())
			require.NoError(t, err)
			_ = WriteCoq(new(strings.Builder), checked) // a step may fail, but nothing may panic
		}
	})
}
