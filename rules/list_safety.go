package rules

var safetyRules = []Rule{
	fileEncoding,
	inputLimit,
	hiddenText,
	secretRule,
	remoteExec,
}
