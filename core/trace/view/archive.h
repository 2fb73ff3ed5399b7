#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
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
      copy(&value, sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (requires { value.data(); }) {
      write(size_of(value));
      write_elements(std::span(value));
    } else {
      std::apply([&](const auto&... field) { (write(field), ...); }, fields(const_cast<T&>(value)));
    }
  }
  template <class T>
  void write_elements(std::span<const T> elements) {
    if constexpr (PlainBytes<T>) {
      if (!elements.empty()) copy(elements.data(), elements.size_bytes());
    } else {
      for (const T& element : elements) write(element);
    }
  }

  // Calls `write_all` twice: to measure, and then to fill.
  template <class WriteAll>
  static auto bytes_of(WriteAll write_all) -> std::string {
    ArchiveWriter writer;
    write_all(writer);
    std::string bytes(std::exchange(writer.size_, 0), '\0');
    writer.start_ = bytes.data();
    write_all(writer);
    return bytes;
  }

 private:
  void copy(const void* from, size_t size) {
    if (start_ != nullptr) std::memcpy(start_ + size_, from, size);
    size_ += size;
  }

  char* start_ = nullptr;
  size_t size_ = 0;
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
      read_elements(std::span(value));
    } else {
      std::apply([&](auto&... field) { (read(field), ...); }, fields(value));
    }
  }
  template <class T>
  void read_elements(std::span<T> elements) {
    if constexpr (PlainBytes<T>) {
      if (!elements.empty()) copy(elements.data(), elements.size_bytes());
    } else {
      for (T& element : elements) read(element);
    }
  }
  template <class T>
  auto take() -> T {
    T value{};
    read(value);
    return value;
  }
  auto bytes_left() const -> size_t { return bytes_.size(); }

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
  return ArchiveWriter::bytes_of([&](ArchiveWriter& writer) { writer.write(value); });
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
