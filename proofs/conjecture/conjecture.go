// Package conjecture makes a claim from an inequality that is typed, as `forgetful check` does:
//
//	typed := conjecture.Typed{Statement: "gap <= 2*delta", From: "T1", Until: "1000/delta"}
//	claim, err := typed.Claim("mine", setting)
//
// The [proofs.Setting] gives the parameters, the game and the learners.
package conjecture

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

// Typed is an inequality that is to hold in every round of a range.
type Typed struct {
	// Statement is two formulas joined by <=, <, >= or >. They may use the parameters, and t, x, y, gap, best_gap,
	// mean_gap and average_gap.
	Statement string
	// From and Until are formulas in the parameters and, on A_δ, T1, T2 and Texit. Both ends are included, and From
	// defaults to 1.
	From, Until string
}

// Claim reads the formulas, whose errors name the part and the column.
func (t Typed) Claim(name string, setting proofs.Setting) (*proofs.Claim, error) {
	t.From = cmp.Or(t.From, "1")
	if t.Until == "" {
		return nil, errors.New("the range of rounds needs an end")
	}
	known := parameters(setting.Parameters())
	for _, name := range known {
		if err := CheckName(name); err != nil {
			return nil, err
		}
	}
	statement, err := parseStatement(t.Statement, known)
	if err != nil {
		return nil, fmt.Errorf("the statement: %w", err)
	}
	from, err := parseEnd("the start of the range", t.From, known, setting.Game == nil)
	if err != nil {
		return nil, err
	}
	until, err := parseEnd("the end of the range", t.Until, known, setting.Game == nil)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(from, until); err != nil {
		return nil, fmt.Errorf("the range from %.40s until %.40s has no rounds: %w", t.From, t.Until, err)
	}
	text := fmt.Sprintf("%s, from round %s until %s", t.Statement, t.From, t.Until)
	return setting.Conjecture(name, text, func(tr *proofs.Trajectory) proofs.Comparison {
		like, values := tr.Real(proofs.MustNumber("0")), known.values(tr)
		return tr.Throughout(from.mark(like, values), until.mark(like, values), statement.checker(like, values))
	}), nil
}

// parameters are the names of a setting's ranges.
type parameters []string

// greek are the other spellings of two parameters.
var greek = map[string]string{"delta": "δ", "eta": "η"}

// spellings lists each name that a formula may use for a parameter, in the order of values.
func (p parameters) spellings() (names []string) {
	for _, name := range p {
		if names = append(names, name); greek[name] != "" {
			names = append(names, greek[name])
		}
	}
	return names
}

func (p parameters) values(tr *proofs.Trajectory) (values []interval.Real) {
	for _, name := range p {
		if values = append(values, tr.Parameter(name)); greek[name] != "" {
			values = append(values, tr.Parameter(name))
		}
	}
	return values
}

var plainName = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// CheckName returns an error unless formulas can use the name for a parameter.
func CheckName(name string) error {
	switch {
	case !plainName.MatchString(name):
		return fmt.Errorf("%.40q is not a name: use letters, digits and _, and start with a letter", name)
	case slices.Contains(slices.Concat(quantityNames, timeNames, []string{"δ", "η"}), name) || formula.IsFunction(name):
		return fmt.Errorf("a parameter cannot be named %s, which already has a meaning", name)
	}
	return nil
}
