package main

import (
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

// kind is how to draw and write one kind of enclosure.
type kind[T interval.Arithmetic[T]] struct {
	draw func(*audit) T
	show func(T) string
}

var (
	floats  = kind[interval.Float]{(*audit).floatInterval, showFloat}
	doubles = kind[interval.Double]{(*audit).double, showDouble}
	bigs    = kind[interval.Big]{(*audit).bigInterval, showBig}
	reals   = kind[interval.Real]{(*audit).real, showReal}
)

type named[F any] struct {
	name string
	f    F
}

// operation writes one case of a random operation.
func (k kind[T]) operation(a *audit) {
	x := k.draw(a)
	if a.oneIn(10) {
		x = x.Add(x.FromFloat(1)) // near 1, where log and powers cancel
	}
	pick(a, k.unary, k.unary, k.unary, k.binary, k.binary, k.binary, k.binary, k.power, k.comparison, k.conversion)(a, x)
}

func (k kind[T]) unary(a *audit, x T) {
	type op = named[func(T) T]
	o := pick(a, op{"inv", T.Inv}, op{"sqrt", T.Sqrt}, op{"exp", T.Exp}, op{"exp", T.Exp}, op{"log", T.Log},
		pick(a, op{"neg", T.Neg}, op{"abs", T.Abs}, op{"lower", T.Lower}, op{"upper", T.Upper}))
	if (o.name == "sqrt" || o.name == "log") && !a.oneIn(5) {
		x = x.Abs()
	}
	a.emit(o.name, k.show(x), k.show(o.f(x)))
}

// partner is often close to ±x, for cancellation and ties.
func (k kind[T]) partner(a *audit, x T) T {
	if !a.oneIn(3) {
		return k.draw(a)
	}
	y := pick(a, x, x.Lower(), x.Upper(), x.Add(x.Mul(x.FromFloat(a.below(1, 120)))))
	return pick(a, y, y, y.Neg())
}

func (k kind[T]) binary(a *audit, x T) {
	type op = named[func(T, T) T]
	o := pick(a, op{"add", T.Add}, op{"sub", T.Sub}, op{"mul", T.Mul}, op{"div", T.Div},
		pick(a, op{"min", T.Min}, op{"max", T.Max}, op{"hull", T.Hull}))
	y := k.partner(a, x)
	a.emit(o.name, k.show(x), k.show(y), k.show(o.f(x, y)))
}

func (k kind[T]) comparison(a *audit, x T) {
	type op = named[func(T, T) interval.Truth]
	o, y := pick(a, op{"less", T.Less}, op{"lesseq", T.LessEq}), k.partner(a, x)
	a.emit(o.name, k.show(x), k.show(y), o.f(x, y))
}

func (k kind[T]) power(a *audit, x T) {
	p := big.NewRat(int64(a.within(9)), pick[int64](a, 1, 1, 2, 3, 7))
	if a.oneIn(5) { // the last three are past the 64 bits that are taken by squaring
		p = interval.MustParse(pick(a, "1e-9", "0.999", "64", "-1001", "1000001/2", "18446744073709551616", "18446744073709551617", "-1e30"))
	}
	if !p.IsInt() && !a.oneIn(5) {
		x = pick(a, x.Abs(), x.Abs(), x.Abs(), x.Abs().Hull(x.FromFloat(0)), x.FromBig(interval.Float{Hi: 1}.Big(2)))
	}
	a.emit("pow", p.RatString(), k.show(x), k.show(interval.Pow(x, p)))
}

func (k kind[T]) conversion(a *audit, x T) {
	switch a.IntN(6) {
	case 0:
		a.emit("same", k.show(x), showFloat(x.Float()))
	case 1:
		a.emit("same", k.show(x), showBig(x.Big(a.precision())))
	case 2:
		b := a.bigInterval()
		a.emit("same", showBig(b), k.show(x.FromBig(b)))
	case 3:
		f := a.floatInterval()
		a.emit("same", showFloat(f), showDouble(f.Double()))
	case 4:
		f := pick(a, a.float(), a.float(), a.float(), math.Inf(1), math.NaN())
		a.emit("same", showFloat(interval.Point(f)), k.show(x.FromFloat(f)))
	default:
		// The operand is written without Big's help, so this also checks how showBig reads far exponents.
		r, exp := a.fraction(), a.exponent()
		a.emit("same", showExact(r, 0), k.show(x.FromRat(r)))
		a.emit("same", showExact(r, exp), showBig(shifted(interval.BigOf(r, a.precision()), exp)))
	}
}

type ball[T any] interface {
	Split(scale int) (T, float64)
	Widen(radius float64, scale int) T
}

func splitAndWiden[T ball[T]](a *audit, x T, scale int, show func(T) string) {
	centre, radius := x.Split(scale)
	a.emit("split", scale, show(x), show(centre), showFloat(interval.Point(radius)))
	radius = math.Abs(a.float())
	a.emit("widen", scale, show(x), showFloat(interval.Point(radius)), show(x.Widen(radius, scale)))
}

func balls(a *audit) {
	splitAndWiden(a, a.double(), a.within(pick(a, 110, 1000)), showDouble)
	x := a.bigInterval()
	splitAndWiden(a, x, int(pick(a, a.exponent(), x.Log2Above()-int64(x.Prec()))), showBig)
	// The sharp case is the greatest n that is accepted.
	n, relative := uint(0), a.oneIn(2)
	for step := uint(1 << 61); step > 0; step /= 2 {
		if x.Narrow(n+step, relative) {
			n += step
		}
	}
	a.emit("narrow", n, relative, showBig(x), interval.Certainly(x.Narrow(n, relative)))
}

func dot(a *audit) {
	fields, length := []any{"dot"}, 1+a.IntN(pick(a, 3, 12))
	vector := func() *interval.Vector {
		exp, spread, prec := a.exponent(), pick(a, 0, 4, 100, 1500), a.precision()
		entries := make([]interval.Big, length)
		for i := range entries {
			if entries[i] = a.bigNear(exp+int64(a.within(spread)), prec); a.oneIn(20) {
				entries[i] = a.bigInterval()
			}
			fields = append(fields, showBig(entries[i]))
		}
		return interval.VectorOf(entries)
	}
	result := vector().Dot(vector())
	a.emit(append(fields, showBig(result))...)
}
