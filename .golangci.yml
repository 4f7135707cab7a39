version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - gosec
    - lll
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 25
    gosec:
      excludes:
        - G115 # conversions of sizes and signals, which are clamped where they enter
        - G204 # running the user's commands is the job
        - G304 # and so is opening the files that they name
        - G702
        - G703
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    # Which packages each package may import: see docs/architecture.md.
    depguard:
      rules:
        small-program: # executing a template keeps every method in the binary, which grows by a third
          files: ["!$test"]
          deny: [{ pkg: text/template }, { pkg: html/template }]
        leaves:
          files: ["**/term/*.go", "**/internal/{cast,outlet,plain,redact,stdin,textfile}/*.go"]
          deny: [{ pkg: tackup/ }]
        watch:
          list-mode: lax
          files: ["**/watch/*.go"]
          allow: [tackup/internal/plain$]
          deny: [{ pkg: tackup/ }]
        terminal-parts:
          list-mode: lax
          files: ["**/term/{input,nowait,proc}/*.go"]
          allow: [tackup/term]
          deny: [{ pkg: tackup/ }]
        session-leader: # anything more would put off its turn to be initialized
          list-mode: strict
          files: ["**/term/proc/leader/*.go", "!**/*_darwin.go"]
          allow: [errors$, io$, os$, os/signal$, slices$, strconv$, syscall$, unsafe$]
        blocks:
          list-mode: lax
          files: ["**/blocks/*.go"]
          allow: [tackup/internal/redact$, tackup/term]
          deny: [{ pkg: tackup/ }]
        harnesses:
          list-mode: lax
          files: ["**/harnesses/*.go"]
          allow: [tackup/watch$]
          deny: [{ pkg: tackup/ }]
        monitor:
          list-mode: lax
          files: ["**/internal/monitor/*.go"]
          allow: [tackup/term$, tackup/term/nowait$, tackup/watch$]
          deny: [{ pkg: tackup/ }]
        below-the-driver:
          files: ["**/preflight/*.go", "**/internal/{attempt,console,event,history,notify}/*.go"]
          deny: [{ pkg: tackup/internal/driver }, { pkg: tackup/internal/config }]
        below-the-command-line:
          files: ["**/internal/{driver,lab,replay}/*.go"]
          deny: [{ pkg: tackup/internal/config }]
        ui:
          list-mode: lax
          files: ["**/ui/**", "!**/ui/workbench/*.go"]
          allow: [tackup/blocks$, tackup/internal/driver$, tackup/internal/outlet$, tackup/term, tackup/ui]
          deny: [{ pkg: tackup/ }]
        workbench:
          list-mode: lax
          files: ["**/ui/workbench/*.go"]
          allow: [tackup/internal/driver$, tackup/internal/pass$, tackup/term$, tackup/ui]
          deny: [{ pkg: tackup/ }]
        pass:
          files: ["**/internal/pass/*.go"]
          deny: [{ pkg: tackup/internal/lab }, { pkg: tackup/internal/config }]
        ui-parts:
          list-mode: lax
          files: ["**/ui/{display,menu,outer,pager,paint}/*.go"]
          allow: [tackup/internal/outlet$, tackup/term, tackup/ui/outer$, tackup/ui/paint$]
          deny: [{ pkg: tackup/ }]
        only-the-ui-draws:
          files: ["!**/ui/**", "!**/internal/cli/*.go"]
          deny: [{ pkg: charm.land/bubble }, { pkg: tackup/ui }]
  exclusions:
    rules:
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)' # of what was only read, or whose writes were checked
      - linters: [gosec]
        path: _test\.go
        text: G306|G404 # scripts must be executable, and tests are seeded

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tackup]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
