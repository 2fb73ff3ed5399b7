#include "fexpr/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace flambdascope::fexpr {
namespace {

constexpr auto keywords = std::to_array<std::string_view>({"Block",
                                                           "Empty_array",
                                                           "Float_array",
                                                           "Float_block",
                                                           "Value_array",
                                                           "_",
                                                           "alloc_region",
                                                           "always",
                                                           "and",
                                                           "andwhere",
                                                           "any",
                                                           "apply",
                                                           "array",
                                                           "available",
                                                           "boxed",
                                                           "cached",
                                                           "ccall",
                                                           "closure",
                                                           "code",
                                                           "cold",
                                                           "cont",
                                                           "default",
                                                           "define_root_symbol",
                                                           "deleted",
                                                           "depth",
                                                           "direct",
                                                           "do_not_inline",
                                                           "done",
                                                           "end",
                                                           "error",
                                                           "exn",
                                                           "float",
                                                           "float32",
                                                           "functor",
                                                           "ghost_region",
                                                           "halt_and_catch_fire",
                                                           "hint",
                                                           "id",
                                                           "imm",
                                                           "immutable_unique",
                                                           "in",
                                                           "inf",
                                                           "infinity",
                                                           "inline",
                                                           "inlined",
                                                           "inlining_state",
                                                           "int",
                                                           "int16",
                                                           "int32",
                                                           "int64",
                                                           "int8",
                                                           "invalid",
                                                           "let",
                                                           "loopify",
                                                           "mask",
                                                           "mcall",
                                                           "mutable",
                                                           "nan",
                                                           "native",
                                                           "nativeint",
                                                           "neg_infinity",
                                                           "never",
                                                           "newer_version_of",
                                                           "noalloc",
                                                           "notrace",
                                                           "null",
                                                           "of",
                                                           "perform",
                                                           "phantom",
                                                           "poison",
                                                           "pop",
                                                           "product",
                                                           "public",
                                                           "push",
                                                           "rec",
                                                           "rec_info",
                                                           "recursive",
                                                           "region",
                                                           "regular",
                                                           "reperform",
                                                           "reraise",
                                                           "resume",
                                                           "run_stack",
                                                           "self",
                                                           "set_of_closures",
                                                           "size",
                                                           "specialise",
                                                           "specialised",
                                                           "stack",
                                                           "stub",
                                                           "succ",
                                                           "switch",
                                                           "tagged",
                                                           "tailrec",
                                                           "toplevel",
                                                           "tupled",
                                                           "unit",
                                                           "unreachable",
                                                           "unroll",
                                                           "val",
                                                           "vec128",
                                                           "vec256",
                                                           "vec512",
                                                           "where",
                                                           "width",
                                                           "with"});
static_assert(std::ranges::is_sorted(keywords));

auto is_plain(std::string_view name) -> bool {
  const auto starts = [](unsigned char c) { return c < 128 && (std::isalpha(c) != 0 || c == '_'); };
  const auto continues = [&](unsigned char c) { return starts(c) || (c >= '0' && c <= '9') || c == '\''; };
  return !name.empty() && starts(name.front()) && std::ranges::all_of(name, continues) &&
         !std::ranges::binary_search(keywords, name);
}

}  // namespace

auto identifier(std::string_view name) -> std::string {
  return is_plain(name) ? std::string(name) : fmt::format("`{}`", name);
}

auto Namespace::name(uint32_t id, std::string_view base) -> std::string {
  if (const auto known = positions_.find(id); known != positions_.end()) return bindings_[known->second].name;

  // These two cannot stand between backquotes.
  std::string stem(base.empty() ? "_" : base);
  std::ranges::replace_if(stem, [](char c) { return c == '`' || c == '\n'; }, '\'');
  Binding binding{.id = id, .stem = stem};
  uint32_t suffix = binding.previous_suffix = entries_[stem].next_suffix;
  do {
    binding.name = suffix == 0 ? stem : fmt::format("{}_{}", stem, suffix);
    ++suffix;
  } while (std::exchange(entries_[binding.name].taken, true));
  entries_[binding.stem].next_suffix = suffix;
  positions_[id] = bindings_.size();
  return bindings_.emplace_back(std::move(binding)).name;
}

void Namespace::leave(size_t mark) {
  for (; bindings_.size() > mark; bindings_.pop_back()) {
    const Binding& binding = bindings_.back();
    entries_[binding.name].taken = false;
    entries_[binding.stem].next_suffix = binding.previous_suffix;
    positions_.erase(binding.id);
  }
}

}  // namespace flambdascope::fexpr
