package description

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// overlaps compares rows of the form "name | description", or bare descriptions.
func TestVerbsOfTheNamesSetSkillsApart(t *testing.T) {
	if found := Overlaps([]Entry{
		{"orchard-pear-audit", "Run the /pear-audit routine from orchard-keeper, also known as /orchard-keeper:pear-audit."},
		{"orchard-pear-monitor", "Run the /pear-monitor routine from orchard-keeper, also known as /orchard-keeper:pear-monitor."},
	}); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestQuotedNounsAreTopics(t *testing.T) {
	for quote, want := range map[string]Form{"cellar door key": Keyword, "load shedding": Keyword, "book ferries": Request, "where is my ferry parked": Request} {
		if got := formOfQuotation(read(quote).tokens); got != want {
			t.Errorf("%s: got form %d, want %d", quote, got, want)
		}
	}
}

func TestMayOverlapMissesNone(t *testing.T) {
	entries := []Entry{
		{"a", "Books ferries and reserves cabins for island trips."},
		{"b", "Reserve a ferry or book a cabin for an island trip."},
		{"c", "Prunes roses. Use when the hedge blocks the kitchen window."},
		{"d", "Sharpens shears, oils hinges and stacks logs. Use when the hedge blocks the kitchen window."},
		{"e", "Tunes a harpsichord to meantone temperament."},
	}
	found := Overlaps(entries)
	for i, want := range []bool{true, true, true, true, false} {
		if overlaps := slices.ContainsFunc(found, func(o Overlap) bool { return o.Index == i }); overlaps != want || MayOverlap(entries, i) != want {
			t.Errorf("%s: overlaps %t, may overlap %t", entries[i].Name, overlaps, MayOverlap(entries, i))
		}
	}
}

func TestMayOverlapIgnoresCase(t *testing.T) {
	for _, text := range []string{"Books Ferries And Cabins — For Islands", "Бронирует Паромы И Каюты", "İzmir İskele İstanbul"} {
		if !MayOverlap([]Entry{{"a", strings.ToLower(text)}, {"b", strings.ToUpper(text)}}, 0) {
			t.Errorf("%q is ruled out", text)
		}
	}
}

func overlaps(rows []string) []Overlap {
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		if name, text, named := strings.Cut(row, " | "); named {
			entries[i] = Entry{Name: name, Description: text}
		} else {
			entries[i].Description = row
		}
	}
	return Overlaps(entries)
}

func TestSharedTriggers(t *testing.T) {
	const (
		ferry   = "sea-ferry | Finds sailings, fares and cabins on coastal routes. "
		dinner  = "dinner | Suggests meals from leftovers, with shopping lists and cooking times. "
		chess   = "chess | Explains openings, endgames and famous matches. "
		island  = "Use when the user asks how to reach an island or needs a harbour timetable"
		request = `Say "book a crossing".`
	)
	for _, c := range []struct {
		listing []string
		want    string
	}{
		{[]string{ferry + island + ".", dinner + "Use when the fridge is full. " + island}, island[len("Use "):]},
		{[]string{ferry + request, dinner + `Say 'what is for tea' or “Book a crossing,”`}, "book a crossing"},
		{[]string{ferry + island, dinner + island, chess + island}, ""},
		{[]string{ferry + request, dinner + `Do not use for "book a crossing".`}, ""},
		{[]string{ferry + request, dinner + `For "book a crossing", see sea-ferry.`}, ""},
		{[]string{"stena | Books on Stena. " + island, "viking | Finds cabins and buffets on Viking. " + island}, ""},
		{[]string{ferry + `Explains the "high tide" rule.`, dinner + `Avoids the "high tide" trap.`}, ""},
		{[]string{ferry + `Prints "Deck 1 of 3" captions.`, dinner + `Adds "Deck 1 of 3" footers.`}, ""},
		{[]string{ferry + `Say "book a crossing" "find a cabin".`, dinner + `Say "book a crossing" "boil an egg".`}, "book a crossing"},
		{[]string{dinner + request, chess + `For "book a crossing", use dinner instead.`}, ""},
		{[]string{ferry + request, `sea-ferry-pay | Settles a card bill. For "book a crossing", use travel:sea-ferry.`}, ""},
		{[]string{ferry + request, `sea-ferry-pay | Settles a card bill, as sea-ferry-pay, after sea-ferry-quote. ` + request}, "book a crossing"},
		{[]string{ferry + request, `sea-ferry-cabins | Picks a berth by deck and price. ` + request}, ""},
		{[]string{ferry + `Say "help me".`, dinner + `Say "help me".`}, ""},
		{[]string{ferry + "Use when the user asks for advice.", dinner + "Use when the user asks for advice."}, ""},
	} {
		found := overlaps(c.listing)
		if c.want == "" && found != nil || c.want != "" && (len(found) != 2 || found[0].Trigger != c.want || found[0].Other != 1 || found[1].Other != 0) {
			t.Errorf("%q: got %+v, want %q", c.listing, found, c.want)
		}
	}
}

func TestFormOfSharedQuotation(t *testing.T) {
	for phrase, want := range map[string]Form{"book cabins": Request, "which ferry sails tonight": Request, "harbour fees": Keyword, "berth not found": Keyword} {
		found := overlaps([]string{`Finds sailings and fares. Say "` + phrase + `".`, `Suggests meals from leftovers. Say "` + phrase + `".`})
		if len(found) != 2 || found[0].Form != want {
			t.Errorf("%q: got %+v, want form %d", phrase, found, want)
		}
	}
}

func TestOverlappingPairs(t *testing.T) {
	for _, pair := range [][]string{
		{"TODO", "TODO"},
		{"...", "..."},
		{"Use when the user wants to water roses or prune a hedge.", "Use this skill for pruning hedges and watering a rose."},
		{"Creates commit messages from the staged diff.", "Generate a commit message from staged diffs"},
		{"Extract text and tables from PDF files.", "A powerful tool to extract text, tables and images from PDF files."},
		{"Use to plan a party, order a birthday cake or hire a clown.", "Use to plan a celebration, order a birthday cake or hire a clown."},
		{"Reviews pull requests for bugs, style and missing tests.", "Review a pull request: bugs, style problems, missing tests."},
		{"領収書の画像から金額と日付を抽出する。", "領収書の画像から日付や金額を抽出するスキルです。"},
		{"从收据照片中提取金额和日期。", "当用户需要从收据照片提取日期、金额时使用。"},
	} {
		if found := overlaps(pair); len(found) != 2 || len(found[0].Terms) == 0 {
			t.Errorf("%q: got %v", pair, found)
		}
	}
}

func TestDistinctListings(t *testing.T) {
	const care = "watering schedule, soil mix, light, pests, feeding, pruning, repotting and winter shelter"
	for _, listing := range [][]string{
		nil,
		{"Prunes roses."},
		{"", " ", ""},
		{"Use when the user asks to find, compare or rent cars.", "Use when the user asks to find, compare or rent bicycles."},
		{"Care of roses: " + care, "Care of tulips: " + care},
		{"Covers " + care + " for roses.", "Covers " + care + " for tulips.", "Covers " + care + " for ferns."},
		{"rose-beds | A routine for rose beds: " + care, "rose-tools | A routine for rose tools: " + care},
		{"Rose " + care, "Tulip " + care},
		{"Acme Storage limits, quotas, pricing, regions and errors.", "Acme Cold Storage limits, quotas, pricing, regions and errors."},
		{"Upgrades hooks, refs and context to React 18.", "Upgrades hooks, refs and context to React 19."},
		{"Create an event in the shared team calendar.", "Delete an event in the shared team calendar."},
		{"Designs and generates pipeline components for architectural compliance.", "Validates generated pipeline components for architectural compliance."},
		{"Slack: Post a message.", "Slack: Post, read and search messages."},
		{"Convert CSV files to JSON.", "Convert JSON files to CSV."},
		{"Run before a database migration on the staging cluster.", "Run after a database migration on the staging cluster."},
		{"Use for invoices, not for receipts.", "Use for receipts, not for invoices."},
		{"Scaffolds a blog with comments.", "Scaffolds a blog without comments."},
		{"Expert guidance and best practices for Elixir development.", "Expert guidance and best practices for Haskell development."},
		{"日本語を英語に翻訳する。", "英語を日本語に翻訳する。"},
		{"社内の様々なルールを、部署名・日付・担当者で、新着順に、要点をつけて検索する。", "社内の様々な議事録を、部署名・日付・担当者で、新着順に、要点をつけて検索する。"},
		{"倉庫で伝票を、品番・日付・担当者・棚番で、新着順に、要点をつけて検索する。", "倉庫で写真を、品番・日付・担当者・棚番で、新着順に、要点をつけて検索する。"},
		{"把中文翻译成英文。", "把英文翻译成中文。"},
		{"当用户需要查询、比较或预订火车票时使用。", "当用户需要查询、比较或预订酒店时使用。"},
		{"Создаёт отчёты по продажам за месяц.", "Переводит письма клиентов на русский."},
	} {
		if found := overlaps(listing); found != nil {
			t.Errorf("%q: got %v", listing, found)
		}
	}
}

func TestOverlapNamesTheClosestMatch(t *testing.T) {
	got := overlaps([]string{
		"Prunes roses, hedges, vines, shrubs and ferns.",
		"",
		"Prunes roses, hedges, vines and shrubs.",
		"Files tax returns.",
		"Prune a rose, a hedge, a vine or a shrub.",
	})
	shared := []string{"Prunes", "roses", "hedges", "vines", "shrubs"}
	want := []Overlap{
		{Index: 0, Other: 2, More: 1, Terms: shared},
		{Index: 2, Other: 4, More: 1, Terms: shared, Evident: true},
		{Index: 4, Other: 2, More: 1, Terms: shared, Evident: true},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// inventedWord returns a different word for each number.
func inventedWord(n int) string {
	return "zq" + strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprint(n)) + "k"
}

var largeListings = map[string]struct {
	text        func(i int) string
	overlapping bool
}{
	"identical": {func(int) string { return "Prunes roses and hedges." }, true},
	"near copies": {func(i int) string {
		text := "Prunes roses, hedges, vines, shrubs, ferns, maples, oaks, pines, figs, plums, pears, limes, elms, yews, firs, palms"
		for bit := range 14 {
			if i>>bit&1 == 1 {
				text += ", " + inventedWord(bit)
			}
		}
		return text
	}, true},
	"twins": {func(i int) string {
		return fmt.Sprintf("Use when the user asks about %s or %s%s.", inventedWord(i/2), inventedWord(1e6+i/2), strings.Repeat(" quickly", i%2))
	}, true},
	"template": {func(i int) string {
		return "Covers limits, quotas, pricing, regions, errors and backups for " + inventedWord(i)
	}, false},
}

func listingOf(size int, text func(int) string) []string {
	texts := make([]string, size)
	for i := range texts {
		texts[i] = text(i)
	}
	return texts
}

func TestLargeListings(t *testing.T) {
	for name, listing := range largeListings {
		texts, want := listingOf(2000, listing.text), 0
		if listing.overlapping {
			want = len(texts)
		}
		found := overlaps(texts)
		if len(found) != want {
			t.Errorf("%s: got %d overlaps, want %d", name, len(found), want)
		}
		if !reflect.DeepEqual(found, overlaps(texts)) {
			t.Errorf("%s: two runs differ", name)
		}
	}
}

func BenchmarkOverlaps(b *testing.B) {
	for name, listing := range largeListings {
		for _, size := range []int{1000, 10000} {
			texts := listingOf(size, listing.text)
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				for b.Loop() {
					overlaps(texts)
				}
			})
		}
	}
}

func TestAHouseTemplateIsNoSharedSubject(t *testing.T) {
	var listing []string
	for _, port := range []string{"Oslo", "Bergen", "Visby", "Turku", "Kiel", "Riga", "Hull", "Cork", "New Haven", "Old Haven", "Haven"} {
		listing = append(listing, strings.ToLower(port)+" | Books berths at "+port+" through the harbour office portal, with tide charts and mooring fees.")
	}
	if found := overlaps(listing); found != nil {
		t.Errorf("got %+v", found)
	}
}

func TestCloseOverlapsAreDoubtful(t *testing.T) {
	for _, c := range []struct {
		a, b     Entry
		doubtful bool
	}{
		{Entry{"ferry", "Books ferry cabins and deck seats."}, Entry{"ferry-old", "Books ferry cabins and deck seats."}, false},
		{Entry{"boat", "Books ferry cabins and deck seats."}, Entry{"ship", "Reserves ferry cabins and deck seats."}, false},
		{Entry{"water-next", "Water the next thirsty fern bed."}, Entry{"water-all", "Water all thirsty fern beds."}, true},
		{Entry{"ferry", "Books ferry cabins and deck seats."}, Entry{"ferry-night", "Reserves ferry cabins and deck seats."}, true},
		{Entry{"a", `Plans beds by season. Covers "soil acidity" and "seed trays".`}, Entry{"b", `Fills a basket and pays the grocer. Covers "soil acidity" and "seed trays".`}, true},
		{Entry{"a", `Plans beds. Say "order seeds" or "plan my plot".`}, Entry{"b", `Fills a basket. Say "order seeds" or "fetch milk".`}, true},
		{Entry{"a", `Plans beds by soil and season. Say "order seeds" or "find a spade".`}, Entry{"b", `Fills a basket and pays the grocer. Say "order seeds" or "find a spade".`}, false},
	} {
		found := Overlaps([]Entry{c.a, c.b})
		if len(found) != 2 || found[0].Doubtful != c.doubtful || found[1].Doubtful != c.doubtful {
			t.Errorf("%q and %q: got %+v", c.a.Description, c.b.Description, found)
		}
	}
}

func TestNamesThatDifferInTheirEndingsAreNoOverlap(t *testing.T) {
	if found := Overlaps([]Entry{{"moor", "Moor integration. Lists Moor berths."}, {"mooring", "Mooring integration. Lists Mooring berths."}}); len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestARequestThatIsHandedOnIsNoOverlap(t *testing.T) {
	router := Entry{"garden", `Plans beds by soil and season. Say "order seeds" or "find a spade".`}
	const part = `Fills a basket and pays the grocer. On "order seeds" or "find a spade"`
	if found := Overlaps([]Entry{router, {"garden-shop", part + ", the garden router goes first."}}); len(found) > 0 {
		t.Errorf("got %+v", found)
	}
	if found := Overlaps([]Entry{router, {"garden-shop", part + ", fetch the garden tools."}}); len(found) != 2 {
		t.Errorf("got %+v", found)
	}
}
