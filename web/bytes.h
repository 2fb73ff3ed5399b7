#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <string_view>

namespace flambdascope {

// A copy as a Uint8Array. Embind would decode a std::string as UTF-8; it takes a Uint8Array back unchanged.
inline auto to_bytes(std::string_view bytes) -> emscripten::val {
  const emscripten::val view(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())));
  return view.call<emscripten::val>("slice");
}

}  // namespace flambdascope
