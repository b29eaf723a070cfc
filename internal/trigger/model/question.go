package model

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Question asks which skill of a listing a request is for.
type Question struct {
	// Listing is the skills as the model is to see them, and Names what it may answer.
	Listing string
	Names   []string
	Request string
}

// none is the answer that means no skill. It is a word, since not every server's schemas allow null.
func (q Question) none() string {
	word := "none"
	for slices.Contains(q.Names, word) {
		word = "_" + word
	}
	return word
}

// Instructions returns the system message. The request follows as the user's.
func (q Question) Instructions() string {
	return "You are an assistant that can load one of the skills below to help with the user's request.\n\n" + q.Listing +
		"\n\nDo not carry out the request. Decide which skill you would load for it, and reply with this JSON and nothing else: " +
		`{"skill": "NAME"}. If you would load none, reply {"skill": "` + q.none() + `"}.`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// extras are the parts of a call that some servers and models refuse.
type extras struct{ noSchema, noTemperature bool }

// body returns a chat completion request. It sets no limit on tokens, which a reasoning model would spend before it answers.
func (q Question) body(model string, e extras) ([]byte, error) {
	call := struct {
		Model       string          `json:"model"`
		Messages    []message       `json:"messages"`
		Temperature *int            `json:"temperature,omitempty"`
		Format      json.RawMessage `json:"response_format,omitempty"`
	}{Model: model, Messages: []message{{"system", q.Instructions()}, {"user", q.Request}}}
	if !e.noTemperature {
		call.Temperature = new(0)
	}
	if !e.noSchema {
		choices, err := json.Marshal(append(slices.Compact(slices.Sorted(slices.Values(q.Names))), q.none()))
		if err != nil {
			return nil, err
		}
		call.Format = json.RawMessage(`{"type": "json_schema", "json_schema": {"name": "choice", "strict": true, "schema": {"type": "object",
			"properties": {"skill": {"type": "string", "enum": ` + string(choices) + `}}, "required": ["skill"], "additionalProperties": false}}}`)
	}
	return json.Marshal(call)
}

// BadReply is an error that holds for one question, so that others are still worth asking.
type BadReply string

func (b BadReply) Error() string { return string(b) }

// pick returns the skill that a chat completion names, or "" for none. hide takes secrets out of a text before it is quoted.
func (q Question) pick(body []byte, hide func(string) string) (string, error) {
	quote := func(text string) string { return source.Quote(hide(text)) }
	var completion struct {
		Choices []struct {
			Message      struct{ Content, Refusal string }
			FinishReason string `json:"finish_reason"`
		}
	}
	if json.Unmarshal(body, &completion) != nil || len(completion.Choices) == 0 {
		return "", BadReply("the server's reply is no chat completion: " + quote(complaint(body)))
	}
	choice := completion.Choices[0]
	name, found := namedIn(choice.Message.Content)
	switch {
	case choice.Message.Refusal != "":
		return "", BadReply("the model refused: " + quote(choice.Message.Refusal))
	case choice.FinishReason == "content_filter":
		return "", BadReply("the server's content filter withheld the reply")
	case choice.FinishReason == "length":
		return "", BadReply("the model ran out of tokens before it had answered")
	case !found:
		return "", BadReply(`the model did not reply with {"skill": NAME}, but ` + quote(choice.Message.Content))
	case slices.Contains(q.Names, name):
		return name, nil
	case name == "" || strings.EqualFold(name, q.none()):
		return "", nil
	}
	return "", BadReply("the model named " + quote(name) + ", which is not in the listing")
}

// namedIn reads the last object in a reply. Without a schema, a model may think aloud first, or use a code fence.
func namedIn(reply string) (name string, found bool) {
	start := strings.LastIndexByte(reply, '{')
	if start < 0 || strings.Contains(reply[start:], "</think>") {
		return "", false
	}
	var answer struct{ Skill json.RawMessage }
	found = json.NewDecoder(strings.NewReader(reply[start:])).Decode(&answer) == nil && json.Unmarshal(answer.Skill, &name) == nil
	return name, found
}

// complaint returns the message in an error's body, or else the body.
func complaint(body []byte) string {
	var reply struct{ Error struct{ Message string } }
	if json.Unmarshal(body, &reply) == nil && reply.Error.Message != "" {
		return reply.Error.Message
	}
	return string(body)
}
