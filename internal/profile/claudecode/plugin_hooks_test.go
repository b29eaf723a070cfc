package claudecode

import "testing"

// The answers are Claude Code's.
func TestHookAddressFault(t *testing.T) {
	for address, isRefused := range map[string]bool{
		"http://localhost/x": false, " http://localhost/x": false, "localhost:8080/hook": false, "ftp://localhost/x": false,
		"http://${HOST}/x": false, "http://localhost/%zz": false, "http://localhost/a b": false,
		"localhost/hook": true, "127.0.0.1:8765/hook": true, "/hook": true, "${HOOK_URL}": true, "${user_config.url}/x": true,
		"http://": true, "http://localhost:${PORT}/x": true, "http://local host/x": true, "https://<your-host>/x": true,
	} {
		if fault := hookAddressFault(address); (fault != "") != isRefused {
			t.Errorf("%q has the fault %q", address, fault)
		}
	}
}
