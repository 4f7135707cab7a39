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
    nolintlint:
      require-explanation: true
      require-specific: true
    # Which packages each package may import: see docs/architecture.md.
    depguard:
      rules:
        leaves:
          files: ["**/term/*.go", "**/watch/*.go", "**/internal/redact/*.go", "**/internal/cast/*.go"]
          deny: [{ pkg: tackup/ }]
        blocks:
          list-mode: lax
          files: ["**/blocks/*.go"]
          allow: [tackup/internal/redact$, tackup/term$, tackup/term/proc$]
          deny: [{ pkg: tackup/ }]
        preflight:
          list-mode: lax
          files: ["**/preflight/*.go", "!$test"]
          allow: [tackup/blocks$]
          deny: [{ pkg: tackup/ }]
        harnesses:
          list-mode: lax
          files: ["**/harnesses/*.go"]
          allow: [tackup/watch$]
          deny: [{ pkg: tackup/ }]
        driver:
          list-mode: lax
          files: ["**/internal/driver/*.go"]
          allow: [tackup/blocks$, tackup/harnesses$, tackup/internal/redact$, tackup/internal/report$, tackup/preflight$, tackup/term, tackup/watch$]
          deny: [{ pkg: tackup/ }]
        ui:
          list-mode: lax
          files: ["**/ui/*.go"]
          allow: [tackup/blocks$, tackup/internal/driver$, tackup/term, tackup/ui/]
          deny: [{ pkg: tackup/ }]
        ui-parts:
          list-mode: lax
          files: ["**/ui/menu/*.go", "**/ui/outer/*.go", "**/ui/pager/*.go", "**/ui/paint/*.go"]
          allow: [tackup/term, tackup/ui/outer$, tackup/ui/paint$]
          deny: [{ pkg: tackup/ }]
        lab:
          list-mode: lax
          files: ["**/internal/lab/*.go"]
          allow: [tackup/harnesses$, tackup/internal/driver$, tackup/term/proc$]
          deny: [{ pkg: tackup/ }]
        bubbletea:
          files: ["!**/ui/*.go", "!**/ui/*/*.go"]
          deny: [{ pkg: charm.land/bubble }]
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
