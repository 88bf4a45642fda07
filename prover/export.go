package prover

import (
	"io"
	"slices"

	"example.com/forgetful/prover/internal/coq"
	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/internal/search"
	"example.com/forgetful/prover/kernel"
)

// WriteCoq writes the proofs as one file for coqc, inductions included. It writes nothing if a step of one fails.
func WriteCoq(w io.Writer, proofs ...*Checked) (err error) {
	var all []coq.Proof
	for _, c := range proofs {
		if c == nil || c.script == nil {
			return errNotRead
		}
		if i := slices.IndexFunc(c.failures, func(err error) bool { return err != nil }); i >= 0 {
			return c.failures[i]
		}
		steps := func(a *script.Argument) []kernel.Step { return c.found[a].steps }
		all = append(all, coq.Proof{Script: c.script, Steps: steps, Assumed: c.assumed})
	}
	defer search.Recover(&err)
	_, err = io.WriteString(w, coq.File(all))
	return err
}
