// Package scan finds patterns in plain text. Its functions are pure, and give byte spans in order.
package scan
