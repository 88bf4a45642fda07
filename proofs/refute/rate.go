package refute

import (
	"errors"
	"fmt"
	"math/big"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// Rate is a proposed bound f(T) on a gap.
type Rate struct {
	expr   *formula.Expr // in z = 1/T, which lies in (0, 1] as formulas require
	guards []formula.Guard
}

// ParseRate reads a formula in the round, which may be written T or t.
func ParseRate(text string) (*Rate, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	if f.Mentions("T") && f.Mentions("t") {
		return nil, errors.New("use either T or t for the round, but not both")
	}
	round := formula.Pow(formula.Z, big.NewRat(-1, 1))
	expr, guards, err := f.Bind(map[string]*formula.Expr{"T": round, "t": round})
	if err != nil {
		return nil, err
	}
	return &Rate{expr, guards}, nil
}

// At encloses f(t), for t ≥ 1.
func (r *Rate) At(t *big.Rat) (interval.Real, error) {
	if r == nil || r.expr == nil || t == nil || t.Cmp(big.NewRat(1, 1)) < 0 {
		return interval.Real{}, errors.New("a rate needs a formula, and a round T ≥ 1")
	}
	return r.value(interval.Exact(new(big.Rat).Inv(t), uint(256+2*t.Num().BitLen())), interval.Text(t))
}

// over encloses f on an interval of rounds.
func (r *Rate) over(t interval.Float) (interval.Real, error) {
	const prec = 128
	return r.value(t.Inv().Min(interval.Point(1)).Big(prec).Real(), t.String())
}

func (r *Rate) value(z interval.Real, round string) (interval.Real, error) {
	for _, guard := range r.guards {
		if guard.HoldsAt(z) != interval.Yes {
			return interval.Real{}, fmt.Errorf("the rate is not defined at T = %s: see %s", round, guard.Role)
		}
	}
	return formula.Value(r.expr, z), nil
}
