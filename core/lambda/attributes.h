#pragma once

#include <cstdint>

// What source annotations and declarations say. Lambda and the terms made from it both carry these.
namespace flambdascope {

// `[@inline]` on a function, or `[@inlined]` on a call.
struct InlineAttribute {
  enum class Mode : uint8_t { by_default, always, never, hint, available, unroll };
  Mode mode = Mode::by_default;
  uint16_t unroll_count = 0;

  auto operator==(const InlineAttribute&) const -> bool = default;
};

// `[@specialise]`, `[@specialised]` and `[@loop]`.
enum class Request : uint8_t { by_default, always, never };

// A unique block never changes, but its address matters, so it is never shared or copied.
enum class Mutability : uint8_t { immutable, unique, mutable_ };

enum class RaiseKind : uint8_t { regular, reraise, notrace };

// What an array is statically known to hold. A generic array may be a flat float array.
enum class ArrayKind : uint8_t { generic, values, immediates, floats };

}  // namespace flambdascope
