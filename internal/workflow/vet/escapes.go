package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// looksLikeJSON reports whether text, with its placeholders filled, is meant as a JSON object or list.
func looksLikeJSON(filled string) bool {
	filled = strings.TrimSpace(filled)
	return strings.HasPrefix(filled, "{") || strings.HasPrefix(filled, "[") || strings.HasPrefix(filled, `"`) && strings.Contains(filled, `":`)
}

// checkJSON reports JSON that cannot parse, or that a value will break.
func (c *checker) checkJSON(_ int, node *workflow.Node) {
	for _, key := range node.Keys {
		text := node.Property(key.Name)
		if text == "" || len(node.Invalid) > 0 {
			continue
		}
		filled, holes := workflow.Fill(text, '1')
		if key.Holds == workflow.Pairs && !looksLikeJSON(filled) {
			c.checkPairs(node, key.Name, holes)
		}
		if !c.takesJSON(node, key, filled) {
			continue
		}
		contexts := scanCode(filled)
		if js.Parse(expr.Unfence(filled)) != nil {
			c.checkInsertions(node, key.Name, holes, contexts)
		} else if !slices.ContainsFunc(holes, func(p workflow.Placeholder) bool { return contexts[p.Start] == inCode && !isOperandPlace(filled, p) }) {
			c.add(Problem{
				Span: c.valueSpan(node, key.Name), Topic: Value, Subject: node.ID + " " + key.Name,
				Message: key.Name + " is meant as JSON, and will not parse whatever its placeholders hold",
				Help:    "Check its brackets and commas. Keys and texts need double quotes, and no comma may follow the last item.",
			})
		}
	}
}

// isOperandPlace reports whether a placeholder stands where JSON takes one whole value after a key.
func isOperandPlace(text string, p workflow.Placeholder) bool {
	after := strings.TrimLeft(text[p.End:], " \n")
	return strings.HasSuffix(strings.TrimRight(text[:p.Start], " "), ":") && (after == "" || after[0] == ',' || after[0] == '}')
}

// takesJSON reports whether something will parse the value of key, once it is expanded.
func (c *checker) takesJSON(node *workflow.Node, key workflow.Key, filled string) bool {
	switch kind := node.Property("contentType"); {
	case key.Holds == workflow.JSON:
		return true
	case !looksLikeJSON(filled):
		return false
	case key.Name == "value":
		// A fixed value that is asked for its parts is reported where it is read.
		return slices.ContainsFunc(c.fewReaders(node.Property("name")), func(r reader) bool {
			return c.Nodes[r.at].Action == workflow.ParseJSON || r.Path != r.Name && expr.Root(r.Path) == r.Name && c.samplesOf(r.Name) == nil
		})
	case node.Action == workflow.Request:
		return key.Name == "body" && (kind == "" || strings.Contains(kind, "json"))
	}
	return key.Holds == workflow.Pairs || node.Action == workflow.ParseJSON && key.Role == workflow.Source
}

// checkInsertions reports each placeholder in code or JSON that is not escaped as its place needs.
func (c *checker) checkInsertions(node *workflow.Node, key string, holes []workflow.Placeholder, contexts []context) {
	placed, whole := outermost(node, key), c.valueSpan(node, key)
	done, isHarmless := map[string]bool{}, map[string]bool{}
	for i, p := range holes {
		name := shown(p.Path)
		problem := Problem{Span: whole, Topic: Unescaped, Subject: node.ID + " " + name}
		escaped := braced(name + ":json")
		exact := len(placed) == len(holes) && placed[i].Exact && placed[i].Path == p.Path
		if exact {
			problem.Span = placed[i].Span
		}
		switch mark := contexts[p.Start]; {
		case done[name] || mark == inOther:
			continue
		case mark != inCode && (isHarmless[p.Path] || c.isHarmless(p.Path)):
			isHarmless[p.Path] = true
			continue
		case mark == inCode && p.Escaped && !c.isNumeric(p.Path) && (c.holdsText(p.Path) || !isNamed(p.Path, numberWords)):
			problem.Message = ":json adds no quotes, so any text in " + escaped + " will stand bare in the " + languageOf(key) + " and break it"
			if c.holdsText(p.Path) {
				problem.Level = severity.Error
			}
			problem.Help = `For text write "` + escaped + `", in double quotes. For a number or a JSON value write ` + braced(name) + "."
		case mark == inCode || mark == '"' && p.Escaped:
			continue
		case mark == '"':
			problem.Message = "a quote, a backslash or a line break in " + quote(name) + " will break the " + languageOf(key) + " that it is put into"
			problem.Help = "Write " + escaped + ", which escapes them."
			if exact {
				problem.Fix = c.guess("Write "+escaped, problem.Span, strings.TrimSuffix(problem.Of(c.File.Text), "}}")+":json}}")
			}
		default:
			problem.Message = "a " + string(mark) + " in " + quote(name) + " will end this string and break the code, with or without :json"
			problem.Help = `Write "` + escaped + `", in double quotes.`
		}
		done[name] = true
		c.add(problem)
	}
}

// outermost returns the node's placeholders under key that lie in no other.
func outermost(node *workflow.Node, key string) (outer []workflow.Placeholder) {
	for _, p := range node.Placeholders {
		if p.Key != key {
			continue
		}
		for last := len(outer) - 1; last >= 0 && p.Exact && outer[last].Start > p.Start && outer[last].End < p.End; last-- {
			outer = outer[:last]
		}
		outer = append(outer, p)
	}
	return outer
}

func languageOf(key string) string {
	if key == "code" {
		return "code"
	}
	return "JSON"
}

// checkPairs reports long text in "a=b,c=d", which is cut at its first comma.
func (c *checker) checkPairs(node *workflow.Node, key string, holes []workflow.Placeholder) {
	text := node.Property(key)
	giveLongText := []workflow.Action{workflow.AskModel, workflow.ReadFile, workflow.Request, workflow.ParseJSON, workflow.ListFiles}
	savesLongText := func(s setter) bool {
		return s.Property == "saveTo" && slices.Contains(giveLongText, c.Nodes[s.at].Action)
	}
	for _, p := range holes[:min(len(holes), few)] {
		if strings.Contains(text[:p.Start], "=") && slices.ContainsFunc(c.fewSetters(p.Path), savesLongText) {
			span, _ := c.locate(node, key, p.Of(text))
			c.add(Problem{
				Span: span, Topic: Unescaped, Subject: node.ID + " " + p.Path,
				Message: key + " is split at commas after " + braced(p.Path) + " is put in, so the called workflow will get it only up to its first comma",
				Help:    "Write " + p.Path + " without braces, which passes the variable whole.",
			})
			return
		}
	}
}
