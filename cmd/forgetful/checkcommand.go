package main

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

const (
	// steppedRounds is the latest round to which a witness's command steps, if it could leap. That takes about a second.
	steppedRounds = 1_000_000
	// mostLeapDigits is about what leaps can give outright.
	mostLeapDigits = 7
	// inlineBytes is the longest game that a command spells out, if it has a file.
	inlineBytes = 400
)

// command is the run that ends in the witness's round. There is none if that round is only enclosed.
func (l checkLine) command(w proofs.Witness) []string {
	known := parametersOf(l.withoutTexts(w).Case)
	rules, err := l.learners.rules(nil, known)
	t := w.ExactRound()
	if err != nil || !t.Present() {
		return nil
	}
	words := slices.Concat([]string{"forgetful", "run"}, l.learners.words(rules))
	match := dynamics.Match{Game: theory.HardGame(known["delta"]), X: rules[dynamics.X], Y: rules[dynamics.Y]}
	if l.game == nil && l.literal == "" {
		words = append(words, "--delta", interval.Text(known["delta"]))
	} else {
		gameOf, _ := l.gameOf() // the witness has been played
		match.Game, _ = gameOf(known)
		words = append(words, "--game", l.gameWord(match.Game))
	}
	words = append(words, "--rounds", t.String(), "--last")
	if strings.Contains(l.Statement, "_gap") {
		words = append(words, "--all-gaps")
	}
	digits, usual := digitsToShow(w.Inequality), defaultDigits
	if t.Cmp(big.NewRat(steppedRounds, 1)) > 0 && leap.Check(match) == nil {
		words, usual = append(words, "--leap"), leapDigits
		if digits > mostLeapDigits { // a value that small is printed to the digits of its own size
			digits = usual
		}
	}
	if digits > usual {
		words = append(words, "--digits", strconv.Itoa(digits))
	}
	return words
}

func (l checkLine) gameWord(game *theory.Game) string {
	if l.game != nil && l.file != "" && (l.literal == "" || len(l.literal) > inlineBytes) {
		return l.file
	}
	return literalOf(game)
}

// digitsToShow is enough to tell the two sides apart, outright and relative to their size.
func digitsToShow(q *proofs.Inequality) int {
	if q == nil {
		return 0
	}
	observed, _, errObserved := decimal.Ends(q.Observed)
	claimed, _, errClaimed := decimal.Ends(q.Claimed)
	if errObserved != nil || errClaimed != nil {
		return 0
	}
	apart := interval.FloatOf(observed.Sub(observed, claimed)).Mag()
	if apart = min(apart, math.Abs(q.Margin)); apart == 0 {
		return 0
	}
	return int(math.Ceil(-math.Log10(apart / 2)))
}
