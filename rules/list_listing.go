package rules

var listingRules = []Rule{
	nameCollision,
	listingBudget,
}
