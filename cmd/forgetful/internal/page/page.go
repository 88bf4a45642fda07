// Package page writes the report as one HTML file that needs no script, no network and no other file.
package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"

	"example.com/forgetful/cmd/forgetful/internal/figures"
	"example.com/forgetful/cmd/forgetful/internal/summary"
	"example.com/forgetful/internal/shell"
	"example.com/forgetful/proofs"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	css string
)

// content is what the template shows. Only the style sheet and the images are exempt from its escaping.
type content struct {
	Style     template.CSS
	Command   string
	Lead      summary.Lead
	Constants []constantRow
	Figures   []figure
	Sections  []section
	Legend    []meaning
}

type figure struct {
	*figures.Figure
	Wide    template.URL
	Stacked template.Srcset
}

// Render makes the page. The subjects are the regularizers that the user named, if any.
func Render(subjects []*proofs.Subject, results []proofs.Result, drawn []*figures.Figure) ([]byte, error) {
	c := content{Style: template.CSS(css), Command: command(subjects), Lead: summary.Of(results, summary.DefaultEta),
		Constants: constantsOf(results), Sections: sectionsOf(results), Legend: legend}
	for _, f := range drawn {
		shown := figure{Figure: f}
		if !f.Empty() {
			shown.Wide, shown.Stacked = template.URL(dataURI(f.SVG(figures.Wide))), template.Srcset(dataURI(f.SVG(figures.Stacked)))
		}
		c.Figures = append(c.Figures, shown)
	}
	t, err := template.New("page").Parse(layout)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, c)
	return out.Bytes(), err
}

func dataURI(svg []byte) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
}

func command(subjects []*proofs.Subject) string {
	words := []string{"forgetful report"}
	for _, s := range subjects {
		words = append(words, "--reg", shell.Quote(s.String()))
	}
	return strings.Join(append(words, "--out report"), " ")
}
