package interval

import (
	"fmt"
	"math/big"
	"testing"
)

func BenchmarkBig(b *testing.B) {
	for _, prec := range []uint{167, 399, 3389, 33400} {
		benchmarkKind(b, fmt.Sprint("bits=", prec), bigPoint(0, prec))
	}
}

func BenchmarkDouble(b *testing.B) { benchmarkKind(b, "bits=104", Double{}) }

func BenchmarkFloat(b *testing.B) { benchmarkKind(b, "bits=53", Float{}) }

// benchmarkKind calls through a type parameter, as the learners do, on operands too many for a processor to learn.
func benchmarkKind[T Arithmetic[T]](b *testing.B, name string, like T) {
	const count = 1024
	var xs, ys [count]T
	for i := range int64(count) {
		xs[i], ys[i] = like.FromRat(big.NewRat(-5003-i, 1031)), like.FromRat(big.NewRat(3001+i, 7919))
	}
	var z T
	for _, op := range []struct {
		name string
		run  func(i int)
	}{
		{"neg", func(i int) { z = xs[i].Neg() }},
		{"add", func(i int) { z = xs[i].Add(ys[i]) }},
		{"mul", func(i int) { z = xs[i].Mul(ys[i]) }},
		{"inv", func(i int) { z = ys[i].Inv() }},
		{"sqrt", func(i int) { z = ys[i].Sqrt() }},
		{"exp", func(i int) { z = xs[i].Exp() }},
		{"log", func(i int) { z = ys[i].Log() }},
		{"less", func(i int) { xs[i].Less(ys[i]) }},
		{"float", func(i int) { xs[i].Float() }},
	} {
		b.Run(op.name+"/"+name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				op.run(i % count)
			}
		})
	}
	_ = z
}
