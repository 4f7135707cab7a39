#!/bin/sh
# A fake Claude Code. It draws, then runs its arguments as commands, then takes keys.
# Every byte that it is sent goes to the file "keys".
stty raw -echo
rule=────────────────────
state() { printf '\033]7501;state=%s\a' "$1"; }
say() { text="$text$1\r\n"; draw; }
draw() { printf "\033[H\033[J$text${dialog:-$rule\r\n❯ $draft\r\n$rule}"; }
fail() { state "error:msg=$(printf %s "$1" | base64 | tr -d '\n')"; say "  ⎿  $1"; }
ask() { dialog="$rule\r\n Run it?\r\n ❯ 1. Yes"; draw; }
key() { key=$(dd bs=1 count=1 2>/dev/null | tee -a keys); }
type_one() { key; draft="$draft$key"; draw; }
state working
say '❯ go'
for step; do eval "$step"; done
while key; do
  case $key in
  "$(printf '\r')") [ "$draft" = /exit ] && { draft=; draw; eval "$hook"; printf '\r\nBye.\r\n'; exit 0; }; draft=; state working; say '● Fine.'; state done ;;
  *) [ -n "$deaf" ] || draft="$draft$key"; draw ;;
  esac
done
