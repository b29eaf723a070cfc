package rules

var loadingRules = []Rule{
	skillFileName,
	skillFileMissing,
	skillUndiscovered,
	skillInvocation,
	frontmatterMissing,
	frontmatterSyntax,
	frontmatterField,
	nameInvalid,
	nameMismatch,
	runtimeMisread,
	descriptionMissing,
	descriptionTooLong,
	descriptionTruncated,
	bodyEmpty,
	bodySubstitution,
}
