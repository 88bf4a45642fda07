package leap

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
)

// MaxDigits limits [Options.Digits]. Past about six, they can be had only where F is piecewise linear.
const MaxDigits = 15

// MaxRounds is 10¹¹⁰, which is some laps of the slowest built-in learner at the smallest δ.
func MaxRounds() *big.Int { return interval.MustParse("1e110").Num() }

// Options says which rounds to report, and how well.
type Options struct {
	// Rounds is from 1 to [MaxRounds].
	Rounds *big.Int
	// Every reports the multiples of this, and the last round. Nil reports every round.
	Every *big.Int
	// Digits asks for enclosures no wider than 10^−Digits, even when printed outward with two more.
	Digits int
	// AllGaps asks that of [BestGap], [AverageGap] and [MeanGap] too.
	AllGaps bool
}

// Row is one round of a run.
type Row struct {
	T *big.Int
	// Wide is set if no effort gave the digits that were asked for, as inside a sharp turn after a long stage.
	Wide   bool
	values [T]interval.Float
}

// At encloses a quantity in the row's round.
func (r Row) At(q Quantity) interval.Float {
	switch {
	case r.T == nil || q > T:
		return interval.Undefined()
	case q == T:
		return interval.FloatOf(new(big.Rat).SetInt(r.T))
	}
	return r.values[q]
}

// rowTolerance gives three digits over a few laps with most pairs.
const rowTolerance = 3e-8

// Rows encloses some rounds of a match, and finds the effort itself. An error ends the sequence. Where leaps cannot
// get as far, it wraps [theory.ErrUndecided] and names the round that they reached.
func Rows(ctx context.Context, match dynamics.Match, opt Options) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		run, err := New(match, rowTolerance)
		if err == nil {
			err = opt.check()
		}
		if err != nil {
			yield(Row{}, err)
			return
		}
		every := opt.Every
		if every == nil {
			every = big.NewInt(1)
		}
		r := &reporter{opt: opt, readers: []*reader{newReader(run)}}
		for t := new(big.Int); t.Cmp(opt.Rounds) < 0; {
			if t = new(big.Int).Add(t, every); t.Cmp(opt.Rounds) > 0 {
				t.Set(opt.Rounds)
			}
			if row, err := r.row(ctx, t); !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func (opt Options) check() error {
	switch {
	case opt.Rounds == nil || opt.Rounds.Sign() <= 0 || opt.Rounds.Cmp(MaxRounds()) > 0:
		return errors.New("leaps are limited to 1 ≤ rounds ≤ 1e110")
	case opt.Every != nil && opt.Every.Sign() <= 0:
		return errors.New("every must be positive")
	case opt.Digits < 1 || opt.Digits > MaxDigits:
		return fmt.Errorf("leaps are limited to 1 ≤ digits ≤ %d", MaxDigits)
	}
	return nil
}

// reporter answers for rising rounds, from the coarsest run that will do.
type reporter struct {
	opt     Options
	readers []*reader // ever finer
}

func (r *reporter) row(ctx context.Context, t *big.Int) (Row, error) {
	round := interval.FloatOf(new(big.Rat).SetInt(t))
	var best Row
	var furthest *reader
	for level := 0; level < len(r.readers); level++ {
		current := r.readers[level]
		values, err := current.at(ctx, round)
		switch {
		case ctx.Err() != nil:
			return Row{}, ctx.Err()
		case err == nil && r.narrow(&values):
			return Row{T: t, values: values}, nil
		case err == nil:
			if best.T == nil || values[X].Width()+values[Y].Width() < best.values[X].Width()+best.values[Y].Width() {
				best = Row{T: t, Wide: true, values: values}
			}
		case furthest == nil || current.now().Lo > furthest.now().Lo:
			furthest = current
		}
		if level == len(r.readers)-1 && r.worthRefining(round.Lo) {
			r.readers = append(r.readers, newReader(current.Finer()))
		}
	}
	if best.T == nil {
		return Row{}, furthest.err
	}
	return best, nil
}

func (r *reporter) narrow(values *[T]interval.Float) bool {
	asked := []Quantity{X, Y, OneMinusX, OneMinusY, Gap}
	if r.opt.AllGaps {
		asked = append(asked, BestGap, MeanGap, AverageGap)
	}
	limit := 0.97 * math.Pow10(-r.opt.Digits)
	return !slices.ContainsFunc(asked, func(q Quantity) bool { return !(values[q].Width() <= limit) })
}

// worthRefining is false if the finest run so far has used up its budget, or if the last two fell so far short of a
// round that no finer one will reach it.
func (r *reporter) worthRefining(round float64) bool {
	const hopelesslyShort = 1e3
	finest := r.readers[len(r.readers)-1]
	if finest.err != nil && !errors.Is(finest.err, dynamics.ErrTooWide) || finest.level == len(openings)-1 {
		return false
	}
	if finest.err == nil || len(r.readers) < 2 {
		return true
	}
	gain := max(finest.now().Lo/r.readers[len(r.readers)-2].now().Lo, 1)
	return hopelesslyShort*finest.now().Lo*math.Pow(gain, float64(len(openings)-1-finest.level)) > round
}

// reader encloses rising rounds in one walk.
type reader struct {
	*walk
	recent []Block // all those so far that may hold the round last asked for, or a later one
	err    error
}

func newReader(run *Run) *reader { return &reader{walk: run.walkAfter(nil, nil)} }

func (r *reader) at(ctx context.Context, round interval.Float) (values [T]interval.Float, err error) {
	past := func(b Block) bool { return b.At(T).Hi < round.Lo }
	r.recent = slices.DeleteFunc(r.recent, past)
	for r.err == nil && r.now().Lo <= round.Hi {
		var p *passage
		if p, r.err = r.next(ctx); r.err == nil && !past(r.whole(p, one)) {
			r.recent = append(r.recent, r.whole(p, one))
		}
	}
	if r.err != nil {
		return values, r.err
	}
	for q := range values {
		values[q] = interval.Undefined()
	}
	found := false
	for _, b := range r.recent {
		part, ok := b.between(round.Sub(one), round.Sub(one))
		for q := X; ok && q < T; q++ {
			if !found {
				values[q] = part.At(q)
			}
			values[q] = values[q].Hull(part.At(q))
		}
		found = found || ok
	}
	return values, nil
}
