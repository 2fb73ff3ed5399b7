# Packages and installing. Sourced by ./dev.

package() {
  build
  need dpkg-dev=dpkg-shlibdeps file=file
  rm -rf build/package
  quietly "Packaging" cpack --config build/native/CPackConfig.cmake -B build/package
  rm -r build/package/_CPack_Packages
  cp build/web/flambdascope.html build/package
  (cd build/package && sha256sum -- *.deb *.tar.gz *.html >SHA256SUMS)
  ls -d build/package/*
}

install_to() {
  local prefix
  prefix=$(cd "${started_in:?}" && realpath -m "$1")
  build_tree native flambdascope flambdascope-gui
  if can_get_emscripten; then
    build_tree wasm page
  else
    say "Leaving out the page, so there will be no export: $(emscripten_advice)"
  fi
  quietly "Installing under $prefix" cmake --install build/native --prefix "$prefix" --strip
}
