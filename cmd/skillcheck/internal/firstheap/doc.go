// Package firstheap puts the start of the heap on one huge page, on Linux. Faults on small pages are a tenth of a run on one skill.
//
// The libraries fill that heap as they start, so this must come before them. Go starts packages in the order of their paths,
// each once its imports have started: import nothing here but syscall and unsafe.
package firstheap
