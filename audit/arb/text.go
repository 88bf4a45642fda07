package main

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"example.com/forgetful/interval"
)

func (a *audit) digits(n int) string {
	alphabet := pick(a, "0123456789", "0123456789", "9", "0000001")
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[a.IntN(len(alphabet))]
	}
	return string(text)
}

func (a *audit) decimal() string {
	if a.oneIn(3) {
		// A float to some or all of its digits, with the last of them changed.
		mantissa, exp, _ := strings.Cut(strconv.FormatFloat(a.float(), 'e', pick(a, 15, 16, 17, 18, 40, 770), 64), "e")
		return mantissa[:len(mantissa)-1] + a.digits(1) + "e" + exp
	}
	text := pick(a, "", "", "-", "+") + a.digits(1+a.IntN(pick(a, 2, 21))) + pick(a, "", "."+a.digits(a.IntN(22)))
	if a.oneIn(2) {
		text += fmt.Sprint(pick(a, "e", "E"), a.within(pick(a, 5, 30, 330, 330, interval.MaxExponent+100)))
	}
	return text
}

func parse(a *audit) {
	text := a.decimal()
	if a.oneIn(6) {
		text += "/" + a.decimal()
	}
	n, err := interval.ParseNumber(text)
	if err != nil {
		a.emit("parse", text, undefined)
		return
	}
	r := interval.MustParse(text)
	for _, result := range []string{showExact(r, 0), showDouble(n.Double()), showFloat(interval.FloatOf(r))} {
		a.emit("parse", text, result)
	}
}

func decimals(a *audit) {
	f, b, r := a.floatInterval(), a.bigInterval(), a.real()
	digits := 1 + a.IntN(pick(a, 12, 40))
	if a.oneIn(2) {
		// The neighbours of a decimal that fits in the digits, where rounding the wrong way shows.
		short := interval.MustParse(fmt.Sprint(pick(a, "", "-"), "0.", a.digits(digits), "e", a.within(pick(a, 20, 320))))
		f, b, r = interval.FloatOf(short), interval.BigOf(short, a.precision()), interval.Exact(short, a.precision())
		if a.oneIn(4) {
			b = b.Mul(interval.Pow(b.FromFloat(10), big.NewRat(a.exponent()/4, 1)))
		}
		f, b = pick(a, f.Lower(), f.Upper()), pick(a, b.Lower(), b.Upper())
	}
	write := func(x string, e interval.Enclosure) { a.emit("print", x, e.Lo, e.Hi) }
	write(showFloat(f), f.Enclosure(digits))
	write(showReal(r), r.Enclosure(digits))
	write(showBig(b), b.Enclosure(digits))
	b = f.Big(a.precision())
	write(showBig(b), interval.Enclosure{
		Lo: string(b.AppendBound(nil, digits, interval.Down)),
		Hi: string(b.AppendBound(nil, digits, interval.Up)),
	})
}
