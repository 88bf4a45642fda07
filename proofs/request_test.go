package proofs_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func conjecture(check func(*proofs.Trajectory) proofs.Comparison) *proofs.Claim {
	return proofs.Conjecture("mine", "", check)
}

func TestARequestPinsAConjecture(t *testing.T) {
	for name, c := range map[string]struct {
		read  func(*proofs.Trajectory) interval.Real
		least string
		pin   func(*proofs.Request)
		want  string
	}{
		"delta": {func(tr *proofs.Trajectory) interval.Real { return tr.Delta }, "0.01", func(r *proofs.Request) { r.Delta = number("1e-6") }, "1e-6"},
		"eta":   {func(tr *proofs.Trajectory) interval.Real { return tr.Eta }, "0.2", func(r *proofs.Request) { r.Eta = number("0.125") }, "0.125"},
		"L":     {func(tr *proofs.Trajectory) interval.Real { return tr.L.Inv() }, "4", func(r *proofs.Request) { r.L = number("0.375") }, "0.375"},
	} {
		request := about(theory.Entropy(), conjecture(func(tr *proofs.Trajectory) proofs.Comparison {
			return proofs.AtLeast(name, c.read(tr), exact(c.least))
		}))
		assert.Equal(t, theory.Tested, verify(t, request).Verdict, name)
		c.pin(&request)
		for _, r := range bothWays(t, request) {
			require.Equal(t, theory.Refuted, r.Verdict, name)
			assert.Equal(t, c.want, r.Witness.Number(name).String(), "shrinking keeps what is pinned")
			assert.Contains(t, r.Domain, c.want+" as asked")
		}
	}
}

func TestAFieldThatNoClaimReadsIsRefused(t *testing.T) {
	half := number("0.5")
	for message, request := range map[string]proofs.Request{
		"δ is given":             {Delta: half},
		"η is given":             {Eta: half},
		"L is given":             {L: half},
		"c₂ is given":            {C2: half, C3: half, DeltaMax: half},
		"go together":            {C3: half},
		"a regularizer is given": {Subjects: proofs.Builtins()},
	} {
		request.Claims = []*proofs.Claim{always(yes)}
		refused(t, request, message)
	}
}

func TestALongLapIsNotDropped(t *testing.T) {
	request := about(theory.LogBarrier(), conjecture(func(tr *proofs.Trajectory) proofs.Comparison {
		return proofs.AtMost("Texit", tr.Eta.Frac(int64(tr.Texit()), 1), tr.Eta.Frac(1000, 1))
	}))
	assert.Equal(t, theory.Refuted, verify(t, request).Verdict)

	request.Delta, request.Eta = number("0.03"), number("0.2")
	assert.Equal(t, "4692", verify(t, request).Observed.Lo)

	request.Delta = number("1e-9")
	beyond := verify(t, request)
	assert.Equal(t, theory.Undecided, beyond.Verdict)
	assert.Equal(t, 1, beyond.Undecided)
	assert.Contains(t, beyond.Reason, "is not within the 50000 rounds")
}

func TestEveryCaseIsCounted(t *testing.T) {
	answers := []proofs.Comparison{yes, unknown, nothing, notApplied}
	claim := onRange(proofs.Among(number("0"), number("1"), number("2"), number("3")), func(a interval.Real) proofs.Comparison {
		return answers[a.Rat().Num().Int64()]
	})
	for _, r := range bothWays(t, only(claim)) {
		assert.Equal(t, theory.Undecided, r.Verdict)
		assert.Equal(t, 40, r.Cases+r.Empty+r.Inapplicable)
		assert.NotContains(t, []int{r.Cases - r.Undecided, r.Undecided, r.Empty, r.Inapplicable}, 0)
	}
}

func TestMistakesAreErrorsForTheCaller(t *testing.T) {
	drawing := func(draw func(*proofs.Source) int) *proofs.Claim {
		return proofs.Property("mine", "", &proofs.Space[int]{Name: "mine", Samples: 40, Draw: draw}, func(int) proofs.Comparison { return yes })
	}
	for message, claim := range map[string]*proofs.Claim{
		"a claim is nil":     nil,
		`"" checks nothing`:  {},
		`"x" checks nothing`: proofs.Conjecture("x", "", nil),
		"round 0, and rounds start at 1": conjecture(func(tr *proofs.Trajectory) proofs.Comparison {
			return proofs.ForAll(1, tr.Texit(), func(t int) proofs.Comparison { return proofs.AtMost("gap", tr.Gap(t), tr.Gap(t-1)) })
		}),
		"there is no stage": conjecture(func(tr *proofs.Trajectory) proofs.Comparison {
			tr.Time(lap.StageIII + 1)
			return yes
		}),
		"mine panicked: in the check": conjecture(func(*proofs.Trajectory) proofs.Comparison { panic("in the check") }),
		"the space mine panicked: on some draws": drawing(func(s *proofs.Source) int {
			if s.Whole("n", 1, 5) == 3 {
				panic("on some draws")
			}
			return 0
		}),
		"ended its goroutine": conjecture(func(*proofs.Trajectory) proofs.Comparison {
			runtime.Goexit()
			return yes
		}),
		"the range 2..1 is empty": onRange(proofs.Uniform(number("2"), number("1")), func(interval.Real) proofs.Comparison { return yes }),
		"has no logarithm":        onRange(proofs.LogUniform(number("0"), number("1")), func(interval.Real) proofs.Comparison { return yes }),
		"the name is taken":       drawing(func(s *proofs.Source) int { return int(s.Whole("t", 1, 5)) }),
	} {
		refused(t, only(claim), message)
	}
	refused(t, proofs.Request{}, "a request needs claims")
}
