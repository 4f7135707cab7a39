package config

// table lists every setting. A key is also the variable TACKUP_KEY.
func (s *Settings) table() []*field {
	timing := &s.Timing
	return []*field{
		list("setup", &s.Setup).
			flag("setup", "run `CMD` before the check (repeats)"),
		list("patterns", &s.Patterns).
			flag("pattern", "count `TEXT` on any row as a failure (repeats)"),
		toggle("isolate", &s.Isolate).
			flag("isolate", "use a private config, made from credentials in the environment"),
		toggle("no_preflight", &s.NoPreflight).
			flag("no-preflight", "skip the auth check"),
		toggle("headless", &s.Headless).
			flag("headless", "run with no UI, and end when the turn does"),
		oneOf("on_failure", &s.OnFailure, "stop", "keep").
			flag("on-failure", "`stop|keep` an attended harness that the API refuses"),
		oneOf("evidence", &s.Evidence, "all", "screen").
			flag("evidence", "use `all|screen` evidence"),
		duration("watch_window", &timing.Window, 0).
			flag("watch-window", "scan the screen, and stop on failure, for the first `D`"),
		duration("idle_on_complete", &s.IdleOnComplete, 0).
			flag("idle-on-complete", "unattended, wait `D` after the turn is done"),
		count("retries", &s.Retries).
			flag("retries", "go on up to `N` times after a temporary error"),
		list("fallback", &s.Fallback).
			flag("fallback", "move on to harness `NAME` if the account or the API fails (repeats)"),
		duration("wait", &s.Wait, 0).
			flag("wait", "wait up to `D` in all for usage limits to reset, and go on"),
		duration("stall_timeout", &s.StallTimeout, 0).
			flag("stall-timeout", "unattended, fail after `D` with no progress"),
		duration("timeout", &s.Timeout, 0).
			flag("timeout", "end the whole run after `D`"),
		toggle("strict", &s.Strict).
			flag("strict", "unattended, exit 1 if the run may have done nothing"),
		text("events", &s.Events).
			flag("events", "write events to `FILE` as JSON lines"),
		text("record", &s.Record).
			flag("record", "record the harness to `FILE` as asciicast v2"),
		text("notify", &s.Notify).
			flag("notify", "run `CMD` on a failure, a recovery and the end, with the event on stdin"),
		text("report_url", &s.ReportURL).
			flag("report-url", "report to the task server at `URL`"),
		text("task_id", &s.TaskID).
			flag("task-id", "the task's `ID` on that server"),
		single("prefix", aString, &s.Prefix, parsePrefix),
		toggle("history", &s.History),
		duration("check_timeout", &s.CheckTimeout, shortestGap),
		duration("stop_grace", &s.StopGrace, 0),
		duration("retry_limit", &timing.RetryLimit, 0),
		duration("scanner.fast_poll", &timing.FastPoll, shortestGap),
		duration("scanner.fast_period", &timing.FastPeriod, 0),
		duration("scanner.slow_poll", &timing.SlowPoll, shortestGap),
		duration("scanner.stall_poll", &timing.StallPoll, shortestGap),
		duration("scanner.stall_budget", &timing.StallBudget, shortestGap),
	}
}
