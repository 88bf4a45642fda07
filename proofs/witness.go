package proofs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/internal/shell"
	"example.com/forgetful/interval"
)

// Witness is a case on which a claim fails, with the inequality that it breaks. In JSON it is one object, with the
// parameters beside the other fields.
type Witness struct {
	Case  `json:"-"`
	Round *interval.Enclosure `json:"t,omitempty"`
	*Inequality
	// Command reproduces the failure, where a command line can.
	Command string `json:"command,omitempty"`
}

// witnessFields is the names that a parameter cannot have.
var witnessFields = []string{"t", "quantity", "observed", "relation", "claimed", "margin", "command"}

// An exact round is written in full, up to exactRoundDigits.
const (
	exactRoundDigits    = 200
	enclosedRoundDigits = 15
)

func newWitness(claim *Claim, o outcome) *Witness {
	broken := o.broken()
	w := &Witness{Case: o.on.stored(), Inequality: broken.inequality()}
	if broken.round.Defined() {
		digits := enclosedRoundDigits
		if broken.round.IsExact() {
			digits = exactRoundDigits
		}
		round := broken.round.Enclosure(digits)
		w.Round = &round
	}
	if claim.space.command != nil {
		// The witness stands without its command, so a panic here loses only that.
		if _, err := guard("the command", func() { w.Command = shell.Join(claim.space.command(claim.Name, *w)) }); err != nil {
			w.Command = "# " + strings.SplitN(err.Error(), "\n", 2)[0]
		}
	}
	return w
}

// ExactRound is the round in which the claim fails. It is absent if there is none, or if that is only enclosed.
func (w Witness) ExactRound() Number {
	if w.Round == nil || w.Round.Lo != w.Round.Hi {
		return Number{}
	}
	t, _ := interval.Parse(w.Round.Lo) // nil unless it is a number
	return Number{t}
}

func (w Witness) String() string {
	text := w.Case.String()
	if w.Round != nil {
		text += ", round " + w.Round.String()
	}
	if w.Inequality != nil {
		text += ": " + w.Quantity + " = " + w.Brief(false)
	}
	return strings.TrimLeft(text, ",: ") // a fact has no parameters
}

// fixedFields is a Witness without its JSON methods.
type fixedFields Witness

// MarshalJSON writes the parameters, and then the other fields.
func (w Witness) MarshalJSON() ([]byte, error) {
	var members [][]byte
	objects := make([]any, 0, len(w.Case)+1)
	for _, name := range w.names() {
		objects = append(objects, Case{name: w.Case[name]})
	}
	for _, object := range append(objects, fixedFields(w)) {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(object); err != nil {
			return nil, err
		}
		if inner := text.Bytes()[len("{") : text.Len()-len("}\n")]; len(inner) > 0 {
			members = append(members, inner)
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// UnmarshalJSON takes every member that is not one of the fixed fields as a parameter.
func (w *Witness) UnmarshalJSON(text []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(text, &members); err != nil {
		return err
	}
	*w = Witness{Case: Case{}}
	for name, member := range members {
		if slices.Contains(witnessFields, name) {
			continue
		}
		delete(members, name) // JSON matches fields in any case, and a parameter T is not the round t
		if string(member) == "null" {
			continue
		}
		value, err := decodeValue(member)
		if err != nil {
			return fmt.Errorf("the witness's %.40q: %w", name, err)
		}
		w.Case[name] = value
	}
	fixed, err := json.Marshal(members)
	if err == nil {
		err = json.Unmarshal(fixed, (*fixedFields)(w))
	}
	if err != nil {
		return err
	}
	return w.validate()
}
