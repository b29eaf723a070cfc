package rules

var descriptionRules = []Rule{
	descriptionVague,
	descriptionNoTrigger,
	descriptionOverlap,
}
