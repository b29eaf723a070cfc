package reference

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// How far from a path the text is read, in bytes.
const (
	nearbyBytes = 1000
	lookBehind  = 160
	lookAhead   = 60
)

// maxSentences bounds the costliest step. Past it, paths in a skill's text are passed over.
const maxSentences = 5000

// sense is a set of things that words say of a path.
type sense uint8

const (
	read     sense = 1 << iota // the model is sent to it
	run                        // the model is to run it
	made                       // it is written on the way
	shown                      // it stands for any such file
	optional                   // it need not be there
	foreign                    // it is the user's, or another skill's

	unmeant = made | shown | optional | foreign
)

func (s sense) has(of sense) bool { return s&of != 0 }

// isSent reports whether the model is told to read or run the file.
func (s sense) isSent() bool { return s.has(read | run) }

var sensesOfWord = sync.OnceValue(func() map[string]sense {
	senses := map[string]sense{}
	for s, words := range map[sense]string{
		read: `see read check consult refer load open follow review use using cat from per via according described documented defined details`,
		run:  `run execute invoke call python python3 py bash sh zsh node deno bun tsx ts-node ruby perl pwsh source`,
		made: `add append appends configure create creates created creating delete download downloads emit emits export exports generate generates
			generated output outputs place produce produces put record records remove rename save saves saved scaffold store stores stored
			write writes written copy cp mv rm touch tee -o --out --output --out-file --outfile --output-file --dest`,
		shown:    `e.g eg example examples instance like such imagine suppose bad good`,
		optional: `if whether optionally planned todo -f -e -x -d -l`,
		foreign:  `your user's project's repo's repository's codebase skill's plugin's`,
	} {
		for word := range strings.FieldsSeq(words) {
			senses[word] = s
		}
	}
	return senses
})

// Phrases are matched anywhere on their side of the path, which suits scripts that have no spaces.
var (
	phrasesBefore = map[sense][]string{
		read:    {"参考", "参见", "参阅", "详见", "阅读", "读取", "查看", "参照", "詳細"},
		run:     {"运行", "执行"},
		made:    {"writing to", "writing `", "保存到", "保存至", "输出到", "写入", "创建", "生成到", "出力先", "保存先"},
		shown:   {"`see ", "❌", "例えば", "例:", "例：", "例如", "比如", "예:"},
		foreign: {"project scripts", "プロジェクトの", "项目的", "项目中", "其中的"},
	}
	phrasesAfter = map[sense][]string{
		read:     {"参照", "を読", "참조", "참고"},
		run:      {"を実行", "실행"},
		made:     {"be created", "be generated", "is created", "is generated", "is written", "(generated", "(created", "auto-generated", "に保存", "에 저장", "に出力", "に書き", "を作成", "を生成"},
		shown:    {" would ", " etc", "など", "のよう"},
		optional: {"if present", "if it exists", "` exists", "is missing", "is absent", "if available", "if any", "when present", "(optional", "not exist", "n't exist", "not yet", "coming soon", "(planned", "(todo", "があれば", "存在する場合", "如果存在"},
	}
	places = []string{"in", "from", "of", "within", "inside", "under"}
	owners = []string{"skill", "plugin", "project", "repo", "repository", "workspace", "app"}
)

// senseOf reads the nearest word before a path that says anything, and what follows at once.
func (d *document) senseOf(span source.Span) (found sense) {
	d.sentences++
	text := d.file.Text
	before := text[max(d.start, span.Start-lookBehind):span.Start]
	if d.parsed().FenceAt(span.Start) != nil {
		before = strings.ReplaceAll(strings.ReplaceAll(d.lineBefore(span), " >>", " >"), " >", " tee") // both write the file
	}
	before = strings.ToLower(lastSentence(before))
	after := strings.ToLower(firstSentence(text[span.End:min(len(text), span.End+lookAhead)]))

	words, isAdjacent := wordsOf(before), true
	for i, word := range slices.Backward(words) {
		if s := senseAt(words, i); s != 0 && (s != optional || isAdjacent) {
			if s != run || isAdjacent { // else it is an argument to some other program
				found = s
			}
			break
		}
		isAdjacent = isAdjacent && (word[0] == '-' || word == "the" || word == "script")
	}
	found |= sensesIn(before, phrasesBefore) | sensesIn(after, phrasesAfter)
	if following := wordsOf(after); len(following) > 1 && slices.Contains(places, following[0]) && namesOwner(following[:min(len(following), 6)]) ||
		!isDocument(span.Of(text)) && namesOwner(words) {
		found |= foreign
	}
	return found
}

// namesOwner is true of "in the hotel skill" and "in the target repo".
func namesOwner(words []string) bool {
	place := slices.IndexFunc(words, func(word string) bool { return slices.Contains(places, word) })
	owner := slices.IndexFunc(words, func(word string) bool { return slices.Contains(owners, strings.TrimSuffix(word, "'s")) })
	return place >= 0 && owner > place && owner <= place+5 && words[owner-1] != "this" && (words[owner-1] != "the" || !source.HasAnyPrefix(words[owner], "skill", "plugin"))
}

// speaksOfAnotherSkill reports whether the words around a path mention a skill or a plugin, or say whose it is.
func (d *document) speaksOfAnotherSkill(span source.Span) bool {
	text := d.file.Text
	before, after := text[max(d.start, span.Start-2*lookBehind):span.Start], text[span.End:min(len(text), span.End+lookBehind)]
	around := strings.ToLower(lastSentence(before) + d.lineBefore(span) + firstSentence(after))
	around = strings.ReplaceAll(strings.ReplaceAll(around, "this skill", ""), "the skill's", "")
	return source.ContainsAny(around, "skill", "plugin", "スキル", "스킬", "技能", "'s `", "` → `")
}

func senseAt(words []string, i int) sense {
	word, previous, isLast := words[i], words[max(0, i-1)], i == len(words)-1
	isNegated := previous == "never" || previous == "not" || previous == "don't"
	switch {
	case previous == "this" || previous == "the" && (word == "skill's" || word == "plugin's"):
		return sensesOfWord()[word] &^ foreign
	case isNegated && sensesOfWord()[word] != 0, word == "not" && isLast && previous != "if" && previous != "or":
		return shown
	case word == "copy" && isLast:
		return read // the source, and not the destination
	case word == "'s", strings.Contains(word, ":"): // `pdf`'s, office:pdf
		return foreign
	case slices.Contains(owners, word) && namesOwner(words[max(0, i-3):i+1]):
		return foreign
	}
	return sensesOfWord()[word]
}

func sensesIn(text string, groups map[sense][]string) (found sense) {
	for s, phrases := range groups {
		if source.ContainsAny(text, phrases...) {
			found |= s
		}
	}
	return found
}

// lastSentence reads back over wrapped lines, but not out of a paragraph or a list item.
func lastSentence(text string) string {
	for i := len(text) - 1; i > 0; i-- {
		rest := text[i+1:]
		if text[i] == '\n' && (strings.IndexAny(strings.TrimLeft(rest, " \t>"), "\r\n-*+#0123456789") == 0) || endsSentence(text, i) {
			return rest
		}
	}
	return text
}

func firstSentence(text string) string {
	for i := range len(text) {
		if text[i] == '\n' || endsSentence(text, i) {
			return text[:i]
		}
	}
	return text
}

func endsSentence(text string, i int) bool {
	if c := text[i]; c == '.' || c == '!' || c == '?' || c == ';' {
		return i+1 < len(text) && text[i+1] <= ' ' && (i < 2 || text[i-2] != '.') // not "e.g. "
	}
	return text[i] == '|' || strings.HasSuffix(text[:i+1], "。")
}

func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-'./:", r) }) {
		if word = strings.TrimRight(word, "-'.:"); word != "" {
			words = append(words, word)
		}
	}
	return words
}
