package main

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/conjecture"
	"example.com/forgetful/theory"
)

// checkLine is a conjecture as it was typed. A witness holds all of it, with one value for each range.
type checkLine struct {
	conjecture.Typed
	learners learnerFlags // a step that is a parameter is given by its name
	ranges   map[string]proofs.Range

	literal string       // of the game, or empty for A_δ
	game    *theory.Game // if it has been read, and has no parameters
	file    string       // that it came from
}

// texts names the parts of the line, as the flags and a witness do. "eta" is the parameter, so the flag is "step".
func (l *checkLine) texts() map[string]*string {
	texts := map[string]*string{"statement": &l.Statement, "from": &l.From, "until": &l.Until, "game": &l.literal}
	for flag, text := range l.learners.byFlag() {
		texts[stepless.Replace(flag)] = *text
	}
	return texts
}

var stepless = strings.NewReplacer("eta", "step")

// lineOf reads a witness of check. It reports false for one of any other claim.
func lineOf(w *proofs.Witness) (l checkLine, ok bool) {
	if w == nil || w.Case["statement"] == nil || w.Case["algo"] == nil {
		return l, false
	}
	for flag, text := range l.learners.byFlag() {
		if w.Case[stepless.Replace(flag)] != nil {
			*text = new(string)
		}
	}
	texts := l.texts()
	l.ranges = map[string]proofs.Range{}
	for name, value := range w.Case {
		if text := texts[name]; text != nil {
			*text = value.String()
		} else {
			l.ranges[name] = proofs.Among(w.Number(name))
		}
	}
	return l, true
}

func (l checkLine) withoutTexts(w proofs.Witness) proofs.Witness {
	w.Case = maps.Clone(w.Case)
	maps.DeleteFunc(w.Case, func(name string, _ proofs.Value) bool { _, isParameter := l.ranges[name]; return !isParameter })
	return w
}

// claim checks the line as far as it can without playing.
func (l checkLine) claim(name string) (*proofs.Claim, proofs.Setting, error) {
	setting := proofs.Setting{Ranges: l.ranges, Texts: map[string]string{}, Command: l.command}
	for name, text := range l.texts() {
		if text != nil && *text != "" {
			setting.Texts[name] = *text
		}
	}
	setting.Learners = func(c proofs.Case) (x, y dynamics.Learner, err error) {
		rules, err := l.learners.rules(nil, parametersOf(c))
		return rules[dynamics.X], rules[dynamics.Y], err
	}
	if l.game != nil || l.literal != "" {
		game, err := l.gameOf()
		if err != nil {
			return nil, setting, fmt.Errorf("--game: %w", err)
		}
		setting.Game = func(c proofs.Case) (*theory.Game, error) { return game(parametersOf(c)) }
	}
	claim, err := l.Claim(name, setting)
	if err != nil {
		return nil, setting, err
	}
	// A mistake in a flag is best reported once, and not as that of some case.
	corner := setting.Corners(1)[0]
	if _, _, err = setting.Learners(corner); err == nil && setting.Game != nil {
		_, err = setting.Game(corner)
	}
	return claim, setting, err
}

func parametersOf(c proofs.Case) parameters {
	known := parameters{}
	for name := range c {
		if n := c.Number(name); n.Present() {
			known[name] = n.Rat
		}
	}
	return known
}

// parseRange reads a value or LO..HI, whose ends must pass the check.
func parseRange(text string, check func(*big.Rat) error) (proofs.Range, error) {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	var ends [2]proofs.Number
	for i, end := range []string{first, last} {
		if strings.HasPrefix(last, ".") && isRange {
			return proofs.Range{}, fmt.Errorf("%.40q has three dots; write a range as LO..HI, and .5 as 0.5", text)
		}
		n, err := interval.Parse(end)
		if err != nil {
			return proofs.Range{}, fmt.Errorf("%w; give a value or LO..HI", err)
		}
		if err := check(n); err != nil {
			return proofs.Range{}, err
		}
		ends[i] = proofs.Number{Rat: n}
	}
	switch lo, hi := ends[0], ends[1]; {
	case lo.Cmp(hi.Rat) > 0:
		return proofs.Range{}, fmt.Errorf("the range %.80s is reversed, and so is empty; put the smaller end first", text)
	case lo.Sign() > 0:
		return proofs.LogUniform(lo, hi), nil
	default:
		return proofs.Uniform(lo, hi), nil
	}
}

// takeStep makes a parameter of a step that is a value or a range. Any other is left as a formula.
func (l *checkLine) takeStep(name string, flag **string) (err error) {
	if *flag == nil {
		return nil
	}
	if _, err := interval.Parse(**flag); err != nil && !strings.Contains(**flag, "..") {
		return nil
	}
	if strings.HasPrefix(**flag, adaptive) {
		return errors.New("for a range of ε, give --let eps=LO..HI and adaptive:eps")
	}
	if l.ranges[name], err = parseRange(**flag, theory.EtaRange.Check); err != nil {
		return fmt.Errorf("--%s: %w", strings.ReplaceAll(name, "_", "-"), err)
	}
	*flag = &name
	return nil
}

// reserved are the names that a regularizer or a results file uses.
var reserved = []string{"x1", "x2", "regularizer", "c2", "c3", "delta_max", "quantity", "observed", "relation", "claimed", "margin", "command"}

func (l *checkLine) let(text string) (err error) {
	name, value, ok := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	_, isText := l.texts()[name]
	_, twice := l.ranges[name]
	switch {
	case !ok:
		return fmt.Errorf("%.40q is not NAME=VALUE or NAME=LO..HI", text)
	case name == "delta" || name == "eta":
		return fmt.Errorf("give %s with --%[1]s", name)
	case twice:
		return fmt.Errorf("%s is given twice", name)
	case isText || slices.Contains(reserved, name):
		return fmt.Errorf("a parameter cannot be named %s, which already has a meaning", name)
	}
	if err := conjecture.CheckName(name); err != nil {
		return err
	}
	if l.ranges[name], err = parseRange(value, func(*big.Rat) error { return nil }); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
