#pragma once

#include <string>
#include <vector>

#include "terms/terms.h"
#include "types/type.h"

namespace flambdascope {

struct Simplifier;
struct Label;
struct Use;

// How a value that is passed to a continuation is taken apart. Each part is passed as well, and may itself be
// taken apart. Flow analysis then removes whichever parameters nothing reads, with the allocations that fed
// them.
struct Unboxing {
  enum class Form : uint8_t { whole, number, block, variant, closure };
  static constexpr int16_t every_tag = -1;

  // How this part is got from the value that holds it.
  Primitive access{};
  int16_t tag = every_tag;  // In a variant, the case that has it.
  Type type{};

  Form form = Form::whole;
  std::vector<Unboxing> parts{};
  bool is_at_hand = false;  // Some use has it without a load.
  VarId var{};              // Nothing if the handler knows it without being told.
  uint32_t position = 0;    // Of a parameter, among the label's.
};

auto name_of_part(const Terms& terms, std::string_view owner, const Primitive& access) -> std::string;

// Adds parameters for the parts of the label's own, and says so in the current environment.
void unbox_parameters(Simplifier& s, Label& label);
void add_unboxed_arguments(Simplifier& s, const Unboxing& unboxing, Use& use);

}  // namespace flambdascope
