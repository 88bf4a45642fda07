package main

import (
	"fmt"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/proofs/theorem"
)

type constantsCmd struct {
	Reg       *proofs.Subject `required:"" placeholder:"R" help:"${reg}"`
	Lipschitz proofs.Number   `placeholder:"L" help:"Use this Lipschitz constant, in place of the least."`
	C2        proofs.Number   `name:"c2" and:"given" placeholder:"C" help:"Check this c₂. It goes with --c3 and --delta-max."`
	C3        proofs.Number   `name:"c3" and:"given" placeholder:"C" help:"Check this c₃, at most 1/2."`
	DeltaMax  proofs.Number   `and:"given" placeholder:"D" help:"Check this δ′."`
	JSON      bool            `help:"Print JSON in place of the table."`
}

func (c *constantsCmd) Run(s *session) error {
	constants, err := theorem.ProveConstants(s.ctx, c.Reg, proofs.Request{L: c.Lipschitz, C2: c.C2, C3: c.C3, DeltaMax: c.DeltaMax})
	if err != nil {
		return err
	}
	s.status = result.StatusOf(constants.Results, true)
	c1 := "-"
	if constants.C1 != nil {
		c1 = constants.C1.String()
	}
	text := align([][]string{
		{"regularizer", c.Reg.String()}, {"L", constants.L.String()}, {"c₁", c1}, {"c₂", constants.C2.String()},
		{"c₃", constants.C3.String()}, {"δ′", constants.DeltaMax.String()},
	})
	text += "\n" + gapTable(constants.C2, constants.DeltaMax, constants.Verdict, constants.Bound)
	text += "\n" + list(constants.Results) + fmt.Sprintf("\nThe assumptions are %v.\n", constants.Verdict)
	return s.print(c.JSON, constants, text)
}
