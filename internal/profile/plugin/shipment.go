package plugin

import "strings"

// SkillsFolder is where every runtime looks for a plugin's skills, unless the manifest says otherwise.
const SkillsFolder = "skills"

// Plugin is one thing that a user installs.
type Plugin struct {
	Root          string // in the file system, like all of its paths
	Name, Version string
	Manifest      string // the file that says which skills it has
	// Listing stands for its skills in place of Root, where other plugins have that root too.
	Listing string
	// Borrowed is set when that file was written for another runtime.
	Borrowed bool
	// Refused says why none of it loads, or is "".
	Refused  string
	Searches []Search
	// Chooses is set when the manifest names skills one by one, or names their folders in place of the usual one.
	Chooses bool
	// TakesFolders is set when a folder of skills can be added to the manifest, and the usual one still loads.
	TakesFolders bool
	// OnlyMarketplace is set for the folder of a marketplace whose plugins all lie further down.
	OnlyMarketplace bool
	// SharesFolder is set when another runtime's manifest describes the same folder, so that a skill left out may be that one's.
	SharesFolder bool
}

// Search is a folder in which a runtime looks for skills, itself included.
type Search struct {
	Dir   string
	Depth int // how many folders further down
}

// Below returns the path of dir from top, which holds it or is it.
func Below(dir, top string) string {
	if dir == top {
		return "."
	}
	return strings.TrimPrefix(dir, top+"/")
}

// Status says whether a plugin loads a skill.
type Status uint8

// The statuses. Where several paths or plugins reach one skill, the later status holds.
const (
	NotShipped    Status = iota // it is no part of any plugin
	NotReached                  // it lies in a plugin, where the runtime does not look
	LeftOut                     // its author seems to have meant it not to ship
	ManifestFault               // it is lost through a problem that Check reports
	Loads
)

// Shipment is how one skill stands with a runtime's plugins.
type Shipment struct {
	Status Status
	Root   string // the plugin's folder
	Name   string // the plugin's name
	// Listing is the folder that stands for the skills installed with this one.
	Listing  string
	Manifest string // the path of the file that decides
	// Own is set when that file was written for this runtime, and the skill is its concern.
	Own bool
	// Direct is set when the plugin names the skill's folder itself, and not one above it.
	Direct bool
	// Reason follows "because", and Advice says what to do. They are "" for a skill that loads.
	Reason, Advice string
}
