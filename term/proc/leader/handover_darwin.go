package leader

import "os"

// handOver has no counterpart here, where a process cannot start a sibling.
func handOver(*os.File, Job) {}

func playHelpingRole() {}
