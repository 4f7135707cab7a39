#!/bin/sh
# Makes docs/demo.svg: a failure is caught, and the session recovers.
set -eu
cd "$(dirname "$0")/../../.."
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
unset NO_COLOR
go build -o "$folder/tackup" .
go run ./internal/tools/picture -cols 88 -rows 22 -from 'late-failure' -poster 'out of credit' -until '· done' \
	"$folder/tackup" demo late-failure >"$folder/demo.svg"
mv "$folder/demo.svg" docs/demo.svg
