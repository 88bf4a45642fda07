package interval

const (
	// maxExp bounds the exponent of a Big either way, so that a sum of two or three cannot wrap around.
	maxExp = 1 << 61
	// maxPrec is the highest working precision, in bits. A Big that asks for more is undefined.
	maxPrec = 1 << 30
	// maxPrinted is the most significant digits that are printed.
	maxPrinted = 1 << 20
)

// Exponents and shifts pass through int and uint, where 32 bits would cut them short without a sign.
// So this does not compile on such a platform.
const (
	thisPackageNeeds64BitInts     = 1<<63 - 1
	_                         int = thisPackageNeeds64BitInts
)

func validPrec(prec uint) bool { return 1 <= prec && prec <= maxPrec }

// clampScale limits an exponent from a caller, so that arithmetic on it cannot wrap around. A number scaled by
// either limit has already left the range of every kind, on the same side as the true one.
func clampScale(scale int) int { return max(-2*maxExp, min(scale, 2*maxExp)) }

func clampDigits(digits int) int { return max(1, min(digits, maxPrinted)) }
