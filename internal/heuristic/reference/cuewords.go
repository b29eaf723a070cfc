package reference

// cueWords are matched as whole words, in lower case.
var cueWords = []struct {
	cue   cue
	words string
}{
	{readCue, `see read consult refer load open follow review study use using cat less
		described documented explained detailed defined listed covered details`},
	{runCue, `run execute invoke call python python3 py bash sh zsh node deno bun tsx ts-node ruby perl pwsh source`},
	{outputCue, `add adds append appends cached configure create creates created creating delete deletes download downloads
		dump emit emits export exports generate generates generated output outputs place produce produces put
		record remove render renders save saves saved saving scaffold store stores stored write writes written writing
		rm touch mkdir tee -o --out --output --out-file --outfile --output-file --dest`},
	{transferWord, `copy move rename cp mv`},
	{exampleCue, `e.g eg imagine suppose hypothetical`},
	{likenessCue, `like such would`},
	{optionalCue, `optionally planned todo whether`},
	{ownerWord, `project project's repo repo's repository repository's codebase workspace app app's user's skill skill's`},
	{placeWord, `into in as at under from of inside within`},
	{meansWord, `according based by following from per via with`},
	{negationWord, `never not don't`},
	{fillerWord, `a an the this its each new file files named called script bundled and or`},
}

type phraseList struct {
	cue     cue
	phrases []string
}

// Phrases are matched anywhere in the sentence, which suits scripts that have no spaces.
var (
	phrasesBefore = []phraseList{
		{exampleCue, []string{"for example", "for instance", "bad:", "good:", "user: ", "example:", "example**", "examples:", "examples**", "❌", "例えば", "例:", "例：", "例如", "比如"}},
		{optionalCue, []string{"if there is", "look for", "check for", "if present", "if it exists", "if the project", "if it has", "if available", "no longer", "如果存在", "若存在"}},
		{outputCue, []string{"保存到", "保存至", "输出到", "写入", "创建", "生成到", "出力先", "保存先"}},
		{foreignCue, []string{"user provides", "user supplies", "user-provided", "user-supplied", "プロジェクトの", "项目的", "项目中"}},
		{readCue, []string{"参考", "参见", "参阅", "详见", "阅读", "读取", "查看", "参照", "詳細"}},
		{runCue, []string{"运行", "执行"}},
	}
	phrasesAfter = []phraseList{
		{likenessCue, []string{"` would ", " etc", "など", "のよう"}},
		{optionalCue, []string{
			"if present", "if it exists", "is missing", "is absent", "if available", "if any", "if one", "when present", "(optional", "not exist", "n't exist",
			"not yet", "coming soon", "(planned", "(todo", "があれば", "存在する場合", "如果存在",
		}},
		{outputCue, []string{
			"be created", "be generated", "be written", "is created", "is generated", "is written", "(generated", "(created", "auto-generated",
			"に保存", "に出力", "に書き", "を作成", "を生成", "として保存",
		}},
		{readCue, []string{"を参照", "参照", "を読"}},
		{runCue, []string{"を実行"}},
	}
)

// particles join words in a Japanese or Chinese sentence, and are rare in a file's name.
var particles = []string{"の", "を", "に", "は", "的", "下", "中"}
