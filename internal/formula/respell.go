package formula

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/participle/v2/lexer"
)

// respell guesses what a formula written as on paper means: 2x, x log x or xlogx. It is only ever shown in an
// error, since 1/2x and log 2x each have two readings. Where the variables are known, it also splits names.
func respell(tokens []lexer.Token, variables []string) (meant string, ok bool) {
	var words []string
	for _, token := range tokens {
		word := cmp.Or(paperSymbols[token.Value], token.Value)
		switch {
		case token.EOF() || is(token, "Space") || is(token, "Library"):
		case is(token, "Name"):
			words = append(words, splitName(plain.Replace(word), variables)...)
		default:
			words = append(words, word)
		}
	}
	meant = strings.Join(withProducts(withParentheses(words)), "")
	_, err := parser().ParseString("", meant)
	return meant, err == nil && !unknownCall.MatchString(meant)
}

var paperSymbols = map[string]string{"[": "(", "]": ")", "{": "(", "}": ")", "√": "sqrt"}

// unknownCall matches a longer name times a group, which is more likely a function that formulas do not have.
var unknownCall = regexp.MustCompile(`\pL{3}\*\(`)

func didYouMean(meant string) string {
	const maxShown = 120
	if len(meant) > maxShown {
		return " (write * in each product, and put a function's argument in parentheses)"
	}
	return fmt.Sprintf(" (did you mean %s?)", meant)
}

// splitName cuts a name into known ones, the longest first. It leaves the name whole if that fails.
func splitName(name string, variables []string) []string {
	known := slices.AppendSeq(slices.Clone(variables), maps.Keys(functions))
	slices.SortFunc(known, func(a, b string) int { return len(b) - len(a) })
	var names []string
	for rest := name; rest != ""; {
		i := slices.IndexFunc(known, func(k string) bool { return k != "" && strings.HasPrefix(rest, k) })
		if i < 0 {
			return []string{name}
		}
		names, rest = append(names, known[i]), rest[len(known[i]):]
	}
	return names
}

// isAtom reports whether the word is a number, or the name of a value.
func isAtom(word string) bool {
	first := []rune(word)[0]
	return (unicode.IsLetter(first) || unicode.IsDigit(first) || first == '.') && !IsFunction(word)
}

// withParentheses turns log 2 x into log(2 x).
func withParentheses(words []string) (out []string) {
	for i := 0; i < len(words); i++ {
		out = append(out, words[i])
		end := i + 1
		for IsFunction(words[i]) && end < len(words) && isAtom(words[end]) {
			end++
		}
		if end > i+1 {
			out = slices.Concat(out, []string{"("}, words[i+1:end], []string{")"})
			i = end - 1
		}
	}
	return out
}

// withProducts puts * between operands that stand side by side. Two numbers are more likely one, mistyped.
func withProducts(words []string) (out []string) {
	isNumber := func(word string) bool { return strings.ContainsAny(word[:1], ".0123456789") }
	for i, word := range words {
		if i > 0 {
			last := words[i-1]
			ends := isAtom(last) || last == ")" || strings.ContainsAny(last, "⁰¹²³⁴⁵⁶⁷⁸⁹")
			starts := isAtom(word) || IsFunction(word) || word == "("
			if ends && isNumber(word) && isNumber(last) {
				out = append(out, " ")
			} else if ends && starts {
				out = append(out, "*")
			}
		}
		out = append(out, word)
	}
	return out
}
