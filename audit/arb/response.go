package main

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// regularizer keeps the text by which regularizers.py knows it.
type regularizer struct {
	*theory.Regularizer
	text string
}

func regularizers(texts ...string) (list []regularizer) {
	for _, text := range texts {
		list = append(list, regularizer{theory.MustParse(text), text})
	}
	return list
}

var (
	closedForms = regularizers("entropy", "euclidean", "logbarrier", "tsallis:1/2")
	// Arb must solve for these in every round, so they get short runs.
	steepRoots = regularizers("tsallis:1/3", "tsallis:9/10", "x*log(x)+x^2")
	otherRoots = regularizers("tsallis:1/1000", "tsallis:999/1000", "tsallis:500001/1000000", "tsallis:7/11",
		"1/x", "x^4", "exp(x)", "x^(3/2)", "x1*log(x1)+2*x2*log(x2)")
)

func (a *audit) regularizer() regularizer {
	return pick(a, pick(a, closedForms, closedForms, steepRoots, otherRoots, otherRoots)...)
}

// argument is often at a kink, or just beside it: F reaches 0 at 1, 3/2, e − 1 or 4 for those that clip.
func (a *audit) argument() interval.Big {
	prec := a.precision()
	if a.oneIn(2) {
		return a.bigNear(int64(a.within(pick(a, 2, 10, 70, 1100))), prec)
	}
	kink := interval.Point(pick(a, 0, 1, 1, 1.5, 1.718281828459045, 4, 745, 1e18) * pick(a, 1.0, -1.0)).Big(prec)
	return pick(a, kink, kink.Add(a.bigNear(-int64(a.IntN(120)), prec)))
}

func (k kind[T]) response(a *audit, r regularizer, like T) {
	f := theory.Bind(r.Regularizer, like)
	for range 2 { // the second call starts from the first one's root
		u := like.FromBig(a.argument())
		if a.oneIn(5) {
			u = like.FromRat(a.fraction())
		}
		s := f(u)
		a.emit("F", r.text, k.show(u), k.show(s.X), k.show(s.Z))
	}
}

func responses(a *audit) {
	r, like := a.regularizer(), interval.Exact(new(big.Rat), min(a.precision(), 1500))
	floats.response(a, r, interval.Float{})
	doubles.response(a, r, interval.Double{})
	if a.oneIn(2) {
		bigs.response(a, r, like.Big(like.Prec()))
	} else {
		reals.response(a, r, like)
	}
}

func ranges(a *audit) {
	r := a.regularizer()
	over, u := r.Ranges(), pick(a, a.argument().Float(), a.floatInterval())
	s := over.F(u)
	a.emit("F", r.text, showFloat(u), showFloat(s.X), showFloat(s.Z))
	// A slope needs two distinct arguments.
	if u.Hi += a.below(1+u.Mag(), 52); u.Bounded() {
		near := over.F(pick(a, u.Lower(), u.Upper()))
		a.emit("slope", r.text, showFloat(u), showFloat(over.Slope(over.F(u))))
		if slope, ok := over.SlopeNear(near, u.Width()); ok {
			a.emit("slope", r.text, showFloat(u), showFloat(slope))
		}
	}
}
