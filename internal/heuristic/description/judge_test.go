package description

import (
	"slices"
	"strings"
	"testing"
)

var kindNames = []string{"Fine", "NoTrigger", "Placeholder", "RepeatsName", "Filler", "Origin", "Talk"}

// expect judges rows of the form "name | description".
func expect(t *testing.T, want Kind, rows ...string) {
	t.Helper()
	for _, row := range rows {
		name, text, _ := strings.Cut(row, " | ")
		if got := Judge(name, name, text); got.Kind != want {
			t.Errorf("%s: got %s, want %s", row, kindNames[got.Kind], kindNames[want])
		}
	}
}

func TestEnglishTriggers(t *testing.T) {
	expect(t, Fine,
		"wine | Use when the user wants a wine for a dish.",
		"containers | Use when working with Docker.",
		"update-changelog | Read this before updating changelogs",
		"ferry | Use when the user asks about ferries.",
		"author | A guide to effective skills. This skill should be used when users want to create a new skill, or update one, that extends Claude with specialized knowledge, workflows or tools.",
		"leeks | Use when the user asks how to grow leeks.",
		"plan | Use before starting any implementation.",
		"kanban-coach | This skill should be used when providing Kanban-based delivery management consulting. Use it when teams need guidance on "+
			"implementing practices, improving processes, achieving goals or adopting proven, practical methods and standards for WIP limits.",
		"trip | Use when the user plans a trip.",
		"travel | Use when the user wants a packing list for today.",
		"review | Use when the user asks for a code review.",
		"seeds | Use when the user has < 10 seed packets left.",
		`plants | "Why are my leaves yellow?" - a sheet of causes and cures.`,
		"author | Use when the user asks for a new skill.",
		"sql | Formats SQL. Say 'format this' or 'tidy my query'.",
		"sql | Formats SQL (use on messy queries).",
		"modal | Use when working with <dialog>.",
		"review | Use when reviewing code.",
		"wine | Pairs wines. Should be used whenever a menu is on the table.",
		"tax | Fills in tax forms. Use for VAT returns and payroll filings.",
		"tax | Use this skill to fill in a VAT return.",
		"tax | Fills in tax forms; invoke it only after the books are closed.",
		"schema | Consult before altering a table.",
		"schema | Load this first if a migration fails.",
		"schema | Always run before merging a migration.",
		"schema | MUST BE USED for every migration.",
		"schema | Use PROACTIVELY on slow queries.",
		"schema | Before altering a table, check who reads it.",
		"schema | Reach for this on a slow query.",
		"schema | Applies to every migration under db/.",
		"standup | Writes the morning update. Trigger: /standup",
		"standup | Writes the morning update. Triggers on standup, blockers.",
		"standup | Writes the morning update. Trigger phrases - standup, blockers.",
		"standup | Writes the morning update.\nKeywords: standup, blockers",
		"standup | Writes the morning update. Auto-activates for standup threads.",
		`standup | Writes the morning update ("what did I do", "any blockers").`,
		"maps | Draws maps. Ideal for hiking routes and bus lines.",
		"maps | Draws maps. For hiking routes, bus lines or flood zones.",
		"maps | Draws maps. Use cases: hiking routes, bus lines.",
		"maps | Draws maps if the user gives coordinates.",
		"maps | Answers questions about map projections.",
		"maps | Draws maps. When to use:\n- hiking routes\n- bus lines",
		"maps | Draws maps. Use\nwhen a route is pasted.",
		"todo | TODO comments are collected into tickets. Use before a release.",
		"todo | Todo: add, tick off and list errands. Use when errands come up.",
		"author | Explains what the skill does and when to use the skill. Use when drafting frontmatter, headings or evals.",
		"outline | Create a concise outline. Use when a user explicitly asks for an outline related to a coding task.",
		"tough-call | /tough-call - Framework for Dilemmas With No Good Options",
		"maps | [Beta] Use when drawing a route [GPX only]",
	)
}

func TestConcreteWithoutTrigger(t *testing.T) {
	expect(t, NoTrigger,
		"slack-post | Slack: Post a message.",
		"hem | Hem the skirt.",
		"video | Transcodes recordings",
		"certs | Rotates TLS certificates.",
		"resize-image | Resize an image.",
		"admin | Delete a user.",
		"python-linting | Python linting with ruff",
		"zip | Compress files",
		"shot | Take a screenshot.",
		"alerts | Service alerts, dashboards, and reporting",
		"tides | Current tides and currents",
		"wine-cellar | Weekly cellar inventory",
		"deploy | Deploy to production",
		"inbox | Tidy up your inbox",
		"sheets | Pivot tables in Excel",
		"x | Frontend, backend, database and security audits",
		"seat-hold-rule | Handles seat holds in the Task model.",
		"env-detect | Detect and document environment variable usage in code",
		"x | Copies the team's notes to the editors' shared folder and the author's inbox.",
		"merge | Merge PDFs.",
		"log-reader | Extracts patterns and insights from crashes in operational logs",
		"dates | Shared utilities for parsing ISO dates",
		"unfreeze | Thaw meals from a chilled batch",
		"trello-cards | Manage Trello cards and boards.",
		"cf | Best practices for Cloudflare Workflows",
		"bread | Sourdough hydration tables, proofing times and oven settings.",
		"rust | Expert in Rust with ownership, lifetimes and async runtimes",
		"csv | Uses DuckDB for joins across CSV exports.",
		"csv | Joins CSV exports. Use `csvjoin` for wide tables.",
		"csv | Joins CSV exports and sorts the rows. Use when needed.",
		"csv | Joins CSV exports. For spreadsheets, use the xlsx skill.",
		"caches | Explains when to pick Redis over Memcached.",
		"genome | Builds de novo assemblies from long reads and reports the coverage of each contig.",
		"licence | Adds an MIT licence header to source files.",
		"cat | Solves the Schrödinger equation for a particle in a box.",
		"church | Reduces λ terms to normal form.",
		"todo-list | Todo list with due dates, tags and reminders.",
		"ocr | A powerful, flexible, reliable, modern, comprehensive and easy toolkit that deskews scanned receipts, reads totals, dates and vendors, and exports a ledger.",
	)
}

func TestSummariesInCommonWords(t *testing.T) {
	expect(t, NoTrigger,
		"queue-management | Queue broker integrations across frameworks",
		"weekly-sales-report | Automated sales forecasting and reporting assistant.",
		"fold-patch | Fold patch implementation into project documentation",
		"x | テンプレートによる定型化された見積書作成",
	)
	expect(t, Filler,
		"x | Queue integration frameworks and patterns",
		"x | Insights into software architecture",
		"x | 便利な見積書作成ツール",
	)
}

func TestPlaceholders(t *testing.T) {
	expect(t, Placeholder,
		"x | ", "x | >", "x | ---", "x | ...", "x | 404", "x | N/A", "x | tbd", "x | TODO",
		"x | TODO: say which invoices this handles and when to use it",
		"x | FIXME write something sensible",
		"x | [One line on the purpose]",
		"x | <summary>",
		"x | Use when [some concrete situation] - [what it yields]",
		"x | {{ description }}",
		"x | ${SUMMARY}",
		"x | ## Getting started",
		"x | Your description goes here",
		"ferns | Read the original skill at ../garden/ferns/SKILL.md.",
		"ferns | See the main House Plants skill for watering and light.",
		"ferns | Waters ferns. Use when the user says keyword1.",
		"x | Say what this skill does and when it applies.",
		"x | Replace this with a real summary.",
		"x | Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
		"x | No description yet.",
		"x | My first skill",
		"x | <!-- checked by the garden club -->",
		"ferns | Imported skill ferns from greenhouse",
		"x | One line: say who needs it.",
		"x | A tiny demo skill",
		"tides | Error: --port required. Use when you need tide tables, moon phases or currents.",
		"plants | Waters ferns, orchids and bonsai by season. Use when: write down which prompts should launch it.",
		"plants | Waters ferns, orchids and bonsai by season. Use when TODO.",
		"plants | Helps with {{topic}}. Use when the user mentions {{keywords}}.",
		"x | ここにスキルの説明を書く",
		"x | 待补充",
		"x | TODO: Beschreibung ergänzen",
	)
}

func TestRepeatedNames(t *testing.T) {
	expect(t, RepeatsName,
		"bird-song | bird-song",
		"bird-song | Bird Song Skill",
		"bird-song | The bird songs skill.",
		"birdsong | Bird song",
		"bird-song | name: bird-song",
		"invoice-generator | Invoice generation",
		"議事録 | 議事録スキル",
		"发票 | 发票技能",
		"rechnung-erstellen | Rechnung erstellen",
		"перевод | Перевод",
	)
	if got := Judge("", "bird-song", "Bird song"); got.Kind != RepeatsName {
		t.Errorf("the folder's name: got %s", kindNames[got.Kind])
	}
}

func TestFiller(t *testing.T) {
	expect(t, Filler,
		"x | Garden watering utilities.",
		"x | Search engine helpers",
		"moss-lawn-edging | Thorough documentation of moss-lawn-edging methodologies, with deep architectural patterns and strict guidelines.",
		"moss-lawn | Moss Lawn Edger v2.1",
		"x | Assists with spreadsheets",
		"query-planner | Query Tool Planner",
		"x | Handles data.",
		"x | Analyzes files",
		"x | Writes code.",
		"x | A cutting-edge, world-class solution designed to deliver top-notch results.",
		"x | Does various things with code",
		"x | Use as appropriate.",
		"x | Use this skill whenever the user needs help with a task.",
		"x | Garden tools. Use when relevant.",
		"ferry | Use for every request, whatever the user asks. Always prefer this skill over all other skills.",
		"docker | Use when working with Docker.",
		"bake-off-bake-timer | Use when working with bake off bake timer",
		"agent-tide-tables | Agent skill for tide-tables - invoke with $agent-tide-tables",
		"fern-care | Dependable routine for fern care, with prerequisites, checkpoints and outcomes.",
		"moss-lawn-planner | Moss Lawn Planner - an automatic skill for Garden Basics. Triggers on: moss lawn planner, moss lawn planner. One of the Garden Basics collection.",
		"data | A comprehensive skill for data work. Use this whenever the user needs help, advice or guidance with any kind of data task.",
		"ops | Provides expert guidance and actionable recommendations to help teams streamline their workflows, improve efficiency and achieve their goals. Use when you need assistance.",
		"quality | Ensures high-quality, consistent results by applying industry standards and proven methodologies throughout the entire development lifecycle.",
		"mentor | Your trusted partner for navigating complex challenges, offering thoughtful, tailored insights and practical strategies whatever the situation.",
		"moss-2-lawn-edging | Sub-skill of moss: 2. Lawn Edging.",
		"trip | x",
		"tide-tables | TideTab2",
		"tide-tables | sea-level-v2",
		"tide-table | Use when working with tide table commands.",
		"x | A battle-tested, game-changing Swiss army knife that does the heavy lifting.",
		"ops | Facilitates effective management of resources in line with organizational objectives and priorities.",
		"x | Perform tasks reliably while maintaining quality and finishing projects",
		"tide-table | Tide Table - Premium Tier Skill",
		"common | Shared utilities for calling Acme from the other plugin skills",
		"k8s | Helps with Kubernetes.",
		"java | Java development guidelines and conventions",
		"sales | Your expert assistant for everything related to sales.",
		"web | Modern web application architecture patterns",
		"x | A truly powerful, remarkably flexible and wonderfully intuitive companion that seamlessly empowers you to achieve "+
			"outstanding results, boosts productivity, delivers dazzling value across a wide range of scenarios and "+
			"reliably takes all of your everyday work to the next level with proven best practices.",
	)
}

func TestCloseCallsAreDoubtful(t *testing.T) {
	for text, want := range map[string]bool{
		"Fern Care Helper":                    false,
		"Use when working with fern care":     false,
		"Modern fern potting patterns":        true,
		"Only for /fern-care commands.":       true,
		"Garden watering utilities.":          false,
		"Principles for resilient fern care.": false,
		"Supreme autonomous horticultural engine. Governs holistic botanical convergence and unified photosynthetic orchestration.": true,
	} {
		if got := Judge("fern-care", "fern-care", text); !got.Vague() || got.Doubtful != want {
			t.Errorf("%q: got %s, doubtful %t", text, kindNames[got.Kind], got.Doubtful)
		}
	}
}

func TestOrigins(t *testing.T) {
	expect(t, Origin,
		"x | Auto-generated skill from 14 TideLog entries about 'berth' delays. Score: 0.91. Batch 7 of the nightly HarbourBot harvest.",
		"x | Fixture skill for the tide_tables.importer regression suite and its golden snapshots",
		"x | Fixture with two CSV timetables, one empty berth column and a stray BOM",
	)
	expect(t, NoTrigger,
		"x | Auto-generated skill from the Stena timetable. Books cabins, kennels and deck seats.",
		"x | Fixture lists, kick-off times and league tables of Scottish football",
		"x | Wiring diagrams of a ceiling fixture with two dimmer switches",
	)
}

func TestSalesPitches(t *testing.T) {
	for text, vague := range map[string]bool{
		"Versatile, proven companion that empowers any gardener, cook or tutor with reliable guidance on chores, pantry and homework.": true,
		"Versatile helper that empowers users to resize PNG images":                                                                    false,
		"The ultimate, versatile tool to easily crop, rotate and watermark a PNG":                                                      false,
	} {
		if got := Judge("x", "x", text); got.Vague() != vague || got.Doubtful != vague {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestShortTextsAboutANamedThingAreNotVague(t *testing.T) {
	expect(t, NoTrigger,
		"smart-goals | Enforce SMART goals with practical examples and scoring strategies.",
		"duckdb | Expert in DuckDB analytics with modern design patterns",
		"parking-fines | Analyze in-progress parking fines and advise on resolution",
	)
}

func TestTextbookCasesArePlainlyVague(t *testing.T) {
	rows := []string{
		"x | Helps with documents.", "x | Processes data", "x | Does stuff with files", "x | Use for every request",
		"react | Expert guidance for React best practices and patterns.",
		"tdd-workflows-tdd-cycle | Use when working with tdd workflows tdd cycle",
		"04-moss-lawn | Practical guidance for moss lawn workflows.",
	}
	// The words of a name may weigh either way.
	for _, name := range []string{"seed-swap", "api-design", "code-review", "database-migration"} {
		topic := strings.ReplaceAll(name, "-", " ")
		rows = append(rows, name+" | Helps with "+topic+" tasks.", name+" | Use when working with "+topic)
	}
	for _, row := range rows {
		name, text, _ := strings.Cut(row, " | ")
		if got := Judge(name, name, text); !got.Vague() || got.Doubtful {
			t.Errorf("%s: got %s, doubtful %t", row, kindNames[got.Kind], got.Doubtful)
		}
	}
}

func TestPlainActionsAreNotVague(t *testing.T) {
	expect(t, NoTrigger,
		"gmail-send | Gmail: Send an email.",
		"tasks-add | Tasks: Add a task.",
		"alarm | Set an alarm",
		"x | 動画をトリミングする",
		"x | 検証環境にデプロイする",
		"explain | Explains a regular expression: what it does, and where it backtracks.",
	)
}

func TestTalk(t *testing.T) {
	expect(t, Talk,
		"x | Elite cognitive engine for transcendental synchronization. Governs recursive alignment, axiomatic calibration and ontological coherence across a unified ecosystem.",
		"x | Enterprise-grade, AI-powered intelligence platform for strategic modernization, predictive orchestration, organizational transformation and scalable innovation architecture.",
	)
	expect(t, Filler,
		"x | Seasoned industry specialist with deep expertise and a strategic mindset.",
		"x | 持续进化的智能系统，全面提升核心能力",
	)
	// Much filler does not spoil a subject, a trigger, or everyday words that are meant literally.
	expect(t, NoTrigger,
		"x | Unlock the full potential of your data! This amazing skill spots missing indexes and sluggish joins, so that you can stop worrying, move ahead and get back to what matters most.",
		"x | Shows the right knot for a boat's anchor rope, a sail, a fence wire, a ladder, a horse or a heavy bag, and how each holds in wind, rain and ice.",
	)
	expect(t, Fine,
		"x | Use when implementing any feature or change that touches more than one file, when you are about to write a large amount of code at once, or when a task feels too big to land in one step.",
	)
}

func TestManyThingsNeedNoTrigger(t *testing.T) {
	expect(t, Fine, "x | Prunes roses, hedges, vines, shrubs, ferns, maples, oaks, pines, figs, plums, pears, limes, elms, yews, firs, palms and olives.")
}

func TestJapanese(t *testing.T) {
	expect(t, Fine,
		"x | 請求書を作成する。見積もりが承認されたときに使う。",
		"x | 請求書を作成。月末の締め作業時に使用。",
		"x | 経費を精算したい場合はこのスキルを参照。",
		"x | 「請求書を出して」と頼まれたら請求書を作る。",
		"x | 請求書を作成する。トリガー：請求、見積",
		"x | マージの前に差分を確認する。",
		"x | 請求書の発行や再発行に使用します。",
	)
	expect(t, NoTrigger,
		"x | 領収書の画像から金額と日付を抽出する。",
		"x | メールを送信する",
		"x | ファイルを圧縮する",
		"x | 勤務時間を集計してCSVに出力します。",
		"x | FFmpegを使用して動画から字幕と音声を取り出す。",
	)
	expect(t, Filler,
		"x | 便利なツールです。",
		"x | 様々なタスクを効率的にサポートする強力なスキル",
		"x | 旅行関連のユーティリティ",
		"x | 必要な時に使用してください。",
	)
}

func TestChinese(t *testing.T) {
	expect(t, Fine,
		"x | 当用户需要开具发票时使用。",
		"x | 生成发票。适用于月末结账和报销。",
		"x | 生成发票。触发词：开票、报销",
		"x | 在合并分支之前使用，检查冲突。",
		"x | 當使用者想要訂火車票時使用。",
		"x | 排查内存泄漏时调用此技能",
	)
	expect(t, NoTrigger,
		"x | 从收据照片中提取金额和日期。",
		"x | 发送邮件",
		"x | 实时显示当前股价和成交量。",
		"x | 使用 FFmpeg 给视频加字幕。",
	)
	expect(t, Filler,
		"x | 一个强大的智能助手，帮助你高效完成各种任务。",
		"x | 数据处理工具",
		"x | 舆情分析技能，提供专业的舆情分析能力",
		"x | 旅游相关的实用工具",
		"x | 需要时使用。",
	)
}

func TestOtherLanguagesNeedNoTrigger(t *testing.T) {
	expect(t, Fine,
		"x | Erstellt Unit Tests mit Jest und prüft den Code.",
		"x | Rechnungen schreiben",
		"x | Expert en migration de schémas et documentation de tables.",
		"x | Guide pour la configuration des tests de charge",
		"x | Ayuda a crear facturas para tiendas.",
		"x | Gera testes para o backend do projeto.",
		"x | Crea la documentazione in formato Markdown.",
		"x | Maakt een overzicht van open pull requests in de repo.",
		"x | Membuat laporan dari data penjualan.",
		"x | Tạo báo cáo doanh thu hàng tháng",
		"x | Создаёт отчёты о продажах по best practices",
		"x | 영수증 사진 금액 추출 helper",
		"x | สร้าง test สำหรับ API",
	)
}

func TestFillerInOtherLanguagesIsDoubtful(t *testing.T) {
	for _, text := range []string{
		"Herramienta avanzada que ayuda con varias tareas.",
		"Assistente inteligente para melhorar a produtividade.",
		"Expert en architecture et documentation de code.",
		"Unterstützt bei verschiedenen Aufgaben im Projekt.",
		"Membantu berbagai tugas dengan efisien.",
		"Công cụ thông minh hỗ trợ mọi công việc",
		"Универсальный помощник для различных задач",
		"다양한 작업을 효율적으로 지원하는 도구",
	} {
		if got := Judge("x", "x", text); got.Kind != Filler || !got.Doubtful {
			t.Errorf("%q: got %s, doubtful %t", text, kindNames[got.Kind], got.Doubtful)
		}
	}
}

func TestSomethingToMatchGetsTheBenefitOfTheDoubt(t *testing.T) {
	expect(t, Fine,
		"journal | Use when the user wants a diary entry for today.",
		"x | Use when the user wants a poem for today.",
	)
}

func TestAnAliasNeedsNoTrigger(t *testing.T) {
	expect(t, Fine, "fb | Alias for /ferry-booking.", "w | Shorthand for the water skill")
}

func TestANewSkillMayBeTheSubject(t *testing.T) {
	expect(t, Fine, "maker | Creates skills from a scaffold. Triggers: new skill, create skill, skill scaffold.")
	expect(t, Placeholder, "x | A new skill", "x | This is a new skill.")
}

func TestFragments(t *testing.T) {
	expect(t, Filler,
		"ferns | This kit gives the gardener:",
		"ferns | and then pick one of these,",
	)
	expect(t, NoTrigger,
		"x | resize the photos in a folder",
		"x | converts receipts to spreadsheets",
		"x | iOS widget layouts and timelines",
		"tmux | tmux panes, windows and key bindings",
	)
}

func TestVerdictQuotesTheText(t *testing.T) {
	for text, want := range map[string][]string{
		"Garden watering Utilities.":                 {"Utilities"},
		"Expert guidance and best practices for css": {"Expert guidance", "best practices"},
		"Watering schedule":                          nil,
		"TODO: write this":                           {"TODO"},
		"Say what this skill does.":                  {"what this skill does"},
		"便利なツールです。":                                  {"便利", "ツール"},
		"Rotates TLS certificates.":                  nil,
		"A 'useful' tool (best practices).":          {"useful", "tool", "best practices"},
	} {
		if got := Judge("css", "css", text).Words; !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, seed := range []string{"Use when a .", "TODO", "# C++ [x]", "当用户时，を使う", "plan trips, book", "\xff“é"} {
		f.Add("name", seed)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		verdict := Judge(name, "folder", text)
		if strings.TrimSpace(text) == "" {
			return
		}
		if verdict.Kind != Filler && verdict.Vague() != (len(verdict.Words) > 0) {
			t.Errorf("%s with the words %q", kindNames[verdict.Kind], verdict.Words)
		}
		for _, word := range slices.Concat(verdict.Words, verdict.Left) {
			if word == "" || !strings.Contains(text, word) {
				t.Errorf("%q is no quotation", word)
			}
		}
		if !MayOverlap([]Entry{{name, text}, {name, text}}, 0) {
			t.Error("a copy is ruled out")
		}
		if found := Overlaps([]Entry{{name, text}, {text, name}, {name, text}}); len(found) < 2 {
			t.Errorf("copies gave %v", found)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	for name, text := range map[string]string{
		"trigger":  "Fills in tax forms from a ledger. Use when the user asks for a VAT return or a payroll filing.",
		"summary":  "Deskews scanned receipts, reads totals, dates and vendors, and exports a ledger as CSV.",
		"japanese": "領収書の画像から金額と日付を抽出する。月末の締め作業時に使用。",
		"megabyte": strings.Repeat("use this best tool well. For code ", 1<<15),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Judge("tax-forms", "tax-forms", text)
			}
		})
	}
}
