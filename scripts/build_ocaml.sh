#!/usr/bin/env bash
# build_ocaml.sh SOURCE TREE: copies OCaml's source to TREE and builds there its bytecode runtime, its
# Stdlib and its front end (compilerlibs/ocamlcommon.cma). The bootstrap compiler in boot/ does the work.
set -euo pipefail

mkdir -p "$2"
cp -R "$1/." "$2"
cd "$2"
rm -f .complete
jobs=$(getconf _NPROCESSORS_ONLN)

# Without --enable-flambda the front end drops [@unrolled] and [@specialise].
./configure --enable-flambda --disable-native-compiler --disable-shared --disable-systhreads \
  --disable-debug-runtime --disable-instrumented-runtime --without-zstd --disable-ocamltest \
  --disable-ocamldoc --disable-debugger --disable-unix-lib
make -j"$jobs" coldstart
make -j"$jobs" compilerlibs/ocamlcommon.cma
