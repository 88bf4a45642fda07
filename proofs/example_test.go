package proofs_test

import (
	"context"
	"fmt"

	"example.com/forgetful/proofs"
	_ "example.com/forgetful/proofs/catalogue" // for Named
	"example.com/forgetful/theory"
)

func verdictOn(claim *proofs.Claim, reg *theory.Regularizer) proofs.Result {
	request := proofs.Request{Claims: []*proofs.Claim{claim}, Subjects: []*proofs.Subject{proofs.NewSubject(reg)}}
	results, err := proofs.Verify(context.Background(), request)
	if err != nil {
		panic(err)
	}
	return results[0]
}

func ExampleVerify() {
	claim, err := proofs.Named("theorem.main")
	if err != nil {
		panic(err)
	}
	fmt.Println(verdictOn(claim, theory.MustParse("x*log(x) - log(x)/10")).Verdict)
	// Output: proved
}

func ExampleConjecture_holds() {
	claim := proofs.Conjecture("mine.small-gap", "the gap is at most 2δ in Stage II", func(tr *proofs.Trajectory) proofs.Comparison {
		return proofs.ForAll(tr.T1(), tr.T2()-1, func(t int) proofs.Comparison {
			return proofs.AtMost("gap", tr.Gap(t), tr.Delta.Add(tr.Delta))
		})
	})
	fmt.Println(verdictOn(claim, theory.Entropy()).Verdict)
	// Output: tested
}

func ExampleConjecture_refuted() {
	claim := proofs.Conjecture("mine.gap-falls", "the gap never rises", func(tr *proofs.Trajectory) proofs.Comparison {
		return proofs.ForAll(2, tr.Texit(), func(t int) proofs.Comparison {
			return proofs.AtMost("gap", tr.Gap(t), tr.Gap(t-1))
		})
	})
	result := verdictOn(claim, theory.Entropy())
	fmt.Println(result.Verdict, "by", result.Witness)
	// Output: refuted by entropy, δ = 0.5, η = 1, round 7: gap = 0.108 not ≤ 0.105
}
