package run

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

// stub returns the node's answer for this visit, or nil if it has none. An answer of {error: …} fails the node.
func (v *visit) stub() js.Value {
	answers := v.given.Stubs[v.node.RunID]
	if len(answers) == 0 || v.failure != nil {
		return nil
	}
	answer := answers[min(v.answered[v.node.RunID], len(answers)-1)]
	v.answered[v.node.RunID]++
	if object, _ := answer.(*js.Object); object.Len() == 1 && object.Get("error") != nil {
		v.fail(StubFailed, "", "its stub fails: %s", js.Text(object.Get("error")))
	}
	if _, isText := answer.(js.String); !isText {
		v.budget.Spend(len(js.JSON(answer)))
	}
	return answer
}

// IsDirective reports whether a stub says how a node ends, as {error} or {status, body}, and is not just its answer.
func IsDirective(stub *js.Object) bool {
	_, hasStatus := stub.Get("status").(js.Number)
	return stub.Len() == 1 && (hasStatus || stub.Get("error") != nil) || stub.Len() == 2 && hasStatus && stub.Get("body") != nil
}

// answer saves the stub, or else a stand-in, under saveTo, and gives the node's other results stand-ins.
func (v *visit) answer(stub js.Value) {
	for _, key := range v.node.Keys {
		switch {
		case key.Role != workflow.Result || v.node.Property(key.Name) == "":
		case key.Name != "saveTo" || stub == nil:
			v.save(key.Name, v.standIn(key))
		case key.Sample == numberSample:
			v.save(key.Name, js.Settle(js.Text(stub)))
		default:
			v.save(key.Name, js.String(js.Text(stub)))
		}
	}
}

func (v *visit) askModel() {
	v.tellAll(v.properties())
	v.record(texts("prompt", v.text("prompt")))
	v.countModelCall()
	v.answer(v.stub())
	v.provide("_lastModel", cmp.Or(v.text("model"), standInText("the model's name")))
}

func (v *visit) countModelCall() {
	if v.failure == nil {
		v.result.ModelCalls++
	}
}

// decide takes its stub for the model's verdict: true or false, or the name of a choice. Without one it takes the first edge.
func (v *visit) decide() {
	properties := v.properties()
	v.tellAll(properties)
	v.record(properties)
	v.countModelCall()
	stub := v.stub()
	v.answer(stub)
	if stub == nil {
		v.usedStandIn()
		return
	}
	choices := []string{"true", "false"}
	if !v.node.Branches() {
		choices = nil
		for _, edge := range v.node.Edges {
			choices = append(choices, edge.Choice)
		}
	}
	if v.edge = slices.Index(choices, js.Text(stub)); v.edge < 0 && len(choices) > 1 {
		v.fail(StubFailed, "", "its stub must be one of %s", strings.Join(choices, ", "))
	}
	v.edge = max(0, v.edge)
}

func (v *visit) useService() {
	fields := texts("service", v.node.Type)
	for name, value := range v.properties().All() {
		if value == js.String("") && slices.Contains(strings.Fields(v.node.Required), name) {
			v.required(name)
		}
		fields.Set(name, value)
		v.tell(name, js.Text(value))
	}
	v.record(fields)
	v.answer(v.stub())
}

func (v *visit) request() {
	url, method := v.required("url"), strings.ToUpper(cmp.Or(v.text("method"), "GET"))
	if !isWebAddress(url) {
		v.fail(MissingProperty, "", "%q is not an http or https address", url)
	}
	fields := texts("method", method, "url", url)
	v.tell(method, url)
	if headers := v.text("headers"); headers != "" {
		v.tell("headers", headers)
	}
	if method == "POST" || method == "PUT" || method == "PATCH" {
		if body := v.text("body"); body != "" {
			fields.Set("body", js.String(body))
			v.tell("body", body)
		}
	}
	if v.text("contentType") == "form-data" || v.text("contentType") == "binary" || v.text("responseType") == "binary" {
		v.result.note("Not modelled: forms and binary data. " + v.node.RunID + " shows its body, and saves its reply, as text.")
	}
	v.record(fields)
	status, body := reply(v.stub())
	v.save("saveStatus", js.Number(status))
	throws := v.text("throwOnError")
	if status >= 400 && (throws == "true" || throws != "false" && !v.dialect.Executor.IgnoresStatus) {
		v.fail(HTTPStatus, "To go on after such a status, add throwOnError: false.", "%s %s answered with status %d", method, url, status)
	}
	if key, _ := v.node.Key("saveTo"); body == nil && v.text(key.Name) != "" {
		body = v.standIn(key)
	}
	text := js.Text(body)
	if parsed := v.scope.ParseJSON(text); parsed != nil {
		text = js.JSON(parsed)
	}
	v.save("saveTo", js.String(text))
}

// reply reads a request's stub: {status, body}, or else just the body.
func reply(stub js.Value) (status int, body js.Value) {
	object, _ := stub.(*js.Object)
	status, err := strconv.Atoi(js.Text(object.Get("status")))
	switch body = object.Get("body"); {
	case err == nil && body == nil && object.Len() == 1:
		return status, js.String("")
	case err == nil && body != nil:
		return status, body
	case body != nil && object.Len() == 1:
		return 200, body
	}
	return 200, stub
}

// isWebAddress follows a browser, which forgives more than net/url does.
func isWebAddress(url string) bool {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(url), ":")
	host := strings.TrimLeft(rest, `/\`)
	if end := strings.IndexAny(host, `/\?#`); end >= 0 {
		host = host[:end]
	}
	host = host[strings.LastIndexByte(host, '@')+1:]
	return (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")) && host != "" && !strings.ContainsAny(host, " <>^|")
}

func (v *visit) runScript(ctx context.Context) {
	job := script.Job{Code: v.text("code"), Style: v.dialect.Executor.Scripts, Now: v.given.Now, Seed: v.scripts}
	v.tell("code", job.Code)
	v.record(texts("code", job.Code))
	if stub := v.stub(); stub != nil || v.failure != nil {
		v.answer(stub)
		return
	}
	if job.Style.SeesVariables {
		job.Variables = js.JSON(v.scope.Variables)
	}
	v.scripts++
	outcome, err := v.Scripts.Run(ctx, job)
	v.stop(err)
	v.budget.Spend(len(job.Variables) + len(outcome.Text))
	for _, line := range outcome.Logs {
		v.tell("console", line)
	}
	for _, name := range outcome.Inexact {
		v.result.note("Not modelled: locales. " + name + " in " + v.node.RunID + " gave a plain form; a stub can give the real one.")
	}
	if outcome.LostNumber {
		v.result.note(v.node.RunID + " returned NaN or Infinity, which is saved as null. A value in its code may be text where a number or JSON is wanted.")
	}
	if outcome.Failure != "" {
		v.fail(ScriptFailed, v.scriptHelp(outcome.Failure), "%s", outcome.Failure)
	}
	v.save("saveTo", js.String(outcome.Text))
}

// scriptHelp names the usual cause of a failure: a value that went into the code as it is.
func (v *visit) scriptHelp(failure string) string {
	if strings.HasPrefix(failure, "SyntaxError") || strings.HasPrefix(failure, "ReferenceError") {
		for found := range expr.Placeholders(v.node.Property("code")) {
			if text := js.Text(v.scope.Resolve(found.Path)); !found.Escaped && text != "" && js.Parse(text) == nil {
				return `A value goes into the code as it is. For text, write "{{` + found.Path + `:json}}", with the quotes.`
			}
		}
	}
	return ""
}
