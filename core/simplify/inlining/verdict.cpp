#include "simplify/inlining/verdict.h"

#include <array>

namespace flambdascope {

auto decide_at_definition(const Code& code, const InliningParameters& parameters) -> InliningVerdict {
  using Mode = InlineAttribute::Mode;
  const Mode mode = code.inline_attribute.mode;
  if (mode == Mode::never) return InliningVerdict::never_attribute;
  if (mode == Mode::always) return InliningVerdict::always_attribute;
  if (code.stub) return InliningVerdict::stub;
  if (code.recursive && mode != Mode::unroll) return InliningVerdict::recursive;

  const double large = code.is_functor ? parameters.large_functor_size : parameters.large_function_size;
  const double small = code.is_functor ? parameters.small_functor_size : parameters.small_function_size;
  if (code.body.size >= large && mode != Mode::available) return InliningVerdict::too_large;
  return code.body.size <= small ? InliningVerdict::small : InliningVerdict::speculative;
}

auto verdict_name(InliningVerdict verdict) -> std::string_view {
  return std::array{
      "not simplified",           "marked never to be inlined",        "a stub, so always inlined",
      "marked to be inlined",     "recursive, so not inlined",         "too large to inline",
      "small, so always inlined", "inlined where a trial shows a gain"}[static_cast<size_t>(verdict)];
}

}  // namespace flambdascope
