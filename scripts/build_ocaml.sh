#!/usr/bin/env bash
# build_ocaml.sh SOURCE TREE: copies OCaml's source to TREE and builds there its runtime, its Stdlib and its
# front end (compilerlibs/ocamlcommon), both as bytecode and as native code. It starts from the compiler in boot/.
set -euo pipefail

mkdir -p "$2"
cp -R "$1/." "$2"
cd "$2"
rm -f .complete
jobs=$(getconf _NPROCESSORS_ONLN)

# Without --enable-flambda the front end drops [@unrolled] and [@specialise].
./configure --enable-flambda --disable-shared --disable-systhreads \
  --disable-debug-runtime --disable-instrumented-runtime --without-zstd --disable-ocamltest \
  --disable-ocamldoc --disable-debugger --disable-unix-lib
make -j"$jobs" coldstart
make -j"$jobs" compilerlibs/ocamlcommon.cma ocamlopt runtimeopt

# That ocamlopt is itself bytecode, so it is asked for its quickest work.
quickly=(-j"$jobs" 'OPTCOMPFLAGS=-Oclassic -linscan')
make "${quickly[@]}" -C stdlib USE_BOOT_OCAMLC=true allopt
make "${quickly[@]}" compilerlibs/ocamlcommon.cmxa
