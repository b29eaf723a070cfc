package rules

var bodyRules = []Rule{
	bodyTooLong,
	bodyShouting,
	bodyPlaceholder,
	mergeConflict,
	stepNumber,
	fenceUnclosed,
	fenceMispaired,
	referenceMissing,
	referenceUnlinked,
	referenceOutside,
	referenceImport,
	scriptNotExecutable,
	skillUnknown,
}
