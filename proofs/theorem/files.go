package theorem

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"sync"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/prover"
	"example.com/forgetful/theory"
)

//go:embed *.proof
var files embed.FS

// Files holds talk.proof and sharp.proof, and game.proof and oftrl.proof for other proofs to import.
func Files() fs.FS { return files }

// File is a proof that the kernel checks when it is first needed, once in each run. No verdict is stored.
type File struct {
	check func() (*prover.Checked, error)
}

// NewFile is for a file in the folder. It may import those of [Files].
func NewFile(name string, folder fs.FS) File {
	return File{sync.OnceValues(func() (*prover.Checked, error) { return prover.Load(context.Background(), name, folder, files) })}
}

// Checked is what the kernel made of the file.
func (f File) Checked() (*prover.Checked, error) {
	if f.check == nil {
		return nil, errors.New("a file must come from NewFile")
	}
	return f.check()
}

// Follows is [proofs.Follows] for each of the named theorems.
func (f File) Follows(grounds proofs.Grounds, names ...string) proofs.Comparison {
	checked, err := f.Checked()
	if err != nil {
		return proofs.Undecided(err)
	}
	var all []proofs.Comparison
	for _, name := range names {
		all = append(all, proofs.Follows(checked.Theorem(name), grounds))
	}
	return proofs.And(all...)
}

var talkProof, sharpProof = NewFile("talk.proof", files), NewFile("sharp.proof", files)

// assumption1 is all that the sharper theorem needs of the regularizer itself.
func assumption1(a proofs.Assumptions) proofs.Comparison {
	return proofs.And(a.Lipschitz(), a.Unbiased(), a.Rational())
}

// Grounds establishes the hypotheses of oftrl.proof for a regularizer, for all δ ≤ ½ and all η. Its model has F and L.
// The constants are those of [proofs.Subject.Assumptions].
func Grounds(subject *proofs.Subject, given assumptions.Constants, prec uint) proofs.Grounds {
	return oftrlGrounds(subject, subject.Assumptions(given), prec)
}

// oftrlGrounds is not exported, as nothing checks that the assumptions are the subject's own.
func oftrlGrounds(subject *proofs.Subject, a proofs.Assumptions, prec uint) proofs.Grounds {
	model := prover.Model{
		Values:    map[string]interval.Real{},
		Functions: map[string]func(...interval.Real) interval.Real{},
		Prec:      prec,
	}
	if l := a.Constants().L; l != nil {
		model.Values["L"] = interval.Exact(l, prec)
		f := theory.Bind(subject.Regularizer, model.Values["L"])
		model.Functions["F"] = func(u ...interval.Real) interval.Real { return f(u[0]).X }
	}
	return proofs.Grounds{
		Domain: []string{"0 < δ <= 1/2", "0 < η"},
		Facts: []proofs.Ground{
			// R″ ≥ 1/L makes the argmin over [0, 1] unique, monotone and Lipschitz.
			{Formula: "0 <= F(u) <= 1", Because: a.Lipschitz()},
			{Formula: "u <= v implies 0 <= F(u) - F(v) <= L*(v - u)", Because: a.Lipschitz()},
			{Formula: "F(0) = 1/2", Because: a.Unbiased()},
		},
		Model: model,
	}
}
