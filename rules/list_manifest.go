package rules

var manifestRules = []Rule{manifestSyntax, manifestField, manifestPath, manifestVersion, manifestUnlisted, manifestMisplaced, pluginFrontmatter}
