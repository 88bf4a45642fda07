package proofs_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

func TestAWitnessShrinksInsideItsRange(t *testing.T) {
	lo, hi := number("0.0031234"), number("0.0047891")
	for _, r := range []proofs.Range{proofs.Uniform(lo, hi), proofs.LogUniform(lo, hi), proofs.Uniform(lo, hi).Open()} {
		for _, found := range bothWays(t, only(onRange(r, func(interval.Real) proofs.Comparison { return no }))) {
			assert.Equal(t, "0.004", found.Witness.Number("a").String())
		}
	}
}

func TestACheckCannotChangeItsSpace(t *testing.T) {
	end := number("0.5")
	space := &proofs.Space[int]{Name: "mine", Samples: 5, Draw: func(s *proofs.Source) int {
		s.Number("a", proofs.Among(end)).SetInt64(7)
		_, entries := s.Game("game", []int{1}, proofs.Among(end))
		entries[0][0].SetInt64(7)
		return 0
	}}
	r := verify(t, only(proofs.Property("mine", "", space, func(int) proofs.Comparison { return no })))
	assert.Equal(t, "a = 0.5, game = [[0.5]]", r.Witness.Case.String())
}

// typed has every kind of parameter, and one named like the round. Its text is what a draw would have.
func typed(statement string) *proofs.Claim {
	space := &proofs.Space[string]{Name: "typed", Samples: 5, Draw: func(s *proofs.Source) string {
		s.Number("T", proofs.LogUniform(number("1e-30"), number("1e-3")))
		s.Whole("rounds", 5, 500)
		s.Game("game", []int{2, 3}, proofs.Uniform(number("0"), number("1")).Signed())
		proofs.OneOf(s, "learner", dynamics.OMD, dynamics.FTRL)
		return s.Text("statement", statement)
	}}
	return proofs.Property("typed", "", space, func(statement string) proofs.Comparison {
		return map[string]proofs.Comparison{"gap <= 1": yes, "gap < 0": no.At(exact("1e40"))}[statement]
	})
}

func TestAWitnessReplaysFromItsTextAlone(t *testing.T) {
	found := verify(t, only(typed("gap < 0")))
	text, err := json.Marshal(found)
	require.NoError(t, err)
	replay := func(change func(*proofs.Witness)) (proofs.Result, error) {
		var stored proofs.Result
		require.NoError(t, json.Unmarshal(text, &stored))
		change(stored.Witness)
		results, err := proofs.Replay(t.Context(), []proofs.Result{stored}, typed(""))
		if err != nil {
			return proofs.Result{}, err
		}
		return results[0], nil
	}

	same, err := replay(func(*proofs.Witness) {})
	require.NoError(t, err)
	assert.Equal(t, theory.Refuted, same.Verdict)
	assert.Empty(t, same.Fault)
	assert.Equal(t, found.Witness, same.Witness)

	for fault, change := range map[string]func(*proofs.Witness){
		"does not refute":              func(w *proofs.Witness) { w.Case["statement"] = proofs.Text("gap <= 1") },
		"not first in the round":       func(w *proofs.Witness) { w.Round = &interval.Enclosure{Lo: "7", Hi: "7"} },
		"not with the values recorded": func(w *proofs.Witness) { w.Observed = interval.Enclosure{Lo: "4", Hi: "4"} },
	} {
		r, err := replay(change)
		require.NoError(t, err)
		assert.Contains(t, r.Fault, fault)
	}
	for message, change := range map[string]func(*proofs.Witness){
		"T = 0.5 is outside its range": func(w *proofs.Witness) { w.Case["T"] = proofs.Text("0.5") },
		"not a whole number in 5..500": func(w *proofs.Witness) { w.Case["rounds"] = proofs.Whole(4) },
		"the case lacks game":          func(w *proofs.Witness) { delete(w.Case, "game") },
		`no parameter "other"`:         func(w *proofs.Witness) { w.Case["other"] = proofs.Whole(1) },
		"unknown learner":              func(w *proofs.Witness) { w.Case["learner"] = proofs.Text("oftrl") },
	} {
		_, err := replay(change)
		assert.ErrorContains(t, err, message)
	}
}
