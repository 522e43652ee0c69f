#!/bin/sh
# Records what each program prints under SimGrid (Debian's libsimgrid-dev), as NAME.out.
# With no arguments it records all of them. A program's first line says how many ranks it takes.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp platform.xml "$work"
[ $# -gt 0 ] || set -- *.c
for program; do
  ranks=$(sed -n '1s/^\/\* \([0-9]*\) ranks.*/\1/p' "$program")
  smpicc -O1 -w "$program" -o "$work/program" -lm
  (cd "$work" && smpirun -np "$ranks" -platform platform.xml --log=root.thres:error ./program) > "${program%.c}.out"
done
