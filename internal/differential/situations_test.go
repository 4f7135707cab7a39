package differential

var (
	onlyPrint    = []mode{inPrint}
	onlyAttended = []mode{attended}
	withoutUI    = []mode{inPrint, headless}
	onTerminal   = []mode{inPrint, attended}
)

const (
	// daemon starts a process with a session of its own.
	daemon = `perl -MPOSIX -e 'setsid; sleep 30' </dev/null >/dev/null 2>&1 & keep daemon; `
	child  = `sleep 30 </dev/null >/dev/null 2>&1 & keep child; `
)

var processSituations = []situation{
	{name: "an exit code", cli: `echo out; exit 3`, shows: "exit 3", everyCLI: true},
	{name: "the arguments", cli: `note "$@"`, modes: onlyPrint, shows: "x\nexit 0", everyCLI: true},
	{name: "exit code 127", cli: `exit 127`, shows: "exit 127"},
	{
		name:     "children outlive the CLI",
		cli:      daemon + child + `sleep 0.2`,
		shows:    "alive: child daemon",
		everyCLI: true,
	},
	{name: "children outlive a failure", cli: daemon + child + `sleep 0.2; exit 1`, shows: "alive: child daemon"},
	{
		name:  "a child that holds the output neither holds up the run nor dies",
		cli:   `(while printf '\r'; do sleep 0.1; done) & keep writer`,
		modes: onlyAttended,
		shows: "alive: writer",
	},
	{name: "a silent child that holds the output", cli: `sleep 30 & keep holder`, shows: "alive: holder"},
	{
		name:   "the environment, the folder and the limits",
		caller: `export A='b c' EMPTY=; umask 027; ulimit -Sn 300; run`,
		cli: `unset -v none $TACKUP_UNTIL_LOADED # as the plugin for opencode does
			variables=$(env | grep -v '^TACKUP_\|^CLAUDE_CODE_\|^OPENCODE_\|^_=\|^SHLVL\|/tmp\|^TERM' | sort)
			note "$variables $(umask) $(ulimit -Sn) ${PWD#$HOME}"`,
		shows:    "0027 300",
		everyCLI: true,
	},
	{
		name:   "inherited descriptors",
		caller: `echo three >3; run 3<3 4>>notes 9>>notes 10>>notes 11>>notes 63>>notes`,
		cli:    `cat <&3 >&4; for n in 9 10 11 63; do echo "to $n" >&$n; done`,
		shows:  "three\nto 9\nto 10\nto 11\nto 63",
	},
	{
		name:     "no other descriptor",
		cli:      `note "open: $(ls /dev/fd | xargs)"`,
		shows:    "open: 0 1 ",
		everyCLI: true,
	},
	{
		name:   "a pipe on another descriptor is left for the CLI",
		caller: `sed -i '1a read -r key <&3' bin/claude; run 3< <(echo dummy)`,
		cli:    `note "key $key"`,
		shows:  "key dummy",
	},
	{
		name: "a shim that adds arguments, and hides whom it calls",
		caller: `mkdir shim
			printf '#!/bin/sh\nexec helper "$@" --more\n' >shim/claude
			printf '#!/bin/sh\nexec tackup claude "$@"\n' >shim/helper
			chmod +x shim/*
			PATH=$HOME/shim:$PATH run`,
		cli:   `note "${*: -1}"`,
		modes: onlyPrint,
		shows: "--more\nexit 0",
	},
	{
		name:  "an agent that runs another in the same way",
		cli:   `if [ -z "$INNER" ]; then INNER=1 agent; note "inner $?"; fi`,
		modes: onlyPrint,
		shows: "inner 0",
	},
	{name: "the terminal can be opened", cli: `: >/dev/tty && note opened`, shows: "opened"},
	{
		name:   "a script with no first line",
		caller: `echo 'case "$*" in *x) echo ran >>notes; esac' >bin/claude; run`,
		shows:  "ran",
	},
}

const tidy = `trap 'note got; sleep 0.5; note tidied; exit 143' TERM; ready; idle`

const (
	tickUntilResumed     = `ready; until [ -e go ]; do echo tick >>ticks; sleep 0.05; done; note woke`
	checkPausedAndResume = `sleep 0.2
		before=$(cat ticks)
		sleep 0.3
		[ "$before" = "$(cat ticks)" ] && echo paused >>notes
		: >go
		fg >/dev/null
		echo "exit $?" >>notes`
)

var signalSituations = []situation{
	{
		name:     "SIGTERM, and an exit hook",
		caller:   `later 'kill $pid'; run`,
		cli:      daemon + tidy,
		shows:    "got\ntidied\nexit 143",
		everyCLI: true,
	},
	{
		name:   "SIGTERM to the group",
		caller: `later 'kill -- -$pid'; run`,
		cli:    daemon + child + tidy,
		shows:  "alive: daemon\n",
	},
	{
		name:   "SIGHUP to the group",
		caller: `later 'kill -HUP -- -$pid'; run`,
		cli:    daemon + child + `ready; wait`,
		shows:  "exit 129",
	},
	{
		name:   "a job under nohup outlives a hang-up",
		caller: `later 'kill -HUP -- -$pid'; run`,
		cli:    `nohup ` + child + `ready; wait`,
		shows:  "alive: child",
	},
	{
		name:   "a CLI that wants SIGINT twice",
		caller: `later 'kill -INT -- -$pid; sleep 0.4; kill -INT -- -$pid'; run`,
		cli:    `trap 'note got; trap - INT' INT; ready; while :; do sleep 0.05; done; note "never"`,
		modes:  withoutUI,
		shows:  "got\n",
	},
	{
		name:   "a streaming session that lives through SIGINT",
		caller: `later 'kill -INT $pid'; run`,
		cli:    `set -m; ` + child + `trap 'note got' INT; ready; sleep 2.5; exit 0`,
		modes:  []mode{steered},
		shows:  "exit 0\n\nshell: {Code:0 Signal:signal 0}\nalive: child",
	},
	{
		name:   "a CLI that suspends itself on a dumb terminal",
		caller: `TERM=dumb run; fg >/dev/null; echo "exit $?" >>notes`,
		cli:    `kill -STOP $$; note woke`,
		modes:  onlyAttended,
		shows:  "exit 147\nwoke\nexit 0",
	},
	{
		name:   "SIGKILL to the group",
		caller: `later 'kill -KILL -- -$pid'; run`,
		cli:    daemon + `trap '' HUP; ` + child + `ready; wait`,
		modes:  withoutUI, // a UI that is killed cannot restore the screen
		shows:  "alive: daemon\n",
	},
	{
		name:   "SIGUSR1 reaches the CLI alone",
		caller: `later 'kill -USR1 $pid'; run`,
		cli:    child + `trap 'note got; sleep 0.3; exit' USR1; ready; idle`,
		shows:  "alive: child",
	},
	{
		name:   "SIGUSR1 to the group reaches each once",
		caller: `later 'kill -USR1 -- -$pid'; run`,
		cli:    child + `trap 'note got' USR1; ready; wait; sleep 0.5`,
		modes:  withoutUI,
		shows:  "notes: got\nexit 0\n\nshell: {Code:0 Signal:signal 0}\nalive: \n",
	},
	{
		name:   "nohup",
		caller: `trap '' HUP; later 'kill -HUP $pid'; run`,
		cli:    `ready; sleep 1; note lived`,
		shows:  "lived\nexit 0",
	},
	{
		name:   "Ctrl+C stops a loop",
		caller: `bash -c 'for n in 1 2; do agent 2>err; done; echo went on >>notes'; echo "exit $?" >>notes`,
		cli:    `note started; ready; exec sleep 5`,
		keys:   "\x03",
		shows:  "notes: started\n\nshell",
	},
	{
		name: "Ctrl+C arrives once",
		cli: `n=0
			trap 'n=$((n+1))' INT
			ready
			until [ $n != 0 ]; do sleep 0.05; done
			sleep 0.5
			note $n
			trap - INT
			kill -INT $$`,
		keys:  "\x03",
		shows: "notes: 1\n",
	},
	{
		name:   "a CLI that handles Ctrl+C goes on",
		caller: `export TACKUP_STOP_GRACE=100ms; run`,
		cli:    `trap 'note got' INT; ready; sleep 5; sleep 1; echo answer`,
		keys:   "\x03",
		modes:  onlyPrint,
		shows:  "got\nexit 0",
	},
	{
		name:   "Ctrl+Z and fg",
		caller: `run; ` + checkPausedAndResume,
		cli:    tickUntilResumed,
		keys:   "\x1a",
		modes:  onTerminal,
		shows:  "exit 148\npaused\nwoke\nexit 0",
	},
	{
		name:   "Ctrl+Z pauses a headless CLI too",
		caller: `agent >out 2>err; ` + checkPausedAndResume,
		cli:    tickUntilResumed,
		keys:   "\x1a",
		modes:  []mode{headless},
		shows:  "paused\nwoke\nexit 0",
	},
}

const (
	readAll    = `note "read $(cksum)"`
	readOne    = `read -r line; note "read $line"`
	thenRest   = `{ run; echo "left $(cat)" >>notes; }`
	fromSocket = `perl -MSocket -e 'socketpair A, B, AF_UNIX, SOCK_STREAM, 0; syswrite A, "1\n2\n"; close A;
		open STDIN, "<&B"; exec @ARGV' bash -c "$(declare -f run); ` + "run; echo left \\$(cat) >>notes" + `"`
)

var inputSituations = []situation{
	{name: "a pipe that is late", caller: `(sleep 1.2; echo diff) | run`, cli: readAll, shows: " 5\n"},
	{name: "a large pipe", caller: `seq 500000 | run`, cli: readAll, shows: "3388895", everyCLI: true},
	{name: "an empty file", caller: `: >in; run <in`, cli: readAll, shows: " 0\n"},
	{name: "a part of a pipe", caller: `seq 3 | ` + thenRest, cli: readOne, shows: "read 1\nexit 0\nleft 2\n3"},
	{name: "a part of a file", caller: `seq 3 >in; ` + thenRest + ` <in`, cli: readOne, shows: "left 2\n3"},
	{name: "a part of a socket", caller: fromSocket, cli: readOne, shows: "left 2"},
	{
		name:   "retries, and a pipe that is not read",
		flags:  "--retries 1",
		caller: `seq 3 | ` + thenRest,
		shows:  "left 1",
	},
	{
		name:   "retries, and a part of a pipe",
		flags:  "--retries 1",
		caller: `seq 3 | ` + thenRest,
		cli:    readOne,
		shows:  "left 2",
	},
	{name: "retries, and a part of a socket", flags: "--retries 1", caller: fromSocket, cli: readOne, shows: "left 2"},
	{
		name:   "retries, and a large pipe",
		flags:  "--retries 1",
		caller: `seq 500000 | run`,
		cli:    readAll,
		shows:  "3388895",
	},
	{
		name:   "retries, and a pipe that never ends",
		flags:  "--retries 1",
		caller: `run < <(echo 1; exec sleep 30)`,
		cli:    readOne,
		shows:  "read 1",
	},
	{name: "the keyboard", cli: `ready; ` + readOne, keys: "typed\r", modes: onTerminal, shows: "read typed"},
	{
		name:   "a password from the terminal, beside a pipe",
		caller: `echo diff | run`,
		cli:    `ready; read -rs word </dev/tty; note "$word $(cat)"`,
		keys:   "word\r",
		modes:  onTerminal,
		shows:  "word diff",
	},
	{
		name:   "a dumb terminal",
		caller: `TERM=dumb run`,
		cli:    `echo "$TERM"; ready; ` + readOne,
		keys:   "typed\r",
		modes:  onlyAttended,
		shows:  "dumb\ntyped",
	},
}

const slowly = `perl -e 'while (sysread STDIN, $_, 16384) { print; select undef, undef, undef, 0.01 }'`

var outputSituations = []situation{
	{name: "both streams", cli: `echo one; sleep 0.1; echo two >&2`, shows: "two", everyCLI: true},
	{name: "long lines and blank ones", cli: `seq -s ' ' 200; echo; echo; echo '  indented'`, shows: "199 200\n"},
	{name: "more lines than the scrollback holds", cli: `seq 30000`, modes: withoutUI, shows: "stdout: 1\n2\n"},
	{
		name:     "bytes that are no text",
		cli:      `printf 'a\377\0\r\033[1m'; printf 'b\377' >&2`,
		modes:    onlyPrint,
		shows:    "a\xff",
		everyCLI: true,
	},
	{
		name:     "an answer that quotes a refusal",
		cli:      `echo 'Error: 401 Incorrect API key'; echo 'API Error: 402 Insufficient credits'; echo Fixed.`,
		modes:    onlyPrint,
		shows:    "exit 0",
		everyCLI: true,
	},
	{
		name: "addresses, code and workflow commands",
		cli: `echo 'dev@example.com git@example.com:a/b.git token = makeToken(user)'
			echo '::error::x'
			seq -f task-%g 300`,
		modes:  withoutUI,
		caller: `GITHUB_ACTIONS=true run`,
		shows:  "task-300",
	},
	{
		name:   "a slow reader",
		caller: `agent 2>err | ` + slowly + ` | cksum >out`,
		cli:    `seq 100000`,
		modes:  withoutUI,
		shows:  "588895",
	},
	{
		name:   "a wrapper's tee",
		caller: `agent 2>err | ` + slowly + ` | cksum >out`,
		cli:    `exec > >(tee /dev/null); seq 100000`,
		modes:  withoutUI,
		shows:  "588895",
	},
	{
		name:   "output from a child, after the CLI has gone",
		caller: `{ agent 2>err; echo "exit $?" >>notes; } | cat >out`,
		cli:    `(sleep 1; note wrote; echo late) & echo early`,
		modes:  onlyPrint,
		shows:  "exit 0\nwrote",
	},
	{
		name: "a pipe that a sibling makes non-blocking",
		caller: `{ (sleep 0.2; perl -MFcntl -e 'fcntl STDOUT, F_SETFL, O_NONBLOCK') & agent 2>err; } |
			(sleep 1; cksum) >out`,
		cli: `sleep 0.5
			perl -e '$_ = "line\n" x 100000; while (length) { $n = syswrite STDOUT, $_; substr($_, 0, $n) = "";
			select undef, undef, undef, 0.001 }'`,
		modes: withoutUI,
		shows: "500000",
	},
	{
		name:   "a reader that leaves",
		caller: `{ agent 2>err; echo "exit $?" >>notes; } | head -n 1 >out`,
		cli:    `exec yes`,
		modes:  withoutUI,
		shows:  "exit 141",
	},
	{
		name:   "stderr cannot be written",
		caller: `agent >out 2</dev/null; echo "exit $?" >>notes`,
		cli:    `echo one >&2; sleep 0.2; echo two >&2; sleep 0.2; echo answer`,
		modes:  onlyPrint,
		shows:  "answer",
	},
	{
		name:   "a wrapper's tee that is late",
		caller: `agent 2>err | cat >out`,
		cli:    `exec > >(sleep 0.6; cat); echo answer`,
		modes:  withoutUI,
		shows:  "answer",
	},
	{
		name:   "output is written as it goes",
		caller: `agent 2>err | { read -r line; echo "$line" >seen; cat; } >out`,
		cli:    `echo first; until [ -e seen ]; do sleep 0.05; done; echo second`,
		modes:  withoutUI,
		shows:  "second",
	},
	{
		name:   "a recording that nobody reads",
		flags:  "--record fifo",
		caller: `mkfifo fifo; exec 5<>fifo; later 'kill -INT $pid'; run`,
		cli: `trap 'trap - INT; kill -INT $$' INT
			for n in $(seq 20); do printf '\r%5000s\033[2J\033[3J\033[H' ''; done
			note wrote
			ready
			idle`,
		modes: onlyAttended,
		shows: "wrote",
	},
}
