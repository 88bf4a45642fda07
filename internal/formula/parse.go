package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Limits on a typed formula.
const (
	MaxLength = 4096
	MaxDepth  = 200
)

// The grammar. A sign binds less tightly than a power, and a power groups to the right.
type (
	sumSyntax struct {
		First termSyntax `parser:"@@"`
		Rest  []struct {
			Op   string     `parser:"@('+' | '-')"`
			Term termSyntax `parser:"@@"`
		} `parser:"@@*"`
	}
	termSyntax struct {
		First factorSyntax `parser:"@@"`
		Rest  []struct {
			Op     string       `parser:"@('*' | '/')"`
			Factor factorSyntax `parser:"@@"`
		} `parser:"@@*"`
	}
	factorSyntax struct {
		Pos      lexer.Position
		Signs    []string      `parser:"@('+' | '-')*"`
		Base     atomSyntax    `parser:"@@"`
		Exponent *factorSyntax `parser:"(Power @@)?"`
	}
	atomSyntax struct {
		Pos      lexer.Position
		Number   string     `parser:"  @Number"`
		Group    *sumSyntax `parser:"| '(' @@ ')'"`
		Name     string     `parser:"| @Name"`
		Argument *sumSyntax `parser:"  ('(' @@ ')')?"`
	}
)

var parser = sync.OnceValue(func() *participle.Parser[sumSyntax] {
	return participle.MustBuild[sumSyntax](participle.UseLookahead(0), participle.Elide("Space"),
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "Number", Pattern: `(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`},
			{Name: "Name", Pattern: `[\pL_][\pL\d_]*`},
			{Name: "Power", Pattern: `\^|\*\*`},
			{Name: "Space", Pattern: `[\s\p{Zs}]+`},
			{Name: "Symbol", Pattern: `(?s).`},
		})))
})

// Formula is a parsed formula whose variables have no meaning yet.
type Formula struct {
	syntax *sumSyntax
	names  []string
}

// Guard is a condition under which a formula is defined and smooth.
type Guard struct {
	Expr     *Expr
	Positive bool   // Expr must be positive; otherwise it must only be non-zero
	Role     string // for example "the divisor at column 3"
}

// typeset maps the symbols that come with a formula pasted from a paper, one character to one.
var typeset = strings.NewReplacer("−", "-", "·", "*", "×", "*", "\n", " ")

// Parse reads a formula. Its errors name the column.
func Parse(text string) (*Formula, error) {
	if n := utf8.RuneCountInString(text); n > MaxLength {
		return nil, fmt.Errorf("a formula is limited to %d characters, and this has %d", MaxLength, n)
	}
	text = typeset.Replace(text)
	syntax, err := parser().ParseString("", text)
	if unexpected := (*participle.UnexpectedTokenError)(nil); errors.As(err, &unexpected) {
		if token := unexpected.Unexpected; !token.EOF() {
			return nil, fmt.Errorf("column %d: unexpected %.20q", token.Pos.Column, token.Value)
		}
		return nil, fmt.Errorf("column %d: the formula ends too early", unexpected.Unexpected.Pos.Column)
	}
	if err != nil {
		return nil, err
	}
	f := &Formula{syntax: syntax}
	tokens, _ := parser().Lex("", strings.NewReader(text))
	for _, token := range tokens {
		f.names = append(f.names, token.Value)
	}
	return f, nil
}

// Mentions reports whether the formula uses the name.
func (f *Formula) Mentions(name string) bool { return slices.Contains(f.names, name) }
