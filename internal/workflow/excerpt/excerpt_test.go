package excerpt

import "testing"

func TestNoWordIsCut(t *testing.T) {
	const text = "旅 key_12345 and key_67890 end"
	for bounds, want := range map[[2]int]string{{0, 99}: text, {0, 22}: "旅 key_12345 and …", {1, 13}: "… key_12345…", {6, 99}: "… and key_67890 end"} {
		if got := Part(text, bounds[0], bounds[1]); got != want {
			t.Errorf("%v: got %q", bounds, got)
		}
	}
}
