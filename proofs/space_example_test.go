package proofs_test

import (
	"context"
	"fmt"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// play is one case: a learner against itself.
type play struct {
	ctx   context.Context
	match dynamics.Match
}

var plays = &proofs.Space[play]{
	Name: "plays", Description: "Euclidean mirror descent on small games", Samples: 50,
	Draw: func(s *proofs.Source) play {
		algorithm := proofs.OneOf(s, "learner", dynamics.OOMD, dynamics.OMD)
		eta := s.Number("eta", proofs.Uniform(proofs.MustNumber("0.1"), proofs.MustNumber("0.3")))
		game, _ := s.Game("game", []int{2, 3}, proofs.Uniform(proofs.MustNumber("0"), proofs.MustNumber("1")))
		rule := dynamics.Rule{Algorithm: algorithm, Regularizer: theory.Euclidean(), Step: dynamics.Constant(eta.Rat)}
		return play{s.Context(), dynamics.SelfPlay(game, rule)}
	},
}

func ExampleSpace() {
	claim := proofs.Property("mine.settles", "the gap is at most 0.1 in round 100", plays, func(p play) (c proofs.Comparison) {
		for row, err := range p.match.Certified(p.ctx, 6, dynamics.Options{Rounds: 100, Every: 100}) {
			if err != nil {
				return proofs.Undecided(err)
			}
			c = proofs.AtMost("gap", row.Gap, row.Gap.FromRat(interval.MustParse("0.1")))
		}
		return c
	})
	results, err := proofs.Verify(context.Background(), proofs.Request{Claims: []*proofs.Claim{claim}})
	if err != nil {
		panic(err)
	}
	fmt.Println(results[0].Verdict, "by", results[0].Witness)
	// Output: refuted by η = 0.3, game = [[1 0] [1 1] [0.5 1]], learner = omd: gap = 0.23 not ≤ 0.1
}
