package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// learnerFlags describes both players, for any command that embeds it. Each flag is kept as it was typed, and is nil
// if it was not given, so a command may put another text in its place before it asks for the rules.
type learnerFlags struct {
	Algo     *string `placeholder:"A" help:"oftrl, ftrl, oomd or omd; or omwu or ogda, which also set the regularizer."`
	Reg      *string `placeholder:"R" help:"${reg} The default is entropy."`
	Eta      *string `placeholder:"H" help:"The step size, from 1e-9 to 1e6, or adaptive:ε."`
	Discount *string `placeholder:"G" help:"For ftrl and oftrl, multiply the sum of losses by 0 < G ≤ 1 before adding each loss. G may use delta, as in 1-delta/10."`
	Start    *string `placeholder:"P,…" help:"The first strategy, with a probability for each action. The default minimises the regularizer."`

	YAlgo     *string `placeholder:"A" help:"The y-player's algorithm, if it differs."`
	YReg      *string `placeholder:"R" help:"The y-player's regularizer, if it differs."`
	YEta      *string `placeholder:"H" help:"The y-player's step size, if it differs."`
	YDiscount *string `placeholder:"G" help:"The y-player's discount, if it differs."`
	YStart    *string `placeholder:"P,…" help:"The y-player's first strategy, if it differs."`
}

// byFlag names each field as its flag does.
func (f *learnerFlags) byFlag() map[string]**string {
	return map[string]**string{
		"algo": &f.Algo, "reg": &f.Reg, "eta": &f.Eta, "discount": &f.Discount, "start": &f.Start,
		"y-algo": &f.YAlgo, "y-reg": &f.YReg, "y-eta": &f.YEta, "y-discount": &f.YDiscount, "y-start": &f.YStart,
	}
}

// words gives the same flags again, with the values that the rules have in place of any parameters.
func (f learnerFlags) words(rules [2]dynamics.Rule) (words []string) {
	given := f.byFlag()
	for i, prefix := range []string{"", "y-"} {
		rule := rules[i]
		add := func(flag string, value func() string) {
			if *given[prefix+flag] != nil {
				words = append(words, "--"+prefix+flag, value())
			}
		}
		add("algo", func() string { return **given[prefix+"algo"] })
		add("reg", rule.Regularizer.String)
		add("eta", rule.Step.String)
		add("discount", func() string { return interval.Text(rule.Discount) })
		add("start", func() string {
			var texts []string
			for _, p := range rule.First {
				texts = append(texts, interval.Text(p))
			}
			return strings.Join(texts, ",")
		})
	}
	return words
}

// parameters are the names that the flags may use, such as delta.
type parameters map[string]*big.Rat

// rules returns the two learners, indexed by dynamics.X and dynamics.Y. The x-player is OMWU with the default step,
// changed by its flags, and the y-player is the x-player changed by its own. With a nil default, --eta is needed.
// Whether the rules suit the game is left to [dynamics.Match.Check].
func (f learnerFlags) rules(defaultEta *big.Rat, known parameters) (rules [2]dynamics.Rule, err error) {
	if f.Eta == nil && defaultEta == nil {
		return rules, errors.New("missing flags: --eta=H")
	}
	x := playerFlags{"--", f.Algo, f.Reg, f.Eta, f.Discount, f.Start}
	y := playerFlags{"--y-", f.YAlgo, f.YReg, f.YEta, f.YDiscount, f.YStart}
	rules[dynamics.X], err = x.change(dynamics.OMWU(dynamics.Constant(defaultEta)), known)
	if err != nil {
		return rules, err
	}
	rules[dynamics.Y], err = y.change(rules[dynamics.X], known)
	return rules, err
}

// playerFlags is one player's half of learnerFlags.
type playerFlags struct {
	prefix                          string
	algo, reg, eta, discount, start *string
}

// change applies whichever flags were given to a rule.
func (p playerFlags) change(rule dynamics.Rule, known parameters) (dynamics.Rule, error) {
	var err error
	read := func(name string, text *string, set func(text string) error) {
		if text == nil || err != nil {
			return
		}
		if failure := set(*text); failure != nil {
			err = fmt.Errorf("%s%s: %w", p.prefix, name, failure)
		}
	}
	read("reg", p.reg, func(text string) (err error) {
		rule.Regularizer, err = parseRegularizer(text, known)
		return err
	})
	read("eta", p.eta, func(text string) (err error) {
		rule.Step, err = parseStep(text, known)
		return err
	})
	read("algo", p.algo, func(text string) error {
		algorithm, implied, err := dynamics.ParseAlgorithm(text)
		if implied != nil && p.reg != nil && rule.Regularizer.String() != implied.String() {
			return fmt.Errorf("%s uses the %s regularizer; for another, choose %v", text, implied, algorithm)
		}
		rule.Algorithm, rule.Regularizer = algorithm, cmp.Or(implied, rule.Regularizer)
		if algorithm.Mirror() {
			rule.Discount = nil // mirror descent does not take over the x-player's
		}
		return err
	})
	read("discount", p.discount, func(text string) (err error) {
		rule.Discount, err = exactValue(text, known)
		return err
	})
	read("start", p.start, func(text string) (err error) {
		rule.First, err = parseStrategy(text, known)
		return err
	})
	return rule, err
}

// exactValue reads a formula whose value is a fraction.
func exactValue(text string, known parameters) (*big.Rat, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	if f.Mentions("delta") && known["delta"] == nil {
		return nil, errors.New("delta has no value without --delta")
	}
	variables := map[string]*formula.Expr{}
	for name, value := range known {
		variables[name] = formula.Const(value)
	}
	value, guards, err := f.Bind(variables)
	if err != nil {
		return nil, err
	}
	anywhere := interval.Exact(big.NewRat(1, 2), 256) // the guards are constants
	for _, guard := range guards {
		if guard.HoldsAt(anywhere) != interval.Yes {
			return nil, fmt.Errorf("it is not defined: see %s", guard.Role)
		}
	}
	if value.Rat() == nil {
		return nil, fmt.Errorf("%.40q is not an exact fraction; use only + - * / and whole powers", text)
	}
	return new(big.Rat).Set(value.Rat()), nil
}

// numeric replaces a formula that uses parameters by its value, and leaves any other text as it is.
func (known parameters) numeric(text string) (string, error) {
	if f, err := formula.Parse(text); err != nil || !known.usedBy(f) {
		return text, nil //nolint:nilerr // the caller reads it as a number, and says what it wants
	}
	value, err := exactValue(text, known)
	if err != nil {
		return "", err
	}
	return interval.Text(value), nil
}

func (known parameters) usedBy(f *formula.Formula) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(known)), f.Mentions)
}

func parseRegularizer(text string, known parameters) (*theory.Regularizer, error) {
	if name, parameter, has := strings.Cut(text, ":"); has {
		value, err := known.numeric(parameter)
		if err != nil {
			return nil, err
		}
		return theory.Parse(name + ":" + value)
	}
	if f, err := formula.Parse(text); err == nil && known.usedBy(f) {
		values := map[string]string{}
		for name, value := range known {
			values[name] = interval.Text(value)
		}
		text = f.Substitute(values)
	}
	return theory.Parse(text)
}

const adaptive = "adaptive:"

func parseStep(text string, known parameters) (dynamics.Step, error) {
	number := strings.TrimPrefix(text, adaptive)
	value, err := known.numeric(number)
	if err != nil {
		return dynamics.Step{}, err
	}
	return dynamics.ParseStep(strings.TrimSuffix(text, number) + value)
}

func parseStrategy(text string, known parameters) (strategy []*big.Rat, err error) {
	for number := range strings.SplitSeq(text, ",") {
		if number, err = known.numeric(number); err != nil {
			return nil, err
		}
		p, err := interval.Parse(number)
		if err != nil {
			return nil, fmt.Errorf("%w; give probabilities with commas between them, such as 0.9,0.1", err)
		}
		strategy = append(strategy, p)
	}
	return strategy, nil
}
