// Package differential has only tests. They run each situation with the bare CLI and with tackup, in
// all three modes, and compare stdout, stderr, the exit status, the input read and the processes left.
package differential
