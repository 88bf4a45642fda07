package matrixfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// readNFG reads a constant-sum game of two players in Gambit's strategic form:
//
//	NFG 1 R "title" { "player" "player" } STRATEGIES ["comment"] BODY
//
// STRATEGIES is { 2 3 }, or a list of names for each player. BODY has two payoffs for each pair of strategies, or else
// a list of outcomes { { "name" 1, -1 } … } and an outcome's number for each pair. The first player's strategy varies fastest.
func readNFG(text string) (Reading, error) {
	p := &nfg{text: text, rest: text}
	p.advance()
	p.expect("NFG")
	p.expect("1")
	if !p.accept("D") {
		p.expect("R")
	}
	p.name()
	players := p.names()
	if p.err == nil && len(players) != 2 {
		return Reading{}, fmt.Errorf("the game has %d players, and only games of two are played", len(players))
	}
	p.expect("{")
	rows, cols := p.strategies(), p.strategies()
	p.expect("}")
	if p.atName() {
		p.name()
	}
	switch {
	case p.err != nil:
		return Reading{}, p.err
	case rows == 0 || cols == 0:
		return Reading{}, errors.New("a player has no strategy")
	case rows > theory.MaxEntries/cols:
		return Reading{}, errTooLarge
	}
	game, err := p.body(rows, cols)
	return Reading{game, []string{fmt.Sprintf("x is the first player, %.40q, and its loss is minus its payoff", strings.Trim(players[0], `"`))}}, err
}

// nfg is a parser. After its first error, it sees no more tokens.
type nfg struct {
	text, rest string
	token      string // empty at the end
	err        error
}

// outcome is the first player's loss, and the sum of both payoffs.
type outcome struct{ loss, sum interval.Number }

func (p *nfg) body(rows, cols int) (*theory.Game, error) {
	next := p.payoffs
	if p.accept("{") {
		outcomes := []outcome{{}} // number 0 pays nothing
		for p.accept("{") {
			p.name()
			outcomes = append(outcomes, p.payoffs())
			p.expect("}")
		}
		p.expect("}")
		next = func() outcome { return outcomes[p.whole(len(outcomes)-1, "an outcome's number")] }
	}
	entries := make([]interval.Number, rows*cols)
	var constant interval.Number
	for k := range entries {
		i, j := k%rows, k/rows
		o := next()
		if p.err != nil {
			return nil, fmt.Errorf("%w, for row %d, column %d of this %d×%d game", p.err, i+1, j+1, rows, cols)
		}
		if k == 0 {
			constant = o.sum
		}
		if o.sum != constant && !o.sum.Add(constant.Neg()).IsZero() {
			return nil, fmt.Errorf("this is a general-sum game, and only constant-sum games are played: the payoffs add up to %.40s in row 1, column 1, but to %.40s in row %d, column %d",
				interval.Text(constant.Rat()), interval.Text(o.sum.Rat()), i+1, j+1)
		}
		entries[i*cols+j] = o.loss
	}
	if p.token != "" {
		p.fail(fmt.Sprintf("the end of this %d×%d game", rows, cols))
		return nil, p.err
	}
	return theory.GameOf(rows, entries)
}

func (p *nfg) payoffs() outcome {
	first, second := p.payoff(), p.payoff()
	return outcome{first.Neg(), first.Add(second)}
}

func (p *nfg) payoff() interval.Number {
	n, err := interval.ParseNumber(p.token)
	if err != nil {
		p.fail("a payoff")
		return interval.Number{}
	}
	p.advance()
	return n
}

func (p *nfg) strategies() int {
	if p.token == "{" {
		return len(p.names())
	}
	return p.whole(theory.MaxEntries, "a number of strategies")
}

func (p *nfg) whole(limit int, what string) int {
	n, err := strconv.Atoi(p.token)
	if err != nil || n < 0 || n > limit {
		p.fail(fmt.Sprint(what, " up to ", limit))
		return 0
	}
	p.advance()
	return n
}

func (p *nfg) names() (names []string) {
	p.expect("{")
	for p.atName() {
		names = append(names, p.token)
		p.advance()
	}
	p.expect("}")
	return names
}

func (p *nfg) atName() bool { return strings.HasPrefix(p.token, `"`) }

func (p *nfg) name() {
	if !p.atName() {
		p.fail("a name in quotes")
	}
	p.advance()
}

func (p *nfg) accept(token string) bool {
	found := p.token == token
	if found {
		p.advance()
	}
	return found
}

func (p *nfg) expect(token string) {
	if !p.accept(token) {
		p.fail(token)
	}
}

func (p *nfg) fail(wanted string) {
	if p.err != nil {
		return
	}
	found := fmt.Sprintf("%.40q", p.token)
	if p.token == "" {
		found = "the end of the file"
	}
	before := strings.TrimSpace(p.text[:len(p.text)-len(p.rest)])
	p.err = fmt.Errorf("line %d: found %s in place of %s", 1+strings.Count(before, "\n"), found, wanted)
	p.token, p.rest = "", ""
}

// advance takes the next brace, name in quotes, or word. Commas count as white space.
func (p *nfg) advance() {
	rest, end := p.rest, 0
	for rest != "" && isNFGSpace(rest[0]) {
		rest = rest[1:]
	}
	for end < len(rest) && !isNFGSpace(rest[end]) && rest[end] != '{' && rest[end] != '}' && rest[end] != '"' {
		end++
	}
	switch {
	case rest == "":
	case rest[0] == '"':
		for end = 1; end < len(rest) && rest[end] != '"'; end++ {
			if rest[end] == '\\' {
				end++
			}
		}
		end = min(end+1, len(rest))
	case end == 0:
		end = 1
	}
	p.token, p.rest = rest[:end], rest[end:]
}

func isNFGSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == ',' }
