package interval

import (
	"fmt"
	"math/big"
	"testing"
)

func BenchmarkBig(b *testing.B) {
	for _, prec := range []uint{128, 460, 3456, 33400} {
		x, y := BigOf(big.NewRat(-1000, 37), prec), BigOf(big.NewRat(5, 7), prec)
		for _, op := range []struct {
			name string
			run  func() Big
		}{{"add", func() Big { return x.Add(y) }}, {"mul", func() Big { return x.Mul(y) }}, {"inv", y.Inv}, {"sqrt", y.Sqrt}, {"exp", x.Exp}, {"log", y.Log}} {
			b.Run(fmt.Sprint(op.name, "/bits=", prec), func(b *testing.B) {
				for b.Loop() {
					op.run()
				}
			})
		}
	}
}
