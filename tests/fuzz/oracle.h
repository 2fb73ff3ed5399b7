#pragma once

#include <span>
#include <string>
#include <vector>

#include "target/width.h"

namespace flambdascope::fuzz {

// What a program printed and its exit status, as one text.
auto behaviour(std::string_view output, int status) -> std::string;

// Real OCaml: its bytecode compiler and interpreter.
class Oracle {
 public:
  // `runtime32` is the 32-bit interpreter, which node runs. With none there is no oracle at that width.
  Oracle(std::string ocaml_tree, std::string runtime32);
  Oracle(const Oracle&) = delete;
  auto operator=(const Oracle&) -> Oracle& = delete;
  ~Oracle();

  auto knows(Width width) const -> bool;
  // The behaviour of each program, given without its prelude. They are compiled and run as one, since
  // starting OCaml takes longer than either. Throws if OCaml rejects one.
  auto run(std::span<const std::string> programs, Width width) const -> std::vector<std::string>;

 private:
  std::string tree_;
  std::string runtime32_;
  std::string scratch_;
};

}  // namespace flambdascope::fuzz
