package scan

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// Credentials are made up as the tests run, so that the repository holds none.

func randomFrom(source *rand.Rand, alphabet *byteSet, length int) string {
	var text []byte
	for len(text) < length {
		if c := byte(source.IntN(128)); alphabet[c] && (base62[c] || len(text) < length-1) {
			text = append(text, c)
		}
	}
	return string(text)
}

func random(length int) string { return randomFrom(rand.New(rand.NewPCG(1, 2)), base62, length) }

func pem(kind, data string) string {
	label := kind + "PRIVATE" + " KEY-----"
	return "-----BEGIN " + label + "\n" + data + "\n-----END " + label
}

func TestSecretsFindsEveryFormat(t *testing.T) {
	source := rand.New(rand.NewPCG(3, 4))
	for _, format := range secretFormats {
		for _, prefix := range format.prefixes {
			for _, length := range []int{format.minLength, format.maxLength} {
				const lead = "KEY=7301958246:"
				text := lead + prefix + randomFrom(source, format.alphabet, length) + "\n"
				found := Secrets(text)
				if len(found) != 1 || found[0].Kind != format.kind {
					t.Errorf("Secrets(%q) = %v, want %s", text, found, format.kind)
				}
				if got, want := Mask(text), lead+prefix+strings.Repeat("*", length)+"\n"; got != want {
					t.Errorf("Mask(%q) = %q", text, got)
				}
			}
		}
	}
}

func TestSecretsInContext(t *testing.T) {
	token := "ghp_" + random(36)
	for _, around := range []string{
		"@", "Use @.", "`@`", `"line\n@"`, "https://bot:@/repo.git", "?q=key%3D@&x", "${TOKEN:-@}", "密钥@。", "_@_",
	} {
		text := strings.Replace(around, "@", token, 1)
		checkSpans(t, text, scanners[1].scan(text, nil), token)
	}
}

func TestSecretsIsQuiet(t *testing.T) {
	for _, text := range []string{
		"AKIA" + "IOSFODNN7EXAMPLE",
		"AKIA" + "LEAKEDQ7B2M4W6ZC",
		"AKIA" + "Q7B2M4QUICKSTART",
		"AKIA" + "1234567890ABCDEF",
		"AKIA" + "CDEFGHIJKLMNOPQR",
		"ghp_" + strings.Repeat("x", 36),
		"ghp_" + "abcdefghijklmnopqrstuvwxyzABCDEF1234",
		"ghp_" + strings.Repeat("aB3dE9", 6),
		"ghp_" + "16C7e42F" + random(28),
		"ghp_" + random(35),
		"npm_" + random(37),
		"sk-ant-" + "api03-your-key-here-" + random(30),
		"sk-proj-" + "Qx12_Lm34-Zr56Tw78Hk90Vd12Nc34Bg56Yp78Js90Fu",
		"sk-proj-" + "put-the-key-from-the-dashboard-in-this-place",
		"AA" + random(33),
		"1234567890:AA" + random(33),
		"12:AA" + random(33),
		"7301958246:AA" + random(40),
		"https://discord.com/api/webhooks/" + "123456789012345678/" + random(68),
		"sk_test_" + random(24),
		"xoxb-" + "123456789012-1234567890123-AbCdEfGhIjKlMnOpQrStUvWx",
		"https://hooks.slack.com/services/" + "T00000000/B00000000/" + strings.Repeat("X", 24),
		"whisk-and-bake-in-one-dish-weeknight-recipes task-" + random(48),
		"hf_" + "downloadmodelweightsfromthehubcach",
		pem("RSA ", "MIIE..."),
		pem("", random(64)+"\n..."),
		pem("", "<paste the key>"),
		strings.ReplaceAll(pem("", random(128)), "PRIVATE", "PUBLIC"),
	} {
		if found := Secrets(text); found != nil || Mask(text) != text {
			t.Errorf("Secrets(%q) = %v", text, found)
		}
	}
}

func TestASignedAddressHoldsNoSecret(t *testing.T) {
	id := "AKIA" + "Q7B2M4W6ZCJ3RT5N"
	for _, text := range []string{"https://example.com/a.png?X-Amz-Credential=" + id + "%2F20260101", "https://example.com/a.png?AWSAccessKeyId=" + id + "&Expires=1"} {
		checkSpans(t, text, scanners[1].scan(text, nil))
	}
	text := "AWSAccessKeyId=" + id
	checkSpans(t, text, scanners[1].scan(text, nil), id)
}

func TestIsFirebaseKey(t *testing.T) {
	for label, want := range map[string]bool{`{"apiKey": "`: true, "VITE_FIREBASE_API_KEY=": true, "GEMINI_API_KEY=": false, `geminiApiKey: "`: false} {
		text := label + "AIza" + random(35) + "\ngarden.firebaseapp.com"
		if got := Secrets(text)[0].IsFirebaseKey(text); got != want {
			t.Errorf("%s: got %t", label, got)
		}
	}
}

func TestMaskHidesPrivateKeys(t *testing.T) {
	data, stars := random(128), strings.Repeat("*", 64)
	tests := []struct{ name, text, want string }{
		{"lines", pem("EC ", data[:64]+"\r\n  "+data[64:]), pem("EC ", stars+"\r\n  "+stars)},
		{"between tokens",
			"hf_" + random(34) + " " + pem("", data[:64]) + " hf_" + random(34),
			"hf_" + stars[:34] + " " + pem("", stars) + " hf_" + stars[:34]},
		{"JSON", strings.ReplaceAll(pem("", data[:64]), "\n", `\n`),
			strings.Replace(strings.Replace(pem("", stars), "\n", "**", 1), "\n", `\n`, 1)},
	}
	for _, test := range tests {
		if got := Mask(test.text); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestMaskDoesNotAllocateWithoutSecrets(t *testing.T) {
	if allocations := testing.AllocsPerRun(10, func() { Mask(ordinarySkill) }); allocations != 0 {
		t.Errorf("got %v allocations, want none", allocations)
	}
}
