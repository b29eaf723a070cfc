// Package model asks an OpenAI-compatible server which skill a request is for. No other package uses the network.
package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const (
	mostAttempts = 5
	// A server that asks for a longer wait than longestWait is given up on.
	longestWait  = 2 * time.Minute
	largestReply = 4 << 20
)

// Client asks one model. It is safe for concurrent use.
type Client struct {
	Model string

	endpoint  *url.URL
	key       string
	http      http.Client
	firstWait time.Duration
	// accepted is the form of call that the server last answered.
	accepted atomic.Pointer[extras]
}

// New returns a client whose calls each take at most timeout. The address and the key come from the environment
// and from nowhere else, so that no file in a repository can send the key away.
func New(model string, timeout time.Duration) (*Client, error) {
	base, err := url.Parse(strings.TrimSpace(os.Getenv("OPENAI_BASE_URL")))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("--model needs the server's address in OPENAI_BASE_URL, such as https://api.openai.com/v1 or http://localhost:8080/v1")
	}
	c := &Client{Model: model, endpoint: base.JoinPath("chat/completions"), key: strings.TrimSpace(os.Getenv("OPENAI_API_KEY")), firstWait: time.Second}
	c.http = http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	c.accepted.Store(new(extras))
	return c, nil
}

// Host names the server for the user.
func (c *Client) Host() string { return c.hide(c.endpoint.Host) }

// Pick returns the name of the skill that the model would load, or "" for none.
// An error that is no BadReply means that the server cannot be used.
func (c *Client) Pick(ctx context.Context, q Question) (string, error) {
	for form := *c.accepted.Load(); ; {
		body, err := q.body(c.Model, form)
		if err != nil {
			return "", err
		}
		r, err := c.postPatiently(ctx, body)
		if err != nil {
			return "", err
		}
		switch {
		case r.status == http.StatusOK:
			c.accepted.Store(&form)
			return q.pick(r.body, c.hide)
		case !r.refusesCall():
			return "", errors.New(c.explain(r))
		case !form.noTemperature && bytes.Contains(r.body, []byte("temperature")):
			form.noTemperature = true
		case !form.noSchema:
			// Servers word this refusal in many ways, so the call is simply tried without.
			form.noSchema = true
		default:
			return "", BadReply(c.explain(r))
		}
	}
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// refusesCall reports whether the server objects to what the call holds.
func (r reply) refusesCall() bool {
	switch r.status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusNotImplemented:
		return true
	}
	return r.status == http.StatusInternalServerError && (bytes.Contains(r.body, []byte("response_format")) || bytes.Contains(r.body, []byte("schema")))
}

// mayPass reports whether the same call could succeed later. An account without credit also gets a 429.
func (r reply) mayPass() bool {
	return r.status == http.StatusTooManyRequests && !bytes.Contains(r.body, []byte("insufficient_quota")) ||
		r.status == http.StatusRequestTimeout || r.status >= 500 && !r.refusesCall()
}

// wait returns how long the server asks to be left alone, or else standard.
func (r reply) wait(standard time.Duration) time.Duration {
	const day = 24 * 60 * 60 // keeps a wild number from overflowing
	if ms, err := strconv.ParseFloat(r.header.Get("Retry-After-Ms"), 64); err == nil && ms >= 0 {
		return time.Duration(min(ms/1000, day) * float64(time.Second))
	}
	if seconds, err := strconv.ParseFloat(r.header.Get("Retry-After"), 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, day) * float64(time.Second))
	}
	if date, err := http.ParseTime(r.header.Get("Retry-After")); err == nil {
		return time.Until(date)
	}
	return standard
}

func (c *Client) postPatiently(ctx context.Context, body []byte) (reply, error) {
	for attempt := 1; ; attempt++ {
		r, err := c.post(ctx, body)
		if err != nil || !r.mayPass() || attempt == mostAttempts {
			return r, err
		}
		wait := r.wait(c.firstWait << (attempt - 1))
		if wait > longestWait {
			return r, fmt.Errorf("%s; it asks for a wait of %s", c.explain(r), wait.Round(time.Second))
		}
		select {
		case <-ctx.Done():
			return r, ctx.Err()
		case <-time.After(wait):
		}
	}
}

func (c *Client) post(ctx context.Context, body []byte) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return reply{}, c.unreachable(ctx, err)
	}
	request.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return reply{}, c.unreachable(ctx, err)
	}
	defer func() { _ = response.Body.Close() }() // only read
	r := reply{status: response.StatusCode, header: response.Header}
	if r.body, err = io.ReadAll(io.LimitReader(response.Body, largestReply)); err != nil {
		return r, c.unreachable(ctx, err)
	}
	return r, nil
}

func (c *Client) unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s did not answer within %s; --model-timeout allows longer", c.Host(), c.http.Timeout)
	}
	// The whole address is left out, since it may hold a credential.
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot reach %s: %s", c.Host(), c.hide(err.Error()))
}

func (c *Client) explain(r reply) string {
	text := strings.TrimSpace(fmt.Sprintf("%s answered %d %s", c.Host(), r.status, http.StatusText(r.status)))
	if said := c.hide(complaint(r.body)); !source.IsBlank(said) {
		text += ": " + source.Quote(said)
	}
	switch {
	case r.status/100 == 3:
		return text + "; a redirect is not followed, so put the final address in OPENAI_BASE_URL"
	case r.status == http.StatusUnauthorized:
		return text + "; check OPENAI_API_KEY"
	case r.status == http.StatusNotFound:
		return text + "; check the model's name, and OPENAI_BASE_URL, which mostly ends in /v1"
	}
	return text
}

// hide takes the key out of what a server said. Servers also echo it escaped, or with its middle starred out,
// so every word goes that holds a few characters of it in a row.
func (c *Client) hide(text string) string {
	const run = 6
	size := min(run, len(c.key))
	if size == 0 {
		return text
	}
	words := strings.Fields(text[:min(len(text), 1<<14)])
	for i, word := range words {
		for at := 0; at+size <= len(word); at++ {
			if strings.Contains(c.key, word[at:at+size]) {
				words[i] = "[key]"
				break
			}
		}
	}
	return strings.Join(words, " ")
}
