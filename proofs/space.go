package proofs

// Space is a family of cases. P holds the parameters of one, and any work that its claims share.
type Space[P any] struct {
	// Name seeds the random cases.
	Name string
	// Description completes "random cases (n): …".
	Description string
	// PerRegularizer gives a claim one result for each regularizer asked for, which is [Source.Subject].
	PerRegularizer bool
	// Regularizer, if every case has the same one, names it in results.
	Regularizer string

	// Draw asks the source for each parameter by name. That one function draws a random case, reads a stored
	// witness, takes the values that a request pins, and keeps a shrinking witness inside the space. So it must
	// take every choice from the source.
	Draw func(*Source) P
	// Samples is how many random cases Verify tests. A space with none is not searched.
	Samples int

	// Listed, if set, gives the cases that Verify certifies, in place of random ones. The regularizer and the
	// values that the request pins are put into each.
	Listed func(*Subject, Request) []Case
	// Domain describes those of the listed cases to which the claim applied. By default they are written out.
	Domain func([]Case) string

	// Command, if set, gives the words of a command line that shows a witness.
	Command func(claim string, witness Witness) []string
}

// space is a copy of a Space without its type, so that claims on different spaces fit in one list.
type space struct {
	identity                       any // the *Space
	name, description, regularizer string
	perRegularizer                 bool
	draw                           func(*Source) any
	samples                        int
	listed                         func(*Subject, Request) []Case
	domain                         func([]Case) string
	command                        func(string, Witness) []string
}

func (s *Space[P]) erased() *space {
	draw := s.Draw
	return &space{
		identity: s, name: s.Name, description: s.Description, regularizer: s.Regularizer, perRegularizer: s.PerRegularizer,
		draw: func(source *Source) any { return draw(source) }, samples: s.Samples,
		listed: s.Listed, domain: s.Domain, command: s.Command,
	}
}
