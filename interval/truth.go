package interval

// Truth is the answer to a comparison of enclosures. Yes and No are given only when certain.
type Truth uint8

// The three answers. The zero value claims nothing.
const (
	Unknown Truth = iota
	Yes
	No
)

// Certainly turns a fact that was decided exactly into a Truth.
func Certainly(fact bool) Truth { return decide(fact, !fact) }

func decide(yes, no bool) Truth {
	switch {
	case yes:
		return Yes
	case no:
		return No
	}
	return Unknown
}

// Not is Kleene negation.
func (t Truth) Not() Truth { return decide(t == No, t == Yes) }

// And is Kleene conjunction.
func (t Truth) And(s Truth) Truth { return decide(t == Yes && s == Yes, t == No || s == No) }

func (t Truth) String() string {
	switch t {
	case Yes:
		return "yes"
	case No:
		return "no"
	default:
		return "unknown"
	}
}
