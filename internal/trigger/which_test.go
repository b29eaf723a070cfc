package trigger

import (
	"slices"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

func entry(name, description string, standing profile.Standing) catalog.Entry {
	return catalog.Entry{
		Dir: name, Profile: &profile.Profile{Name: "acme"}, View: profile.View{Label: name, Description: description},
		Offer: profile.Offer{Standing: standing, Name: name, Description: description},
	}
}

func TestOnlyALikelySkillIsCalledHindered(t *testing.T) {
	choices := Which([]catalog.Entry{
		entry("ferry", "Books a cabin on the night ferry to an island.", profile.Hidden),
		entry("picnic", "Packs lunch for an island.", profile.Hidden),
	}, nil, "a cabin on the night ferry to the island")
	if hindered := choices[0].Hindered; len(hindered) != 1 || hindered[0].Dir != "ferry" || len(choices[0].Closest) > 0 {
		t.Errorf("got %+v", choices)
	}
}

func TestMatchingWordsHoldNoCredential(t *testing.T) {
	request := "deploy with ghp_" + "aB3dE5gH7jK9mN1pQ" + "3sT5vW7yZ9bC1dE3fG5"
	words := Which([]catalog.Entry{entry("ship", request, profile.Whole)}, nil, request)[0].Closest[0].Words
	if !slices.Equal(words, []string{"deploy", "ghp"}) {
		t.Errorf("got %q", words)
	}
}
