// Package expr is the small language inside a workflow's properties: placeholders, conditions and arithmetic.
package expr

// Language says where a runtime reads expressions in its own way. The zero value is the most common reading.
type Language struct {
	// OnePass leaves the placeholders inside a value as they are. Otherwise expansion repeats, MaxPasses times at most.
	OnePass bool
	// NoDottedNames never takes the whole of {{a.b}} for one name.
	NoDottedNames bool
	// LoosePaths cuts a path at every dot and bracket, so that m[0][1] works, and puts a variable's value for any part that names it.
	LoosePaths bool
	// FenceFirst takes a value's fence even when the whole value is JSON.
	FenceFirst bool
	// TwoSpellings makes __name__ and _name stand for each other.
	TwoSpellings bool
	// LeftmostOperator splits a condition at its first operator, however often that occurs.
	LeftmostOperator bool
	// LooseOperands trims each side of a condition after expansion too, and drops a quote from either end alone.
	LooseOperands bool
	// LooseNumbers makes set take any text that is a finite number for one, such as 05.
	LooseNumbers bool
	// ZeroQuotient makes x / 0 give 0 and not fail.
	ZeroQuotient bool
}
