package invocation

import "testing"

func TestStarters(t *testing.T) {
	for text, want := range map[string][2]bool{
		"---\nname: a\n---\n":                                                   {true, true},
		"---\ndisable-model-invocation: true\n---\n":                            {false, true},
		"\ufeff---\r\ndisable-model-invocation:  \"True\" # by hand\r\n---\r\n": {false, true},
		"---\ndescription: a: b\nuser-invocable: no\n---\n":                     {true, false},
		"---\nuser-invocable: false\ndisable-model-invocation: yes\n---":        {false, false},
		"---\n# disable-model-invocation: true\nuser-invocable: [\n---\n":       {true, true},
		"---\ndisable-model-invocation: trueish\n---\n":                         {true, true},
		"---\nname: a\n---\ndisable-model-invocation: true\n":                   {true, true},
		"Write this:\ndisable-model-invocation: true\nuser-invocable: false\n":  {true, true},
	} {
		if model, person := Starters(text); [2]bool{model, person} != want {
			t.Errorf("%q: the model %t, a person %t; want %v", text, model, person, want)
		}
	}
}
