// Package prover checks proofs that are written as text. The format is described in docs/prove.md.
//
//	proof, err := prover.Read("mine.proof", file, imports)
//	checked, err := proof.Check(ctx)
//	theorem := checked.Theorem("mine.main")
//	if theorem.Err() == nil { … } // it follows from theorem.Hypotheses()
//
// [Proof.Check] searches for certificates, and hands them to the kernel package, which alone decides whether they
// stand. [WriteCoq] writes the same proofs for Coq, which then needs nothing from the kernel. [Statement.Holds]
// evaluates a statement at given values, to establish a hypothesis or to test a lemma along a real trajectory.
package prover
