package proofs

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"example.com/forgetful/theory"
)

// Subject is a regularizer together with what has been proved about it. It is safe for concurrent use.
type Subject struct {
	*theory.Regularizer
	derived sync.Map // a func() Assumptions for each derivation
}

// NewSubject starts with nothing proved.
func NewSubject(reg *theory.Regularizer) *Subject { return &Subject{Regularizer: reg} }

// Builtins makes a subject of each of entropy, Euclidean, log barrier and Tsallis.
func Builtins() []*Subject {
	var subjects []*Subject
	for _, reg := range theory.Builtins() {
		subjects = append(subjects, NewSubject(reg))
	}
	return subjects
}

// MarshalText writes the regularizer as it was typed.
func (s *Subject) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText parses a regularizer.
func (s *Subject) UnmarshalText(text []byte) (err error) {
	s.Regularizer, err = theory.Parse(string(text))
	return err
}

func (s *Subject) stored() Value { return Text(s.String()) }

// randomName stands in a result for the regularizers that a search draws.
const randomName = "random"

// randomSubject draws Tsallis at any β, or a positive mixture of entropies, barriers and powers.
func randomSubject(random *rand.Rand) (*Subject, error) {
	hundredths := func(from, to int) float64 { return float64(from+random.IntN(to-from+1)) / 100 }
	text := fmt.Sprint("tsallis:", hundredths(1, 99))
	var terms []string
	for range random.IntN(4) {
		weight := fmt.Sprintf("%de%d*", 1+random.IntN(9), random.IntN(6)-4)
		kinds := []string{
			"+" + weight + "x*log(x)",
			"-" + weight + "log(x)",
			fmt.Sprint("-", weight, "x^", hundredths(1, 99)),
			fmt.Sprint("+", weight, "x^", hundredths(105, 600)),
			fmt.Sprintf("+%s(x+%v)*log(x+%[2]v)", weight, hundredths(1, 100)),
			fmt.Sprintf("-%slog(x+%v)", weight, hundredths(1, 100)),
		}
		terms = append(terms, pick(random, kinds))
	}
	if terms != nil {
		text = strings.TrimPrefix(strings.Join(terms, " "), "+")
	}
	reg, err := theory.Parse(text)
	return NewSubject(reg), err
}
