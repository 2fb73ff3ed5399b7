#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "support/diagnostic.h"
#include "support/id.h"

// Turns values into bytes and back, between two halves of one build.
//
// A value without padding is copied whole. Any other struct needs a `fields` function that ties its members,
// so that equal values give equal bytes on every platform.
namespace flambdascope {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept PlainBytes = std::has_unique_object_representations_v<T> || std::is_floating_point_v<T>;

class ArchiveWriter {
 public:
  template <class T>
  void write(const T& value) {
    if constexpr (PlainBytes<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (requires { value.data(); }) {
      write(size_of(value));
      if constexpr (PlainBytes<typename T::value_type>) {
        bytes_.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
      } else {
        for (const auto& element : value) write(element);
      }
    } else {
      std::apply([&](const auto&... field) { (write(field), ...); }, fields(const_cast<T&>(value)));
    }
  }
  auto take() && -> std::string { return std::move(bytes_); }

 private:
  std::string bytes_;
};

// Throws InternalError if the bytes end early.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : bytes_(bytes) {}

  template <class T>
  void read(T& value) {
    if constexpr (PlainBytes<T>) {
      copy(&value, sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
      if (take<uint8_t>() != 0) read(value.emplace(typename T::value_type{}));
    } else if constexpr (requires { value.data(); }) {
      const auto size = take<uint32_t>();
      require(size);
      value.resize(size);
      if constexpr (PlainBytes<typename T::value_type>) {
        if (size > 0) copy(value.data(), size * sizeof value[0]);
      } else {
        for (auto& element : value) read(element);
      }
    } else {
      std::apply([&](auto&... field) { (read(field), ...); }, fields(value));
    }
  }
  template <class T>
  auto take() -> T {
    T value{};
    read(value);
    return value;
  }

 private:
  void require(size_t size) const { ensure(size <= bytes_.size(), "a message is whole"); }
  void copy(void* to, size_t size) {
    require(size);
    std::memcpy(to, bytes_.data(), size);
    bytes_.remove_prefix(size);
  }

  std::string_view bytes_;
};

template <class T>
auto to_bytes(const T& value) -> std::string {
  ArchiveWriter writer;
  writer.write(value);
  return std::move(writer).take();
}

template <class T>
auto from_bytes(std::string_view bytes) -> T {
  return ArchiveReader(bytes).take<T>();
}

}  // namespace flambdascope

// Defines `fields` for a struct. It names every member, or it does not compile.
#define FLAMBDASCOPE_FIELDS(Type, ...)                                      \
  inline auto fields(Type& tied) { /* NOLINT(bugprone-macro-parentheses) */ \
    auto& [__VA_ARGS__] = tied;                                             \
    return std::tie(__VA_ARGS__);                                           \
  }
