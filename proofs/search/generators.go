package search

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// source lets rapid make, and shrink, the choices behind a case.
type source struct{ t *rapid.T }

var words = rapid.Uint64()

// Choose spreads large draws evenly, since rapid favours small ones. Small draws stand for themselves, so they shrink.
func (s source) Choose(name string, n int) int {
	v := words.Draw(s.t, name)
	if v >= uint64(n) {
		v = mix(v) % uint64(n)
	}
	return int(v)
}

// mix scatters the bits of v.
func mix(v uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	v = (v ^ v>>32) * golden
	v = (v ^ v>>29) * golden
	return v ^ v>>32
}

// Cases draws from a space, for one regularizer.
func Cases(space *proofs.Space, subject *proofs.Subject) *rapid.Generator[proofs.Case] {
	return rapid.Custom(func(t *rapid.T) proofs.Case {
		s := source{t}
		s.Choose("start", 1) // rapid requires a draw, and a space makes none once an assumption has failed
		return space.Draw(s, subject)
	})
}

// Regularizers draws Tsallis at any β, or a positive mixture of entropies, barriers and powers. The theorem should
// cover them all.
func Regularizers() *rapid.Generator[*proofs.Subject] {
	return rapid.Custom(func(t *rapid.T) *proofs.Subject {
		s := source{t}
		hundredths := func(name string, from, to int) float64 { return float64(from+s.Choose(name, to-from+1)) / 100 }
		count := s.Choose("terms", 4)
		text := fmt.Sprint("tsallis:", hundredths("β", 1, 99))
		var terms []string
		for range count {
			weight := fmt.Sprintf("%de%d*", 1+s.Choose("weight", 9), s.Choose("decade", 6)-4)
			kinds := []string{
				"+" + weight + "x*log(x)",
				"-" + weight + "log(x)",
				fmt.Sprint("-", weight, "x^", hundredths("β", 1, 99)),
				fmt.Sprint("+", weight, "x^", hundredths("power", 105, 600)),
				fmt.Sprintf("+%s(x+%v)*log(x+%[2]v)", weight, hundredths("entropy offset", 1, 100)),
				fmt.Sprintf("-%slog(x+%v)", weight, hundredths("barrier offset", 1, 100)),
			}
			terms = append(terms, kinds[s.Choose("kind", len(kinds))])
			text = strings.TrimPrefix(strings.Join(terms, " "), "+")
		}
		return proofs.NewSubject(theory.MustParse(text))
	})
}
