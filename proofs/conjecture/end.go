package conjecture

import (
	"errors"
	"fmt"
	"slices"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

// The stage times, in order.
var (
	timeNames = []string{"T1", "T2", "Texit"}
	stages    = []lap.Stage{lap.StageI, lap.StageII, lap.StageIII}
	marks     = []proofs.Mark{proofs.T1, proofs.T2, proofs.Texit}
)

// end is one end of the range. Its functions take the stage times, and then the parameters.
type end struct {
	value   formula.Function
	offsets map[int]formula.Function // the value less each time that it mentions, simplified
	known   int                      // how many values the parameters have
}

func parseEnd(role, text string, known parameters, hasTimes bool) (e end, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", role, err)
		}
	}()
	f, err := formula.Parse(text)
	if err != nil {
		return e, err
	}
	if i := slices.IndexFunc(quantityNames, f.Mentions); i >= 0 {
		return e, errors.New(quantityNames[i] + " is only for the statement")
	}
	names := slices.Concat(timeNames, known.spellings())
	e = end{offsets: map[int]formula.Function{}, known: len(known.spellings())}
	if e.value, err = f.Function(names...); err != nil {
		return e, err
	}
	for i, time := range timeNames {
		if !f.Mentions(time) {
			continue
		}
		if !hasTimes {
			return e, errors.New(time + " is defined only on A_δ")
		}
		less, err := formula.Parse("(" + text + ")-" + time)
		if err != nil {
			return e, err
		}
		if e.offsets[i], err = less.Function(names...); err != nil {
			return e, err
		}
	}
	return e, nil
}

// anchored writes the end as the stage time with that index, plus an offset that needs no time. The index is −1 for
// round 0. The offset is undefined if there is no such form, or if it needs a value that is.
func (e end) anchored(like interval.Real, values []interval.Real) (index int, offset interval.Real) {
	timeless := slices.Concat(make([]interval.Real, len(timeNames)), values)
	for i := range timeNames {
		if offset, _ := formula.Evaluate(e.offsets[i], like)(timeless...); offset.Defined() {
			return i, offset
		}
	}
	offset, _ = formula.Evaluate(e.value, like)(timeless...)
	return -1, offset
}

func (e end) mark(like interval.Real, values []interval.Real) proofs.Mark {
	if i, offset := e.anchored(like, values); i >= 0 {
		return marks[i].Plus(offset)
	}
	evaluate := formula.Evaluate(e.value, like)
	return proofs.RoundOf(func(time proofs.Times) interval.Real {
		times := make([]interval.Real, len(timeNames))
		for i := range times {
			if _, mentioned := e.offsets[i]; mentioned {
				times[i] = time(stages[i])
			}
		}
		t, _ := evaluate(slices.Concat(times, values)...)
		return t
	})
}

// checkOrder refuses a range that is empty whatever the parameters are.
func checkOrder(from, until end) error {
	const prec = 128
	like, unknown := interval.Exact(interval.MustParse("0"), prec), make([]interval.Real, from.known)
	i, first := from.anchored(like, unknown)
	j, last := until.anchored(like, unknown)
	switch {
	case j < 0 && last.Less(like.Frac(1, 1)) == interval.Yes:
		return errors.New("they start at 1")
	case i == j && last.Less(first) == interval.Yes, i > j && last.LessEq(first) == interval.Yes:
		return errors.New("it ends before it starts")
	}
	return nil
}
