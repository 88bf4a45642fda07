package formula

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
)

func TestPrecedence(t *testing.T) {
	for text, want := range map[string]string{
		"-z^2": "-1/4", "2^3^2": "512", "2**-1": "1/2", "1-2-3": "-4", "8/4/2": "1", "--z": "1/2", "2*-z": "-1", "1e2*.5": "50",
		"0.1+0.2": "3/10", "sqrt((z-1)^2)^2": "1/4", "log(z)-ln(1-z)": "0", "1+2*3^2": "19", "-z²": "-1/4", "1/z²": "4",
	} {
		e, _ := bind(t, text)
		assert.Equal(t, want, e.At(oneHalf).Rat().RatString(), text)
	}
}

func TestPastedSpellings(t *testing.T) {
	for pasted, plainly := range map[string]string{
		"z^{2}": "z^2", "z²": "z^2", "z⁻¹²": "z^(-12)", "z.^2./2": "z^2/2", "np.log(z)": "log(z)", "math.pi*π": "pi^2",
		`z \cdot \log\left(z\right)`: "z*log(z)", "−z·ln(z)": "-z*log(z)", "np.arcsinh(z)": "asinh(z)", "pow(z, 3)": "z^3",
		"e^z": "exp(z)", "z^sqrt(4)": "z^2",
	} {
		got, _ := bind(t, pasted)
		want, _ := bind(t, plainly)
		assert.True(t, got.Equal(want), pasted)
	}
}

func TestErrorsShowTheRightSpelling(t *testing.T) {
	for text, meant := range map[string]string{
		"z log z": "z*log(z)", "2z": "2*z", "zlogz": "z*log(z)", "-ln z": "-ln(z)", "z(1-z)": "z*(…)", "(1-z)(1+z)": "(1-z)*(1+z)",
		"log[z]": "log(z)", "√z": "sqrt(z)", "lgo(z)": "log", "log(z, 2)": "log(u)/log(b)", "pow(z)": "pow(u, 2)",
	} {
		_, _, err := tryBind(text)
		assert.ErrorContains(t, err, " "+meant, text)
	}
	for _, text := range []string{"sin(z)", "1 000", "z +", "2 sin(z)"} {
		if _, _, err := tryBind(text); assert.Error(t, err, text) {
			assert.NotContains(t, err.Error(), "did you mean", text)
		}
	}
}

func TestFunctionsHaveTheirTextbookValues(t *testing.T) {
	for _, f := range textbook {
		compared := 0
		for _, u := range []string{"-40", "-1", "-0.3", "-1e-20", "1e-20", "0.05", "0.07", "0.9", "1.1", "7", "40"} {
			typed := f.of(binary(constant(u), '*', leaves[0]))
			e, _ := bind(t, typed.text)
			want := typed.value(point(1))
			if !want.Defined() {
				continue
			}
			compared++
			assert.True(t, agree(want, Value(e, point(1))), typed.text)
			assert.True(t, meet(want, Value(e, interval.Point(1)).Big(53)), typed.text)
			assert.True(t, meet(want, Value(e, interval.Point(1).Double()).Big(120)), typed.text)
			assert.True(t, meet(want, Value(e, interval.Float{Lo: 0.99, Hi: 1}).Big(53)), typed.text)
		}
		assert.GreaterOrEqual(t, compared, 3, f.text)
	}
}
