package rules

var bodyRules = []Rule{
	bodyTooLong,
	bodyShouting,
	fenceUnclosed,
	referenceMissing,
	referenceUnlinked,
	referenceOutside,
}
