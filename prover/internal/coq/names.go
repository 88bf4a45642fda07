package coq

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"example.com/forgetful/prover/kernel"
)

// names turns the names of a script into distinct identifiers. No other text of a user's reaches the file.
type names struct {
	of    map[string]string
	taken map[string]bool
	// global holds the names of symbols and facts. Coq has them in scope before the script does.
	global map[string]bool
}

func newNames() *names { return &names{map[string]string{}, map[string]bool{}, map[string]bool{}} }

// reserved is Coq's keywords, and what the generated text itself refers to.
var reserved = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(H\d+|as|at|by|cofix|else|end|exists2?|fix|for|forall|fun|if|in|let|match|mod|return|then|using|where|with|` +
		`Prop|Set|SProp|Type|All|Axiom|CoFixpoint|Definition|Fixpoint|Hypothesis|Inline|Parameter|Theorem|Variable|` +
		`R|True|False|I|Rules|Rmax|Rmin|Ropp|Rminus|Rdiv|Rinv|pow|floor|first|integer|conj|proj[12]|eq_refl|nil|cons|ltac)$`)
})

func (n *names) identifier(name string) string {
	if id, ok := n.of[name]; ok {
		return id
	}
	id := strings.Map(legible, name)
	if id == "" || !unicode.IsLetter([]rune(id)[0]) {
		id = "x" + id
	}
	for n.taken[id] || reserved().MatchString(id) {
		id += "_"
	}
	n.of[name], n.taken[id] = id, true
	return id
}

func legible(r rune) rune {
	switch {
	case r == '′':
		return '\''
	case '₀' <= r && r <= '₉':
		return '0' + r - '₀'
	case r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)), 'α' <= r && r <= 'ω', 'Α' <= r && r <= 'Ω' && unicode.IsLetter(r):
		return r
	}
	return '_'
}

func (n *names) symbol(s kernel.Symbol) string {
	if isVariable := s.Arity() == 0 && len(s.Of().Variables()) > 0; isVariable && n.global[s.Name()] {
		return n.identifier(s.Name() + " ")
	}
	return n.identifier(s.Name())
}

// integerName names the fact that a constant or a variable is an integer.
func (n *names) integerName(s kernel.Symbol) string {
	return n.identifier(n.symbol(s) + " is an integer")
}
