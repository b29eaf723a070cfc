package analysis

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
)

// Identity is what tells a finding from others in its folder. Baselines store what is made from it, so its form cannot change.
func Identity(rule, file, subject string) string { return rule + "\n" + file + "\n" + subject }

// Fingerprint names the finding that comes after so many earlier ones of the same identity.
func Fingerprint(identity string, earlier int) string {
	sum := sha256.Sum256([]byte(identity + "\n" + strconv.Itoa(earlier)))
	return hex.EncodeToString(sum[:8])
}
