package talk

import (
	"context"
	"embed"
	"io/fs"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/theorem"
)

//go:embed *.proof
var files embed.FS

// Files holds repairs.proof and ogda.proof. They import from [theorem.Files].
func Files() fs.FS { return files }

var repairsProof, ogdaProof = theorem.NewFile("repairs.proof", files), theorem.NewFile("ogda.proof", files)

// proved is the slide's claim, argued from a theorem in repairs.proof.
func (s slide) proved(by string) *proofs.Claim {
	const prec = 64 // only the sign of L is evaluated
	return s.claim().ProvedBy(func(context.Context, *proofs.Subject, proofs.Request) proofs.Evidence {
		var each []proofs.Comparison
		for _, subject := range builtins() {
			grounds := theorem.Grounds(subject, assumptions.Constants{}, prec)
			each = append(each, repairsProof.Follows(grounds, by))
		}
		return proofs.Evidence{Domain: "the four built-in regularizers, all δ ≤ ½ and all η", Steps: proofs.And(each...)}
	})
}
