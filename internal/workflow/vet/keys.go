package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// checkKeys reports the keys that a node lacks, and those that it ignores.
func (c *checker) checkKeys(at int, node *workflow.Node) {
	if _, fromGuide := c.Dialect.Guide.Remark(node); fromGuide {
		c.broken[node] = true
		return
	}
	if missing := node.Missing(); len(missing) > 0 {
		c.reportMissing(at, node, missing)
		return
	}
	for _, pair := range node.YAML.Pairs[:min(len(node.YAML.Pairs), 10*few)] {
		key, known := node.Key(pair.Key.Text)
		switch {
		case known && !key.Expands():
			c.checkLiteral(at, node, key)
		case !known && !usesKey(node, pair.Key.Text) && node.Property(pair.Key.Text) != "":
			c.reportIgnored(at, node, pair)
		}
	}
}

// usesKey reports whether key is one of the structure's that the node heeds.
func usesKey(node *workflow.Node, key string) bool {
	return key == "id" || key == "type" || slices.ContainsFunc(node.Edges, func(edge workflow.Edge) bool { return edge.Key == key })
}

func (c *checker) reportMissing(at int, node *workflow.Node, missing []string) {
	quoted := make([]string, len(missing))
	for i, choice := range missing {
		quoted[i] = `"` + strings.ReplaceAll(choice, " or ", `" or "`) + `"`
	}
	problem := Problem{
		Span: node.Head(), Subject: node.ID, Age: Found,
		Message: "the run will fail at this " + node.Type + " node, because it has no " + strings.Join(quoted, " and no "),
		Help:    "Give the node a value for " + strings.Join(quoted, " and ") + ".",
	}
	var lost []string
	for _, pair := range node.YAML.Pairs {
		key := pair.Key.Text
		if meant := meantKey(node, key); meant != "" && slices.Contains(strings.Fields(strings.Join(missing, " ")), meant) {
			problem.Help = "Write " + meant + " in place of " + quote(key) + "."
			lost = append(lost, node.Property(key))
		} else if _, cut := c.remarkAfter(pair); cut && slices.Contains(missing, key) {
			problem.Help = "Put the value of " + key + " in quotes: YAML takes a # after a space for the start of a comment."
		}
	}
	if node.YAML.Get("properties").Is(yamldoc.Map) {
		problem.Help = `Settings under "properties:" never reach the node. Put them beside "type:".`
	}
	c.addBreaking(node, problem)
	for _, name := range lost {
		if c.precedes(at, name) {
			c.withhold(name, problem)
		}
	}
}

func (c *checker) reportIgnored(at int, node *workflow.Node, pair yamldoc.Pair) {
	written, meant := pair.Key.Text, meantKey(node, pair.Key.Text)
	problem := Problem{Span: pair.Key.Span, Subject: node.ID + " " + written, Message: "this " + node.Type + " node will ignore " + quote(written)}
	switch key, _ := node.Key(meant); {
	case key.Role == workflow.Result || workflow.IsSaveKey(written):
		c.reportLostResult(at, node, pair, meant)
	case meant != "":
		problem.Message += ", and so has no " + meant + withoutKey(node, meant)
		problem.Help = "Write " + meant + " in its place."
		if meant == "mode" && written == "append" {
			problem.Help = `Write "mode: append" in its place.`
		}
		if meant == "id" || workflow.IsStructure(meant) && c.leadsAsWritten(node, meant, node.Property(written)) {
			problem.Level, problem.Message = severity.Info, "this "+node.Type+" node will ignore "+quote(written)+", which so far does no harm"
			c.add(problem)
		} else {
			c.addBreaking(node, problem)
		}
	case strings.Contains(remarkKeys, " "+written+" ") || strings.HasPrefix(written, "x-") || strings.HasPrefix(written, "_"):
	default:
		problem.Level, problem.Help = severity.Info, "Remove it. This type of node takes "+either(node.KeyNames())+"."
		if workflow.IsStructure(written) {
			problem.Help = "Remove it. Only if and while nodes follow trueNext and falseNext, and they follow nothing else."
		}
		if workflow.IsStructure(written) && !node.Branches() || pair.Value.Is(yamldoc.Map) && written == "properties" ||
			slices.ContainsFunc(node.Placeholders, func(p workflow.Placeholder) bool { return p.Key == written }) {
			problem.Level, problem.Age = severity.Warning, NewScope
		}
		c.add(problem)
	}
}

// leadsAsWritten reports whether the edge under key happens to lead to id, although it was not read.
func (c *checker) leadsAsWritten(node *workflow.Node, key, id string) bool {
	i := slices.IndexFunc(node.Edges, func(edge workflow.Edge) bool { return edge.Key == key })
	return i >= 0 && (node.Next[i] == workflow.End && id == "end" || node.Next[i] != workflow.End && c.Nodes[node.Next[i]].RunID == id)
}

// withoutKey says what comes of a missing key, where that is worse than one would guess.
func withoutKey(node *workflow.Node, key string) string {
	switch {
	case node.Action == workflow.WriteFile && key == "content":
		return ": it will write an empty file"
	case node.Action == workflow.WriteFile && key == "mode":
		return ": it will overwrite the file"
	case workflow.IsStructure(key):
		return ": the run will go on with the next node in the list"
	}
	return ""
}

// reportLostResult reports a key that was to name a result. It matters once something reads the name.
func (c *checker) reportLostResult(at int, node *workflow.Node, pair yamldoc.Pair, meant string) {
	written, name := pair.Key.Text, node.Property(pair.Key.Text)
	problem := Problem{
		Span: pair.Key.Span, Subject: name, Level: severity.Info, Help: "Remove it: this type of node saves no result.",
		Message: "this " + node.Type + " node will ignore " + written + ", and so will not set " + quote(name),
	}
	if results := node.KeyNames(workflow.Result); meant != "" {
		problem.Help = "Write " + meant + " in its place, in just that letter case."
	} else if len(results) > 0 {
		problem.Help = "Write " + either(results) + " instead, which is how this type of node names its result."
	} else if node.Action == workflow.Call {
		problem.Help = "Write output: " + name + "=NAME instead, with the name of the called workflow's result."
	}
	onlyCase := meant != "" && plain(written) == plain(meant)
	switch lost := c.IsRead(name) && !c.IsSet(name); {
	case lost && (!c.isListed[name] || meant != ""):
		problem.Level, problem.Message = severity.Error, problem.Message+", which the workflow goes on to read"
		if onlyCase || workflow.IsSaveKey(written) && !c.isListed[name] {
			problem.Age = Found
		}
		c.addBreaking(node, problem)
		if c.precedes(at, name) {
			c.withhold(name, problem)
		}
		return
	case meant != "" && !workflow.IsSaveKey(written):
		problem.Level, problem.Age = severity.Warning, NewScope
	}
	c.add(problem)
}

// checkLiteral reports a key that is taken as written, when that is not what its value means.
func (c *checker) checkLiteral(at int, node *workflow.Node, key workflow.Key) {
	pair, _ := node.YAML.Pair(key.Name)
	text := node.Property(key.Name)
	_, holes := workflow.Fill(text, ' ')
	bare := strings.Trim(text, "“”‘’\u00a0\u3000")
	noName := func() string {
		return "the run will fail here, because " + key.Name + " takes the name of a variable, and " + quote(text) + " is not one"
	}
	var problem Problem
	switch {
	case key.Role == workflow.Result && bare != text && c.IsRead(bare) && !c.IsSet(bare):
		problem = Problem{
			Span: pair.Key.Span, Subject: bare, Age: Found, Help: "Type the name again, without them.",
			Message: "the curly quotes or odd spaces in " + quote(text) + " are part of the name, so nothing sets " + quote(bare) + ", which the workflow goes on to read",
		}
	case len(holes) > 0:
		bare = holes[0].Path
		problem = Problem{
			Span: c.valueSpan(node, key.Name), Help: "Write the value itself. To choose between values, use an if node and two " + node.Type + " nodes.",
			Message: "placeholders in " + key.Name + " are never replaced, so the node will take " + quote(text) + " as it stands",
		}
		if key.Role == workflow.BareName {
			problem.Message = noName()
		}
		if key.Role != workflow.Literal && holes[0].Of(text) == text && expr.IsWord(bare) {
			problem.Help = "Write " + key.Name + ": " + bare + ", without braces."
		} else if key.Role != workflow.Literal {
			problem.Help = "Write a plain name. A set node can first put a part of a value under one."
		}
	case key.Role == workflow.BareName && !slices.ContainsFunc(node.Reads, func(read workflow.Read) bool { return read.Key == key.Name }) && c.Parses:
		problem = Problem{Span: c.valueSpan(node, key.Name), Message: noName(), Help: "Put the value in a variable with a set node, and write that variable's name here."}
	default:
		return
	}
	c.addBreaking(node, problem)
	if key.Role == workflow.Result && (c.precedes(at, bare) || len(c.unsetReads(bare)) == 0) {
		c.withhold(bare, problem)
	}
}
