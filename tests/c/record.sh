#!/bin/sh
# Records what each test program prints when gcc compiles it for x86-64 Linux.
set -eu
cd "$(dirname "$0")/programs"
binary=$(mktemp)
trap 'rm -f "$binary"' EXIT
for source in *.c; do
  gcc -std=gnu11 -O0 -w -fwrapv -DGIVEN=7 -o "$binary" "$source" -lm
  "$binary" -v -n 12 last >"${source%.c}.out"
done
