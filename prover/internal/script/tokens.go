package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

type class uint8

const (
	endOfFile class = iota
	word
	numeral
	mark
)

type token struct {
	class      class
	text       string
	line       int
	start, end int // offsets in the source
}

// typeset maps what comes with text pasted from a paper, and gives the prime one spelling.
var typeset = strings.NewReplacer("−", "-", "·", "*", "×", "*", "≤", "<=", "≥", ">=", "'", "′", "’", "′",
	// A comment ends wherever an editor may show a new line.
	"\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// The groups are in the order of the classes. What no group matches is space or a comment.
var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)[\s\p{Zs}]+|#[^\n]*|([\pL_][\pL\pM\d_′₀-₉]*)|((?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)|([<>]=|.)`)
})

var keywords = []string{
	"import", "real", "integer", "function", "state", "recursion", "starts", "becomes", "let", "define", "assume", "using",
	"lemma", "theorem", "always", "eventually", "at", "have", "qed", "by", "phase", "from", "until", "keep", "rank", "falls",
	"example", "not", "and", "or", "implies",
}

// tokens is one file, being read.
type tokens struct {
	file, source string
	list         []token
	next         int
}

func tokensOf(file, source string) *tokens {
	t := &tokens{file: file, source: typeset.Replace(source)}
	line := 1
	for _, match := range tokenPattern().FindAllStringSubmatchIndex(t.source, -1) {
		text := t.source[match[0]:match[1]]
		for c := word; c <= mark; c++ {
			if match[2*c] >= 0 {
				t.list = append(t.list, token{c, text, line, match[0], match[1]})
			}
		}
		line += strings.Count(text, "\n")
	}
	last := token{line: 1}
	if len(t.list) > 0 {
		last = t.list[len(t.list)-1]
	}
	t.list = append(t.list, token{line: last.line, start: last.end, end: last.end})
	return t
}

// malformed unwinds the reader.
type malformed struct{ error }

func (t *tokens) peek() token  { return t.list[t.next] }
func (t *tokens) place() Place { return Place{t.file, t.peek().line} }

// fail blames the token that was read last.
func (t *tokens) fail(format string, args ...any) {
	place := Place{t.file, t.list[max(t.next-1, 0)].line}
	panic(malformed{fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))})
}

func (t *tokens) unexpected(wanted string) {
	found := t.peek()
	if found.class == endOfFile {
		t.fail("expected %s, but the file ends", wanted)
	}
	t.next++
	t.fail("expected %s, but found %.30q", wanted, found.text)
}

func (t *tokens) accept(text string) bool {
	found := t.peek().text == text
	if found {
		t.next++
	}
	return found
}

func (t *tokens) expect(text string) {
	if !t.accept(text) {
		t.unexpected(fmt.Sprintf("%q", text))
	}
}

func (t *tokens) atName() bool {
	return t.peek().class == word && !slices.Contains(keywords, t.peek().text)
}

func (t *tokens) name() string {
	if !t.atName() {
		t.unexpected("a name")
	}
	t.next++
	return t.legible(t.list[t.next-1].text)
}

// alphabet is what a name may have besides ASCII. It leaves out whatever would let one name pass for another: the
// Greek letters that look just like Latin ones, second forms such as ϕ, other scripts, accents, and characters that do not
// show. Letters that only resemble Latin ones, such as ν and ρ, stay because papers use them.
const alphabet = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩℓ′₀₁₂₃₄₅₆₇₈₉"

func (t *tokens) legible(name string) string {
	for _, r := range name {
		if r > unicode.MaxASCII && !strings.ContainsRune(alphabet, r) {
			t.fail("the name %+.30q has %U, which could pass for another character; use ASCII, or one of %s", name, r, alphabet)
		}
	}
	return name
}

// title reads the name of a fact or a file, which may have dots and hyphens, as in theorem.no-rate.
func (t *tokens) title() string {
	first := t.next
	if t.peek().class != word {
		t.unexpected("a name")
	}
	for t.next++; t.peek().start == t.list[t.next-1].end; t.next++ {
		if next := t.peek(); next.class != word && next.class != numeral && next.text != "." && next.text != "-" {
			break
		}
	}
	if t.next == first+1 {
		t.next = first
		return t.name()
	}
	return t.legible(t.since(first))
}

// commas calls item for each entry of a list.
func (t *tokens) commas(item func()) {
	item()
	for t.accept(",") {
		item()
	}
}

// since is the text from a token to the one read last, on one line and without comments.
func (t *tokens) since(first int) string {
	var text strings.Builder
	for i := first; i < t.next; i++ {
		if i > first && t.list[i].start > t.list[i-1].end {
			text.WriteByte(' ')
		}
		text.WriteString(t.list[i].text)
	}
	return text.String()
}
