package config

import (
	"slices"

	"tackup/harnesses"
)

// perRunKeys name a run's own files, notifications and task. A tackup that the agent starts must not take them over.
var perRunKeys = []string{"events", "record", "notify", "report_url", "task_id"}

// nestedVariable tells such a tackup to leave those keys of the settings file to the outer run.
const nestedVariable = "TACKUP_NESTED"

// ForChildren returns the environment for the processes that a run starts.
func (s *Settings) ForChildren(env harnesses.Env) harnesses.Env {
	for _, f := range s.fields {
		if slices.Contains(perRunKeys, f.key) && f.source.rank != 0 {
			env = env.Without(f.variable()).With(nestedVariable + "=1")
		}
	}
	return env
}
