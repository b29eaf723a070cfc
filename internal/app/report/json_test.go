package report

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestJSONMasksACredentialBesideAnEscape(t *testing.T) {
	const token = "ghp" + "_" + "Zk3Vb8Qm1Xw7Rt5Y" + "c2Ln9Hs4Jd6Gf0PaEuWi"
	for _, text := range []string{token, "a\n" + token, "\"\\\u2028\x01\t" + token + "\""} {
		var out strings.Builder
		items := openJSON[[]string](&out, `"items"`)
		items.Add([]string{"C:\\plain", text})
		var got struct{ Items [][]string }
		if err := errors.Join(items.Close(), json.Unmarshal([]byte(out.String()), &got)); err != nil {
			t.Fatal(err)
		}
		if want := []string{"C:\\plain", mask(text)}; !slices.Equal(got.Items[0], want) || strings.Contains(out.String(), token) {
			t.Errorf("got %q, want %q", got.Items[0], want)
		}
	}
}
