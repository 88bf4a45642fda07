package proofs

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/forgetful/interval"
)

// Case is the parameters of one check, under the names that a results file gives them.
type Case map[string]Value

// Value is the value of a parameter: a [Number], a [Whole], a [Text], a [Matrix] or a [*Subject].
type Value interface {
	String() string
	// stored is the value as it comes back from a results file. It shares nothing with the original.
	stored() Value
}

// Number is an exact rational that JSON holds as a string. The zero value is absent.
type Number struct{ *big.Rat }

// MustNumber reads a literal such as "0.01", "1e-30" or "1/3", and panics if it is not a number.
func MustNumber(text string) Number { return Number{interval.MustParse(text)} }

// Present reports whether there is a number.
func (n Number) Present() bool { return n.Rat != nil }

// Times is the product.
func (n Number) Times(m Number) Number { return Number{new(big.Rat).Mul(n.Rat, m.Rat)} }

func (n Number) String() string {
	if !n.Present() {
		return "-"
	}
	return interval.Text(n.Rat)
}

// MarshalText writes a decimal or a fraction.
func (n Number) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText reads the number exactly.
func (n *Number) UnmarshalText(text []byte) (err error) {
	n.Rat, err = interval.Parse(string(text))
	return err
}

func (n Number) stored() Value { return Text(n.String()) }

// Whole is a count, which JSON holds as a number.
type Whole int64

func (w Whole) String() string { return strconv.FormatInt(int64(w), 10) }
func (w Whole) stored() Value  { return w }

// Text is a name or a formula. A number from a results file is text too, until a space asks for it.
type Text string

func (t Text) String() string { return string(t) }
func (t Text) stored() Value  { return t }

// carried is a text that is the same in every case, so that a message about one case leaves it out.
type carried string

func (c carried) String() string { return string(c) }
func (c carried) stored() Value  { return Text(c) }

func decodeValue(text json.RawMessage) (Value, error) {
	switch text[0] {
	case '"':
		return decodeAs[Text](text)
	case '[':
		m, err := decodeAs[Matrix](text)
		for _, row := range m {
			if slices.Contains(row, Number{}) {
				return nil, errors.New("a matrix has an entry that is not a number")
			}
		}
		return m, err
	}
	return decodeAs[Whole](text)
}

func decodeAs[V Value](text json.RawMessage) (value V, err error) {
	err = json.Unmarshal(text, &value)
	return value, err
}

// The parameters that a [Request] can set.
const (
	keyRegularizer = "regularizer"
	keyDelta       = "delta"
	keyEta         = "eta"
	keyL           = "L"
	keyC2          = "c2"
	keyC3          = "c3"
	keyDeltaMax    = "delta_max"
)

// leading is the order in which those are shown. Any others follow, by name.
var leading = []string{keyRegularizer, keyDelta, keyEta, keyL, keyC2, keyC3, keyDeltaMax}

var symbols = map[string]string{keyDelta: "δ", keyEta: "η", keyC2: "c₂", keyC3: "c₃", keyDeltaMax: "δ′"}

func symbol(name string) string { return cmp.Or(symbols[name], name) }

// Number is the parameter of that name. It is absent if the case has none, or if that is not a number.
func (c Case) Number(name string) Number {
	switch value := c[name].(type) {
	case nil:
		return Number{}
	case Number:
		return value
	default:
		n, _ := interval.Parse(value.String()) // nil unless it is a number
		return Number{n}
	}
}

// has treats an absent number as no parameter, so that a literal can list one that may be absent.
func (c Case) has(name string) bool { return c[name] != nil && !isAbsent(c[name]) }

func isAbsent(v Value) bool {
	n, isNumber := v.(Number)
	return isNumber && !n.Present()
}

func (c Case) names() []string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(name string) bool { return slices.Contains(leading, name) })
	return slices.DeleteFunc(slices.Concat(leading, others), func(name string) bool { return !c.has(name) })
}

func (c Case) String() string {
	var parts []string
	for _, name := range c.names() {
		switch _, isCarried := c[name].(carried); {
		case isCarried:
		case name == keyRegularizer:
			parts = append(parts, c[name].String())
		default:
			parts = append(parts, symbol(name)+" = "+c[name].String())
		}
	}
	return strings.Join(parts, ", ")
}

// blame adds the case to an error, if it has parameters.
func (c Case) blame(err error) error {
	if c.String() == "" {
		return err
	}
	return fmt.Errorf("on the case (%.200v), %w", c, err)
}

// with is a copy in which the other case's parameters replace these.
func (c Case) with(other Case) Case {
	merged := make(Case, len(c)+len(other))
	maps.Copy(merged, c)
	maps.Copy(merged, other)
	return merged
}

func (c Case) stored() Case {
	copied := Case{}
	for _, name := range c.names() {
		copied[name] = c[name].stored()
	}
	return copied
}

var oneHalf = big.NewRat(1, 2)

// validate checks the parameters that mean the same in every space.
func (c Case) validate() error {
	for _, name := range []string{keyDelta, keyEta, keyL, keyC2, keyC3, keyDeltaMax} {
		capped := name == keyDelta || name == keyC3 || name == keyDeltaMax
		switch n := c.Number(name); {
		case !c.has(name):
		case !n.Present():
			return fmt.Errorf("%s is not a number: %.40q", symbol(name), c[name])
		case n.Sign() <= 0:
			return fmt.Errorf("%s must be positive", symbol(name))
		case capped && n.Cmp(oneHalf) > 0:
			return fmt.Errorf("%s is limited to 0.5", symbol(name))
		}
	}
	if c.has(keyC2) != c.has(keyC3) || c.has(keyC2) != c.has(keyDeltaMax) {
		return errors.New("c₂, c₃ and δ′ go together")
	}
	return nil
}
