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
	maxLength = 4096
	maxDepth  = 200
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
		Pos         lexer.Position
		Signs       []string      `parser:"@('+' | '-')*"`
		Base        atomSyntax    `parser:"@@"`
		Exponent    *factorSyntax `parser:"( Power @@"`
		Superscript string        `parser:"| @Superscript )?"`
	}
	atomSyntax struct {
		Pos       lexer.Position
		Number    string      `parser:"  @Number"`
		Group     *sumSyntax  `parser:"| '(' @@ ')' | '{' @@ '}'"`
		Library   string      `parser:"| @Library?"`
		Name      string      `parser:"  @Name"`
		Arguments []sumSyntax `parser:"  ('(' @@ (',' @@)* ')' | '{' @@ '}')?"`
	}
)

var parser = sync.OnceValue(func() *participle.Parser[sumSyntax] {
	return participle.MustBuild[sumSyntax](participle.UseLookahead(0), participle.Elide("Space"),
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "Number", Pattern: `(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`},
			{Name: "Library", Pattern: `(np|numpy|jnp|torch|[Mm]ath)\.`},
			{Name: "Name", Pattern: `\\?[\pL_][\pL\d_₀-₉]*`},
			{Name: "Power", Pattern: `\^|\*\*`},
			{Name: "Superscript", Pattern: `⁻?[⁰¹²³⁴-⁹]+`},
			{Name: "Space", Pattern: `[\s\p{Zs}]+`},
			{Name: "Symbol", Pattern: `(?s).`},
		})))
})

// typeset maps the symbols that come with a formula pasted from a paper or a program. It keeps the columns.
var typeset = strings.NewReplacer(
	"−", "-", "·", "*", "⋅", "*", "×", "*", "\n", " ",
	`\cdot`, "*    ", `\times`, "*     ", `\left(`, "     (", `\right)`, "      )",
	".^", " ^", ".*", " *", "./", " /",
)

// plain spells a name or a superscript in ordinary characters.
var plain = strings.NewReplacer(
	`\`, "", "π", "pi", "⁻", "-",
	"₀", "0", "₁", "1", "₂", "2", "₃", "3", "₄", "4", "₅", "5", "₆", "6", "₇", "7", "₈", "8", "₉", "9",
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9",
)

// Formula is a parsed formula whose variables have no meaning yet.
type Formula struct {
	syntax *sumSyntax
	tokens []lexer.Token
}

// Parse reads a formula. Its errors name the column, and show the right spelling where there is a likely one.
func Parse(text string) (*Formula, error) {
	if n := utf8.RuneCountInString(text); n > maxLength {
		return nil, fmt.Errorf("a formula is limited to %d characters, and this has %d", maxLength, n)
	}
	text = typeset.Replace(text)
	tokens, err := parser().Lex("", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	syntax, err := parser().ParseString("", text)
	var located participle.Error
	if !errors.As(err, &located) {
		return &Formula{syntax, tokens}, err
	}
	at := located.Position()
	problem := "the formula ends too early"
	if i := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Pos.Offset >= at.Offset && !is(t, "Space") }); !tokens[i].EOF() {
		at, problem = tokens[i].Pos, fmt.Sprintf("unexpected %.20q", tokens[i].Value)
	}
	if meant, ok := respell(tokens, nil); ok {
		problem += didYouMean(meant)
	}
	return nil, fmt.Errorf("column %d: %s", at.Column, problem)
}

// is reports whether the token was read by the lexer's rule of that name.
func is(token lexer.Token, rule string) bool { return token.Type == parser().Lexer().Symbols()[rule] }

// Mentions reports whether the formula uses the name.
func (f *Formula) Mentions(name string) bool {
	return slices.ContainsFunc(f.tokens, func(t lexer.Token) bool { return plain.Replace(t.Value) == plain.Replace(name) })
}

// Substitute writes the formula again, with each of these names replaced by its text in parentheses.
func (f *Formula) Substitute(texts map[string]string) string {
	var out strings.Builder
	for i, token := range f.tokens {
		text, named := texts[plain.Replace(token.Value)]
		if named && is(token, "Name") && (i == 0 || !is(f.tokens[i-1], "Library")) {
			out.WriteString("(" + text + ")")
		} else {
			out.WriteString(token.Value)
		}
	}
	return out.String()
}
