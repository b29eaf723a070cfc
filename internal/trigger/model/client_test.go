package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const testKey = "zq-7Hx2/9bWm4Lk0"

var question = Question{Listing: "ferry: Sails.\nbread: Bakes.", Names: []string{"ferry", "bread"}, Request: "To Gotland?"}

// serve returns a client of a server that gets each call's number, from 1, and its body.
func serve(t *testing.T, handle func(w http.ResponseWriter, call int, body string)) (*Client, *atomic.Int32) {
	t.Helper()
	calls := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+testKey {
			t.Errorf("a call to %s with %q", r.URL.Path, r.Header.Get("Authorization"))
		}
		body, _ := io.ReadAll(r.Body)
		handle(w, int(calls.Add(1)), string(body))
	}))
	t.Cleanup(server.Close)
	t.Setenv("OPENAI_BASE_URL", server.URL+"/v1/")
	t.Setenv("OPENAI_API_KEY", testKey+"\n")
	client, err := New("m", time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	client.firstWait = time.Millisecond
	return client, calls
}

func completion(content string) string {
	quoted, _ := json.Marshal(content)
	return fmt.Sprintf(`{"choices": [{"message": {"content": %s, "refusal": null}, "finish_reason": "stop"}]}`, quoted)
}

func answer(w http.ResponseWriter, status int, body string) {
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}

func TestReplies(t *testing.T) {
	for body, want := range map[string]string{
		completion(`{"skill": "ferry"}`):                                              "ferry",
		completion("Sure:\n```json\n{\"why\": \"boats\", \"skill\": \"ferry\"}\n```"): "ferry",
		completion(`<think>{"skill": "bread"}?</think>{"skill": "ferry"}`):            "ferry",
		completion(`{"skill": "None"}`):                                               "",
		completion(`{"skill": null}`):                                                 "",

		completion(`{"skill": "boats"}`):                         `error: named "boats"`,
		completion(`{"name": "ferry"}`):                          "error: did not reply with",
		completion(`{"skill": ["ferry"]}`):                       "error: did not reply with",
		completion(`<think>{"skill": "bread"}?</think>No idea.`): "error: did not reply with",
		completion(""): "error: did not reply with",
		`{"choices": [{"message": {"refusal": "I cannot."}}]}`:      "error: refused",
		`{"choices": [{"finish_reason": "content_filter"}]}`:        "error: content filter",
		`{"choices": [{"finish_reason": "length"}]}`:                "error: ran out of tokens",
		`{"error": {"message": "upstream is down"}, "choices": []}`: "error: upstream is down",
		`<html>`: "error: no chat completion",
	} {
		client, _ := serve(t, func(w http.ResponseWriter, _ int, _ string) { answer(w, 200, body) })
		got, err := client.Pick(t.Context(), question)
		_, isBad := errors.AsType[BadReply](err)
		if words, wantsError := strings.CutPrefix(want, "error: "); wantsError && (!isBad || !strings.Contains(err.Error(), words)) || !wantsError && (got != want || err != nil) {
			t.Errorf("%s: got %q, %v; want %q", body, got, err, want)
		}
	}
}

func TestASkillMayBeCalledNone(t *testing.T) {
	for reply, want := range map[string]string{"none": "none", "_none": ""} {
		if got, err := (Question{Names: []string{"none"}}).pick([]byte(completion(`{"skill": "`+reply+`"}`)), strings.TrimSpace); got != want || err != nil {
			t.Errorf("%s: got %q, %v", reply, got, err)
		}
	}
}

func TestWhatAServerRefusesIsLeftOutFromThenOn(t *testing.T) {
	client, calls := serve(t, func(w http.ResponseWriter, _ int, body string) {
		switch {
		case strings.Contains(body, `"temperature":0`):
			answer(w, 400, `{"error": {"message": "temperature must be 1"}}`)
		case strings.Contains(body, `"enum":["bread","ferry","none"]`):
			answer(w, 400, `{"error": "unknown field"}`)
		default:
			answer(w, 200, completion(`{"skill": "ferry"}`))
		}
	})
	for _, wantCalls := range []int32{3, 4} {
		if got, err := client.Pick(t.Context(), question); got != "ferry" || err != nil || calls.Load() != wantCalls {
			t.Errorf("got %q, %v after %d calls, want %d", got, err, calls.Load(), wantCalls)
		}
	}
}

func TestRetries(t *testing.T) {
	for _, c := range []struct {
		status     int
		wait, body string
		calls      int32
		want       string
	}{
		{503, "", "", mostAttempts, "503 Service Unavailable"},
		{429, "0", "", mostAttempts, "429"},
		{429, "3600", "", 1, "a wait of 1h0m0s"},
		{429, "", `{"error": {"code": "insufficient_quota", "message": "no credit"}}`, 1, "no credit"},
		{401, "", "", 1, "check OPENAI_API_KEY"},
		{404, "", "", 1, "/v1"},
		{400, "", `{"error": {"message": "too long"}}`, 2, "too long"},
	} {
		client, calls := serve(t, func(w http.ResponseWriter, _ int, _ string) {
			w.Header().Set("Retry-After", c.wait)
			answer(w, c.status, c.body)
		})
		if _, err := client.Pick(t.Context(), question); err == nil || !strings.Contains(err.Error(), c.want) || calls.Load() != c.calls {
			t.Errorf("%+v: got %v after %d calls", c, err, calls.Load())
		}
	}
}

func TestWaitIsWhatTheServerAsks(t *testing.T) {
	for header, want := range map[[2]string]time.Duration{
		{"Retry-After", "7"}: 7 * time.Second, {"Retry-After-Ms", "250"}: 250 * time.Millisecond,
		{"Retry-After", "NaN"}: time.Hour, {"Retry-After", "1e99"}: 24 * time.Hour,
		{"Retry-After", time.Now().Add(5 * time.Hour).UTC().Format(http.TimeFormat)}: 5 * time.Hour,
	} {
		got := reply{header: http.Header{header[0]: {header[1]}}}.wait(time.Hour)
		if got > want || got < want-want/100 {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	release := make(chan struct{})
	client, _ := serve(t, func(http.ResponseWriter, int, string) { <-release })
	defer close(release)
	client.http.Timeout = 10 * time.Millisecond
	if _, err := client.Pick(t.Context(), question); err == nil || !strings.Contains(err.Error(), "did not answer within") {
		t.Errorf("got %v", err)
	}
}

func TestTheKeyIsNeverRepeated(t *testing.T) {
	for _, c := range []struct {
		status int
		body   string
	}{
		{401, `{"error": {"message": "Wrong key: ` + testKey + `."}}`},
		{401, `{"detail": "` + strings.ReplaceAll(testKey, "/", `\/`) + `"}`},
		{403, "The key " + testKey[:7] + "*****" + testKey[12:] + " is revoked"},
		{200, completion("Your key is " + testKey)},
		{200, completion(`{"skill": "` + testKey + `"}`)},
	} {
		client, _ := serve(t, func(w http.ResponseWriter, _ int, _ string) { answer(w, c.status, c.body) })
		if _, err := client.Pick(t.Context(), question); err == nil || strings.Contains(err.Error(), testKey[:7]) || !strings.Contains(err.Error(), "[key]") {
			t.Errorf("%s: got %v", c.body, err)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer elsewhere.Close()
	client, _ := serve(t, func(w http.ResponseWriter, _ int, _ string) {
		w.Header().Set("Location", elsewhere.URL)
		answer(w, 307, "")
	})
	if _, err := client.Pick(t.Context(), question); err == nil || !strings.Contains(err.Error(), "a redirect is not followed") {
		t.Errorf("got %v", err)
	}
}

func TestThereIsNoDefaultAddress(t *testing.T) {
	for _, address := range []string{"", "localhost:8080", "file:///v1"} {
		t.Setenv("OPENAI_BASE_URL", address)
		if _, err := New("m", time.Second); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
}
