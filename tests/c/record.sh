#!/bin/sh
# Records what each test program prints, and the value of each generated expression,
# when gcc compiles them for x86-64 Linux.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each program starts in an empty folder, as it does in the lab.
run() {
  gcc -std=gnu11 -O0 -w -fwrapv -DGIVEN=7 -o "$scratch/program" "$1" -lm
  input=${1%.c}.in
  [ -f "$input" ] || input=/dev/null
  (cd "$(mktemp -d "$scratch/XXXXXX")" && TZ=UTC ../program -v -n 12 last) <"$input"
}

for source in "$here"/programs/*.c; do
  run "$source" >"${source%.c}.out"
done

[ "${1-}" = --programs ] && exit
(cd "$here" && EXPRESSIONS_TO="$scratch/expressions.c" cargo test --quiet --test c -- --ignored write_the_expressions)
run "$scratch/expressions.c" >"$here/expressions.out"
