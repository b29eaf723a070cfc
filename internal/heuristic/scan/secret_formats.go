package scan

// secretFormat is a fixed prefix, then a random part of minLength to maxLength bytes of an alphabet.
type secretFormat struct {
	kind                 string
	prefixes             []string
	alphabet             *byteSet
	minLength, maxLength int
	edition              int // the first that fails it
}

// shortestSecret is the length of the shortest format, prefix included.
const shortestSecret = 20

var (
	hexDigits   = setOf(digitChars + "abcdef")
	base36      = setOf(digitChars + capitalChars)
	base64Bytes = setOf(base62Chars + "+/=")
	base64URL   = setOf(base62Chars + "-_")
	// secretBytes holds every byte of every format.
	secretBytes = setOf(base62Chars + "-_./")
)

// secretFormats leaves out test-mode keys, and JSON web tokens, most of which are public or expired.
var secretFormats = []secretFormat{
	{"an AWS access key", []string{"AKIA"}, base36, 16, 16, 1},
	{"a GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_"}, base62, 36, 255, 1},
	{"a GitHub token", []string{"github_pat_"}, wordBytes, 60, 255, 1},
	{"a GitLab token", []string{"glpat-"}, base64URL, 20, 255, 1},
	{"an Anthropic API key", []string{"sk-ant-"}, base64URL, 40, 255, 1},
	{"an OpenAI API key", []string{"sk-proj-", "sk-svcacct-", "sk-admin-"}, base64URL, 40, 255, 1},
	{"an OpenRouter API key", []string{"sk-or-v1-"}, hexDigits, 64, 64, 1},
	{"an OpenAI-style API key", []string{"sk-"}, base62, 32, 64, 1},
	{"a Google API key", []string{"AIza"}, base64URL, 35, 35, 1},
	{"a Google OAuth client secret", []string{"GOCSPX-"}, base64URL, 28, 28, 1},
	{"a Stripe live key", []string{"sk_live_", "rk_live_"}, base62, 24, 255, 1},
	{"a Slack token", []string{"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-"}, base64URL, 32, 255, 1},
	{"a Slack webhook", []string{"hooks.slack.com/services/"}, setOf(base62Chars + "/"), 42, 56, 1},
	{"a SendGrid API key", []string{"SG."}, setOf(base62Chars + "-_."), 66, 66, 1},
	{"an npm token", []string{"npm_"}, base62, 36, 36, 1},
	{"a PyPI token", []string{"pypi-AgE"}, base64URL, 60, 400, 1},
	{"a Docker Hub token", []string{"dckr_pat_"}, base64URL, 27, 32, 1},
	{"a Hugging Face token", []string{"hf_"}, base62, 34, 34, 1},
	{"a Groq API key", []string{"gsk_"}, base62, 52, 52, 1},
	{"an xAI API key", []string{"xai-"}, base62, 80, 80, 1},
	{"a Perplexity API key", []string{"pplx-"}, base62, 48, 48, 1},
	{"a Notion token", []string{"ntn_"}, base62, 46, 46, 1},
	{"a Linear API key", []string{"lin_api_"}, base62, 40, 40, 1},
	{"a Shopify token", []string{"shpat_", "shpss_"}, hexDigits, 32, 32, 1},
	{"a DigitalOcean token", []string{"dop_v1_"}, hexDigits, 64, 64, 1},
	{"a Supabase token", []string{"sbp_"}, hexDigits, 40, 40, 1},
	{"a Telegram bot token", []string{telegramPrefix}, base64URL, 33, 33, 2},
	{"a Discord webhook", []string{"discord.com/api/webhooks/", "discordapp.com/api/webhooks/"}, setOf(base62Chars + "-_/"), 86, 89, 2},
	{"a Tavily API key", []string{"tvly-", "tvly-dev-", "tvly-prod-"}, base62, 32, 32, 2},
}

// telegramPrefix is too short to go by alone.
const telegramPrefix = "AA"

// placeholderMarks, in small letters, spoil about one real key in ten thousand.
var placeholderMarks = []string{
	"example", "sample", "placeholder", "dummy", "fake", "redacted", "changeme", "replace", "insert",
	"exposed", "leaked", "quickstart", "your", "token", "secret", "xxxxx", "00000000",
	// The starts of the random-looking keys in GitHub's, Stripe's, Google's, Amazon's and Telegram's documentation.
	"16c7e42f", "1b4a2e77", "4ec39hql", "dagmwka4", "iosfodnn", "hdqtcvch",
}
