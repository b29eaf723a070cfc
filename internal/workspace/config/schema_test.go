package config

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

const schemaFile = "../../../skillcheck.schema.json"

var update = flag.Bool("update", false, "rewrite skillcheck.schema.json")

// schema is the part of JSON Schema that the file uses.
type schema struct {
	Dialect     string            `json:"$schema,omitempty"`
	Title       string            `json:"title,omitempty"`
	Description string            `json:"description,omitempty"`
	AllOf       []schema          `json:"allOf,omitempty"`
	AnyOf       []schema          `json:"anyOf,omitempty"`
	Ref         string            `json:"$ref,omitempty"`
	Type        string            `json:"type,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Pattern     string            `json:"pattern,omitempty"`
	Minimum     int               `json:"minimum,omitempty"`
	Maximum     int               `json:"maximum,omitempty"`
	MinLength   int               `json:"minLength,omitempty"`
	MinItems    int               `json:"minItems,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Required    []string          `json:"required,omitempty"`
	Additional  *bool             `json:"additionalProperties,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Definitions map[string]schema `json:"definitions,omitempty"`
}

// buildSchema takes its keys, rules and targets from the lists that the reader checks against.
func buildSchema(t *testing.T) schema {
	ref := func(name string) schema { return schema{Ref: "#/definitions/" + name} }
	// Draft 7, which editors know best, ignores what stands beside a $ref.
	described := func(text, name string) schema { return schema{Description: text, AllOf: []schema{ref(name)}} }
	null, text := schema{Type: "null"}, schema{Type: "string", MinLength: 1}
	listOrOne := func(description string, item schema) schema {
		return schema{Description: description, AnyOf: []schema{{Type: "array", Items: &item}, item, null}}
	}
	keys := map[string]schema{
		"targets": ref("targets"), "rules": ref("rules"), "limits": ref("limits"), "fields": ref("fields"),
		"edition":        {Description: "Rules that came after this edition are info. The default is 1.", AnyOf: []schema{{Type: "integer", Minimum: 1, Maximum: rules.NewestEdition}, null}},
		"listing":        {Description: "Whether skills are installed one by one, or all together. The default goes by each target.", AnyOf: []schema{{Enum: []string{lint.ListingPerSkill, lint.ListingPerRepository}}, null}},
		"exclude":        listOrOne("Globs of the paths to leave out.", ref("glob")),
		"overrides":      listOrOne("Other settings for some paths. A later one wins.", ref("override")),
		"baseline":       {Description: "The file of accepted findings, from this file's folder.", AnyOf: []schema{text, null}},
		"paths":          {Description: "Globs of the skills that this override is for.", AnyOf: []schema{{Type: "array", MinItems: 1, Items: new(ref("glob"))}, ref("glob")}},
		"body-lines":     {Description: "The most lines in a body.", Type: "integer", Minimum: 1},
		"body-tokens":    {Description: "The most tokens in a body.", Type: "integer", Minimum: 1},
		"listing-tokens": {Description: "The most tokens in a listing, instead of the target's own budget.", Type: "integer", Minimum: 1},
	}
	for _, rule := range rules.All() {
		keys[rule.ID] = described(rule.Summary, "severity")
	}
	object := func(names []string, required ...string) schema {
		properties := map[string]schema{}
		for _, name := range names {
			property, ok := keys[name]
			if !ok {
				t.Fatalf("the reader takes the key %q; describe it in buildSchema", name)
			}
			properties[name] = property
		}
		return schema{Type: "object", Additional: new(false), Properties: properties, Required: required}
	}
	anyTarget := "(" + strings.Join(runtimes.Names(), "|") + ")"
	return schema{
		Dialect: "http://json-schema.org/draft-07/schema#", Title: ".skillcheck.yaml", AnyOf: []schema{object(topKeys), null},
		Definitions: map[string]schema{
			"targets":  listOrOne("The runtimes to check for. Only one of them can be one that runs workflows.", ref("target")),
			"rules":    {Description: "Another severity for a rule, by its id.", AnyOf: []schema{object(rules.IDs()), null}},
			"limits":   {Description: "The sizes that are allowed.", AnyOf: []schema{object(limitKeys), null}},
			"fields":   listOrOne("Frontmatter keys to allow on any target.", text),
			"override": object(overrideKeys, "paths"),
			"target":   {AnyOf: []schema{{Enum: runtimes.Names()}, {Type: "string", Pattern: "^" + anyTarget + "(, *" + anyTarget + ")+$"}}},
			"severity": {Enum: []string{rules.Off.String(), rules.Info.String(), rules.Warning.String(), rules.Error.String()}},
			"glob":     {Type: "string", Pattern: `^[^!\\][^\\]*$`},
		},
	}
}

func TestSchemaIsInStep(t *testing.T) {
	want, err := json.MarshalIndent(buildSchema(t), "", "  ")
	if want = append(want, '\n'); err == nil && *update {
		err = os.WriteFile(schemaFile, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(schemaFile); err != nil || !bytes.Equal(got, want) {
		t.Errorf("skillcheck.schema.json is stale (%v); run go test ./internal/workspace/config -update", err)
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	compiled, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	const everyKey = `
edition: 2
listing: skill
targets: [claude-code, codex]
exclude: [vendor, "drafts/**"]
rules: {body-shouting: off, remote-exec: error}
limits: {body-lines: 300, body-tokens: 3000, listing-tokens: 2000}
fields: [owner]
baseline: accepted.json
overrides:
  - {paths: [hub], targets: gemihub, rules: {body-empty: info}, limits: {body-lines: 900}, fields: team}
`
	for text, valid := range map[string]bool{
		everyKey:                               true,
		"# nothing yet":                        true,
		"rules:\nexclude:\nlimits:\nbaseline:": true,
		"targets: codex, abhed":                true,
		"edition: 3":                           false,
		"listing: folder":                      false,
		"- targets":                            false,
		"target: codex":                        false,
		"targets: [cursor]":                    false,
		"rules: {body-hollow: off}":            false,
		"rules: {body-empty: fatal}":           false,
		"rules: [body-empty]":                  false,
		"limits: {body-lines: 0}":              false,
		"limits: {body-lines: 1.5}":            false,
		"limits: {lines: 10}":                  false,
		"exclude: ['!keep']":                   false,
		"baseline: [a]":                        false,
		"overrides: [{targets: codex}]":        false,
		"overrides: [{paths: []}]":             false,
		"overrides: [{paths: a, exclude: b}]":  false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		_, readErr := Load(fstest.MapFS{"team/c.yaml": {Data: []byte(text)}}, "team/c.yaml")
		if schemaErr := compiled.Validate(document); (schemaErr == nil) != valid || (readErr == nil) != valid {
			t.Errorf("%q should be valid: %t\nthe schema says: %v\nthe reader says: %v", text, valid, schemaErr, readErr)
		}
	}
}
