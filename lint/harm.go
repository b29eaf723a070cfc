package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/shelf"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// excusesFrom is the edition from which an excuse counts.
const excusesFrom = 2

// audience is what tells whether a skill's faults hurt anybody.
type audience struct {
	shelfOf   func(dir string) string
	isRetired bool
	// isLinked is set if a link leads to the skill, and isFound if some target's search reaches it.
	isLinked, isFound bool
	// plugin is the root of the plugin that ships the skill, if any.
	plugin string
	// repository is the root of the skill's own, if any.
	repository string
	// shared is set for a skill in a folder that several runtimes read, of which the project may use only one.
	shared *bundle.Location
}

func (a *audience) noteAudience(all []*analysis.Pass) {
	first, s := all[0], all[0].Skill
	a.isLinked, a.isFound = len(s.Folder.Aliases) > 0, slices.ContainsFunc(all, func(p *analysis.Pass) bool {
		_, isMissed := p.View.Problem(profile.Undiscovered)
		return !isMissed
	})
	a.repository = s.Folder.Repository
	if shipment := first.Target.Plugins.Ship(s.Folder); shipment.Status == plugin.Loads {
		a.plugin = shipment.Root
	}
	a.isRetired = s.State == skill.Parsed && (body.SaysRetired(first.View.Description) || body.SaysRetired(s.Body().Of(s.File.Text)))
	if len(first.Targets) > 2 {
		location := s.Folder.Location
		a.shared = &location
	}
}

// lowerHarmless makes advice of the findings that hurt nobody, and says why. From edition 2, a skill that is not in use gets no other advice,
// and one that nothing loads gets none at all.
// A credential does harm anywhere.
func (o *outcome) lowerHarmless() {
	onShelf := ""
	if len(o.list) > 0 && o.shelfOf != nil {
		onShelf = o.shelfOf(o.dir)
	}
	kept, isDead := o.list[:0], onShelf != "" && o.isDeadOn(onShelf)
	for _, f := range o.list {
		isUnused, isAdvice := onShelf != "" || o.isRetired && f.listing == "", f.inNewestEdition <= rules.Info || f.becomesAdvice
		switch {
		case f.rule.Engine.Unignorable:
		case (isDead || isUnused && isAdvice || o.isIdleAdvice(&f, isAdvice)) && o.settings.silences(f.rule, excusesFrom):
			continue
		case onShelf != "" && (f.Severity > rules.Info || !isAdvice):
			f.Severity, f.becomesAdvice = rules.Info, true
			f.Help += " This is info because skills under " + source.Quote(onShelf) + " are seldom installed; name that folder to check them in full."
		case o.settings.severities[f.rule.ID] != 0: // a severity that the user set stands
		case f.becomesAdvice:
			o.excuse(&f, f.Excuse)
		case isAdvice:
		case isUnused:
			o.excuse(&f, "This matters little, since the skill says that it is retired.")
		case o.hurtsOnlyUnused(&f):
			o.excuse(&f, "Nothing in the project shows that it is used with "+analysis.Runtime+"; name it with --target if it is.")
		}
		kept = append(kept, f)
	}
	o.list = kept
}

// isDeadOn reports whether nothing loads the skill from the shelf of this name.
func (o *outcome) isDeadOn(name string) bool {
	if name == shelf.AgentsOwn {
		return true
	}
	// The folders around a clone may have any names, so the shelf is looked for inside it first.
	root, dir, step := "", "/"+o.dir+"/", "/"+name+"/"
	if inside, ok := strings.CutPrefix(dir, "/"+o.repository+"/"); ok && strings.Contains("/"+inside, step) {
		root, dir = "/"+o.repository, "/"+inside
	}
	between, _, _ := strings.Cut(dir, step)
	isShipped := o.plugin != "" && len("/"+o.plugin) < len(root+between+step) // by a plugin of the shelf's name, or one around it
	isAmongSkills := strings.Contains("/"+path.Base(root)+between+"/", "/skills/")
	isInUse := o.isLinked || isShipped || o.isFound && isAmongSkills
	return !isInUse && shelf.IsDead(name)
}

// isIdleAdvice reports whether f is advice or a listing's size, has no fix, and is only about a runtime that the project does not use.
func (o *outcome) isIdleAdvice(f *finding, isAdvice bool) bool {
	return (isAdvice || f.listing != "") && f.Fix == nil && f.fix == nil && o.hurtsOnlyUnused(f)
}

func (o *outcome) excuse(f *finding, why string) {
	if f.becomesAdvice = true; why != "" && o.settings.edition >= excusesFrom {
		f.Severity, f.Help = rules.Info, f.Help+" "+why
	}
}

// hurtsOnlyUnused reports whether f holds for just one of the targets, which the user did not name and the project shows no sign of.
func (o *outcome) hurtsOnlyUnused(f *finding) bool {
	if o.shared == nil || len(f.targets) > 1 {
		return false
	}
	target := f.targets[0]
	return target.Search.Signs != nil && !o.settings.choice.Names(target) && !target.IsUsedAround(bundle.Open(*o.shared))
}
