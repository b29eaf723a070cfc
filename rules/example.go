package rules

import "github.com/skillcheck-dev/skillcheck/internal/analysis"

// The pieces that the rules' examples are made of.
const (
	exampleName        = "name: trip\n"
	exampleDescription = "description: Use when the user wants a trip planned or a hotel booked.\n"
	exampleBody        = "Find out the travel dates."
	exampleHostBody    = "Run the book workflow and list the hotels."
	exampleEntry       = "  - path: workflows/book.yaml\n    description: Find a room for the night\n"
	exampleInputs      = "    inputVariables: [city]\n"
	exampleNode        = "  - id: find\n    type: command\n    prompt: \"List hotels in {{city}}\"\n    saveTo: hotels\n"

	exampleSkill    = "---\n" + exampleName + exampleDescription + "---\n\n" + exampleBody + "\n"
	exampleBlock    = "```skill-capabilities\nworkflows:\n" + exampleEntry + exampleInputs + "```\n"
	exampleWorkflow = "-- trip/workflows/book.yaml --\nnodes:\n" + exampleNode
	exampleHost     = "-- trip/SKILL.md --\n---\n" + exampleName + exampleDescription + "---\n\n" + exampleBlock + "\n" + exampleHostBody + "\n"
)

func file(path, text string) string { return "-- " + path + " --\n" + text }

func withHeader(header string) string {
	return file("trip/SKILL.md", "---\n"+header+"---\n\n"+exampleBody+"\n")
}

func withDescription(value string) string {
	return withHeader(exampleName + "description: " + value + "\n")
}

func withBody(body string) string {
	return file("trip/SKILL.md", "---\n"+exampleName+exampleDescription+"---\n\n"+body+"\n")
}

func withEntries(entries string) string {
	return withBody("```skill-capabilities\nworkflows:\n" + entries + "```\n\n" + exampleHostBody)
}

func withNodes(nodes string) string { return file("trip/workflows/book.yaml", "nodes:\n"+nodes) }

func otherSkill(folder, name, description string) string {
	return file(folder+"/SKILL.md", "---\nname: "+name+"\ndescription: "+description+"\n---\n\n"+exampleBody+"\n")
}

func workflowExample(bad, good string) analysis.Example {
	return analysis.Example{Beside: exampleHost, Bad: withNodes(bad), Good: withNodes(good)}
}
