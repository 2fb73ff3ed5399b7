#include <cstring>

#include "eval/runtime/registry.h"

namespace flambdascope::eval {
namespace {

auto create_bytes(Machine& machine, Int length) -> Value {
  if (length < 0 || length >= most_block_words(machine.width) * (word_bits(machine.width) / 8)) {
    invalid_argument(machine, "Bytes.create");
  }
  return make_bytes(machine, static_cast<uint64_t>(length));
}

void blit_bytes(Machine& machine, Bytes from, Int from_start, Bytes to, Int to_start, Int count) {
  const Bytes source = stretch(machine, from, from_start, count);
  std::memmove(stretch(machine, to, to_start, count).data(), source.data(), source.size());
}

auto order_texts(Machine& machine, Text a, Text b) -> int {
  machine.spend(std::min(a.size(), b.size()) / 128);
  const int difference = a.compare(b);
  return int{difference > 0} - int{difference < 0};
}

template <class Test>
auto ordered(Machine& machine, Text a, Text b) -> bool {
  return Test{}(order_texts(machine, a, b), 0);
}

auto are_equal(Machine& machine, Text a, Text b) -> bool {
  return a.size() == b.size() && order_texts(machine, a, b) == 0;
}

}  // namespace

void define_strings(Registry& registry) {
  registry.add("caml_create_bytes", create_bytes);
  registry.add({"caml_blit_bytes", "caml_blit_string"}, blit_bytes);
  registry.add(
      {"caml_fill_bytes", "caml_fill_string"}, +[](Machine& m, Bytes bytes, Int start, Int count, Int c) {
        std::ranges::fill(stretch(m, bytes, start, count), static_cast<char>(c));
      });
  registry.add({"caml_ml_string_length", "caml_ml_bytes_length"}, +[](Text text) { return text.size(); });
  registry.add({"caml_string_compare", "caml_bytes_compare"}, order_texts);
  registry.add({"caml_string_equal", "caml_bytes_equal"}, are_equal);
  registry.add(
      {"caml_string_notequal", "caml_bytes_notequal"},
      +[](Machine& m, Text a, Text b) { return !are_equal(m, a, b); });
  registry.add({"caml_string_lessthan", "caml_bytes_lessthan"}, ordered<std::less<>>);
  registry.add({"caml_string_lessequal", "caml_bytes_lessequal"}, ordered<std::less_equal<>>);
  registry.add({"caml_string_greaterthan", "caml_bytes_greaterthan"}, ordered<std::greater<>>);
  registry.add({"caml_string_greaterequal", "caml_bytes_greaterequal"}, ordered<std::greater_equal<>>);
}

}  // namespace flambdascope::eval
