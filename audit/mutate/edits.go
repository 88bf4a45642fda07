package main

import (
	"go/ast"
	"go/token"
)

// edit replaces a range of the source.
type edit struct {
	from, to token.Pos
	text     string
}

var otherOperator = map[token.Token]token.Token{
	token.LSS: token.LEQ, token.LEQ: token.LSS, token.GTR: token.GEQ, token.GEQ: token.GTR,
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LAND: token.LOR, token.LOR: token.LAND,
	token.ADD: token.SUB, token.SUB: token.ADD, token.MUL: token.QUO, token.SHL: token.SHR, token.SHR: token.SHL,
}

// twins are names that are easily taken for each other.
var twins = [][2]string{
	{"Add", "Sub"}, {"Mul", "Div"}, {"Plus", "Minus"}, {"Max", "Min"}, {"max", "min"}, {"Lo", "Hi"}, {"lo", "hi"}, {"Lower", "Upper"},
	{"Less", "LessEq"}, {"Below", "AtMost"}, {"And", "Or"}, {"Yes", "No"}, {"true", "false"}, {"Integer", "Real"}, {"left", "right"},
}

// editsOf applies the rules to one node: another operator, a name's twin, a number off by one, a guard that never
// fires, or a statement left out.
func editsOf(node ast.Node) (edits []edit) {
	replace := func(n ast.Node, text string) { edits = append(edits, edit{n.Pos(), n.End(), text}) }
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if other, ok := otherOperator[n.Op]; ok {
			edits = append(edits, edit{n.OpPos, n.OpPos + token.Pos(len(n.Op.String())), other.String()})
		}
	case *ast.Ident:
		for _, pair := range twins {
			for i, name := range pair {
				if n.Name == name {
					replace(n, pair[1-i])
				}
			}
		}
	case *ast.BasicLit:
		if n.Kind == token.INT {
			replace(n, "("+n.Value+"+1)")
		}
	case *ast.IfStmt:
		edits = append(edits, edit{n.Cond.Pos(), n.Cond.Pos(), "false && "})
	case *ast.AssignStmt:
		if n.Tok != token.DEFINE {
			replace(n, "")
		}
	case *ast.ExprStmt:
		replace(n, "")
	}
	return edits
}
