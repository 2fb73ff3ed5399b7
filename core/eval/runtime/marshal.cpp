#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <cstring>

#include "eval/runtime/bigarray.h"
#include "eval/runtime/registry.h"

// `Marshal`, in OCaml's format: a header, and then the values in preorder, each behind a code. A block that
// was met before is written as its distance back. Numbers in the format are big-endian, and floats are not.
namespace flambdascope::eval {
namespace {

constexpr uint64_t magic_number = 0x8495a6be;
constexpr size_t header_length = 20;
constexpr size_t stdlib_header_length = 16;  // `Marshal.header_size`

// A code that is followed by a number of 1, 2, 4 or 8 bytes has a variant for each length that it allows.
using Variants = std::array<uint8_t, 4>;
constexpr uint8_t no_variant = 0x1f;
constexpr Variants int_codes = {0x00, 0x01, 0x02, 0x03};
constexpr Variants shared_codes = {0x04, 0x05, 0x06, 0x14};
constexpr Variants string_codes = {0x09, no_variant, 0x0a, 0x15};
constexpr Variants float_array_codes = {0x0e, no_variant, 0x07, 0x17};
constexpr Variants block_codes = {no_variant, no_variant, 0x08, 0x13};
constexpr uint8_t float_code = 0x0c;
constexpr uint8_t custom_code = 0x19;
// These hold a small number in their low bits.
constexpr uint8_t small_string = 0x20;
constexpr uint8_t small_int = 0x40;
constexpr uint8_t small_block = 0x80;

constexpr std::array<std::pair<Kind, Text>, 3> custom_names = {
    {{Kind::int32, "_i"}, {Kind::int64, "_j"}, {Kind::nativeint, "_n"}}};

void put(std::string& out, uint64_t number, size_t length) {
  while (length-- > 0) out += static_cast<char>(number >> (8 * length));
}

class Writer {
 public:
  Writer(Machine& machine, Value flags) : machine_(machine) {
    const std::vector<Value> given = list_elements(machine, flags);
    shares_ = std::ranges::count(given, Value::of_int(0)) == 0;
    is_for_32_bits_ = std::ranges::count(given, Value::of_int(2)) > 0;
  }

  auto write(Value root) -> std::string {
    for (pending_.push_back(root); !pending_.empty();) {
      const Value value = pending_.back();
      pending_.pop_back();
      machine_.spend(1);
      machine_.heap.require_room(body_.size() / sizeof(Value) + pending_.size());
      write_one(value);
    }
    std::string header;
    for (const uint64_t field :
         {magic_number, uint64_t{body_.size()}, uint64_t{seen_.size()}, words_32_, words_64_}) {
      put(header, field, 4);
    }
    return header + body_;
  }

 private:
  void put_coded(const Variants& codes, uint64_t number, int bits) {
    size_t variant = 0;
    while (codes[variant] == no_variant || bits > 8 << variant) ++variant;
    put(body_, codes[variant], 1);
    put(body_, number, size_t{1} << variant);
  }
  void put_coded(const Variants& codes, uint64_t number) {
    put_coded(codes, number, static_cast<int>(std::bit_width(number)));
  }

  void write_int(Int number) {
    if (number >= 0 && number < small_int) return put(body_, small_int + static_cast<uint64_t>(number), 1);
    const auto bits =
        static_cast<int>(1 + std::bit_width(static_cast<uint64_t>(number < 0 ? ~number : number)));
    // Four bytes are kept for what a 31-bit integer can hold.
    const bool is_wide = bits > 31 && machine_.width == Width::bits64;
    if (is_wide && is_for_32_bits_)
      fail(machine_, "output_value: integer cannot be read back on 32-bit platform");
    put_coded(int_codes, static_cast<uint64_t>(number), is_wide ? 64 : bits);
  }

  auto write_if_shared(Value block) -> bool {
    if (shares_) {
      // Whether equal constants are one block is up to the optimiser.
      machine_.observed_costs = true;
      const auto [entry, is_new] = seen_.try_emplace(block.bits, size_of(seen_));
      if (!is_new) put_coded(shared_codes, seen_.size() - entry->second);
      if (!is_new) return true;
    }
    words_32_ += 1 + native_fields(block.form(), block.size(), Width::bits32);
    words_64_ += 1 + native_fields(block.form(), block.size(), Width::bits64);
    return false;
  }

  void write_one(Value value) {
    if (value.is_int()) return write_int(value.untagged());
    if (value.size() > 0 && write_if_shared(value)) return;
    const Text words(value.address<char>(), size_t{value.size()} * sizeof(Value));
    switch (value.tag()) {
      case tags::string:
        return write_string(text_of(machine_, value));
      case tags::boxed_float:
        put(body_, float_code, 1);
        body_ += words.substr(0, sizeof(Value));
        return;
      case tags::float_array:
        put_coded(float_array_codes, value.size());
        body_ += words;
        return;
      case tags::custom:
        return write_custom(value);
      case tags::abstract:
        invalid_argument(machine_, "output_value: abstract value (Abstract)");
      case tags::continuation:
        invalid_argument(machine_, "output_value: continuation value");
      case tags::closure:
      case tags::infix:
        invalid_argument(machine_, "output_value: functional value");
      default:
        write_block(value);
    }
  }

  void write_string(Text text) {
    if (text.size() < small_string) {
      put(body_, small_string + text.size(), 1);
    } else {
      put_coded(string_codes, text.size());
    }
    body_ += text;
  }

  void write_block(Value block) {
    constexpr uint64_t colour = 3U << 8U;
    if (block.tag() < 16 && block.size() < 8) {
      put(body_, small_block + block.tag() + 16 * block.size(), 1);
    } else {
      put_coded(block_codes, (uint64_t{block.size()} << 10U) | colour | block.tag());
    }
    std::ranges::reverse_copy(block.all_fields(), std::back_inserter(pending_));
  }

  void write_custom(Value value) {
    if (value.form() == Bigarray::form)
      throw Stop{Ending::missing, "The evaluator does not marshal bigarrays."};
    for (const auto& [kind, name] : custom_names) {
      if (value.form() != boxed_form(kind)) continue;
      put(body_, custom_code, 1);
      body_.append(name).push_back('\0');
      const bool is_short = kind != Kind::int64 && wrap(value[0].bits, 32) == value[0].naked();
      if (kind == Kind::nativeint) put(body_, is_short ? 1 : 2, 1);
      return put(body_, value[0].bits, is_short ? 4 : 8);
    }
    invalid_argument(machine_, "output_value: abstract value (Custom)");
  }

  Machine& machine_;
  bool shares_;
  bool is_for_32_bits_;
  std::string body_;
  std::vector<Value> pending_;
  tsl::robin_map<uint64_t, uint32_t, MixedHash> seen_;
  uint64_t words_32_ = 0;
  uint64_t words_64_ = 0;
};

// The bytes may be anything, so every length, tag and reference is checked.
class Reader {
 public:
  Reader(Machine& machine, Text bytes) : machine_(machine), rest_(bytes) {}

  // The length of what follows the header.
  auto read_header(Text function) -> size_t {
    if (number(4) != magic_number) fail(machine_, fmt::format("{}: bad object", function));
    return static_cast<size_t>(number(4));
  }

  auto read() -> Value {
    const size_t length = read_header("input_value");
    take(header_length - 8);
    if (length > rest_.size()) fail(machine_, "input_val_from_string: bad length");
    Value root = unit;
    for (unfilled_.push_back(&root); !unfilled_.empty();) {
      Value* field = unfilled_.back();
      unfilled_.pop_back();
      *field = read_one(static_cast<uint8_t>(number(1)));
    }
    // Objects and exception constructors that are read back are new ones.
    for (const Value block : blocks_) {
      if (block.tag() != tags::object || block.size() < 2 || block[1].is_block() || block[1].untagged() < 0)
        continue;
      block[1] = box(machine_, Kind::value, machine_.next_object_id++);
    }
    return root;
  }

 private:
  [[noreturn]] void reject() { fail(machine_, "input_value: ill-formed message"); }

  auto take(uint64_t count) -> Text {
    if (count > rest_.size()) reject();
    const auto length = static_cast<size_t>(count);
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }
  auto number(size_t length) -> uint64_t {
    uint64_t result = 0;
    for (const char byte : take(length)) result = (result << 8U) | static_cast<unsigned char>(byte);
    return result;
  }
  auto signed_number(size_t length) -> int64_t { return wrap(number(length), static_cast<int>(8 * length)); }
  // The length of the number that follows, or 0 if the code is none of these.
  static auto length_in(const Variants& codes, uint8_t code) -> size_t {
    const auto found = std::ranges::find(codes, code);
    return found == codes.end() || code == no_variant ? 0 : size_t{1} << (found - codes.begin());
  }

  auto noted(Value block) -> Value {
    if (block.size() > 0) blocks_.push_back(block);
    return block;
  }

  auto read_one(uint8_t code) -> Value {
    if (code >= small_block) return read_block(code & 15U, (code >> 4U) & 7U);
    if (code >= small_int) return Value::of_int(code - small_int);
    if (code >= small_string) return noted(make_string(machine_, take(code - small_string)));
    if (code == float_code) return read_floats(tags::boxed_float, 1);
    if (code == custom_code) return read_custom();
    if (const size_t length = length_in(string_codes, code))
      return noted(make_string(machine_, take(number(length))));
    if (const size_t length = length_in(float_array_codes, code))
      return read_floats(tags::float_array, number(length));
    if (const size_t length = length_in(block_codes, code)) {
      const uint64_t header = number(length);
      return read_block(header & 0xffU, header >> 10U);
    }
    if (const size_t length = length_in(int_codes, code)) {
      if (length == 8 && machine_.width != Width::bits64) fail(machine_, "input_value: integer too large");
      return box(machine_, Kind::value, signed_number(length));
    }
    const uint64_t distance = number(length_in(shared_codes, code));
    if (distance == 0 || distance > blocks_.size()) reject();
    return blocks_[static_cast<size_t>(blocks_.size() - distance)];
  }

  auto read_block(uint32_t tag, uint64_t size) -> Value {
    if (!tags::is_structured(tag) || size + unfilled_.size() > rest_.size()) reject();
    const Value block = noted(make_filled(machine_, tag, size, unit));
    for (size_t i = block.size(); i-- > 0;) unfilled_.push_back(&block[i]);
    return block;
  }

  auto read_floats(uint32_t tag, uint64_t count) -> Value {
    if (count > rest_.size()) reject();
    const Text bytes = take(count * sizeof(Value));
    const Value block = noted(allocate(machine_, tag, count));
    std::memcpy(block.fields(), bytes.data(), bytes.size());
    return block;
  }

  auto read_custom() -> Value {
    const Text given = take(rest_.find('\0'));
    take(1);
    for (const auto& [kind, name] : custom_names) {
      if (given != name) continue;
      const bool is_short = kind == Kind::nativeint ? number(1) == 1 : kind == Kind::int32;
      return noted(box(machine_, kind, signed_number(is_short ? 4 : 8)));
    }
    fail(machine_, "input_value: unknown custom block identifier");
  }

  Machine& machine_;
  Text rest_;
  std::vector<Value*> unfilled_;
  std::vector<Value> blocks_;
};

auto from_offset(Machine& machine, Text bytes, Int offset) -> Text {
  check_stretch(machine, bytes.size(), offset, 0);
  return bytes.substr(static_cast<size_t>(offset));
}

auto input_value(Machine& machine, Value channel) -> Value {
  std::string bytes = read_from_channel(machine, channel, header_length);
  if (bytes.empty()) raise_constant(machine, "End_of_file");
  const size_t length = bytes.size() < header_length ? 0 : Reader(machine, bytes).read_header("input_value");
  bytes += read_from_channel(machine, channel, length);
  if (bytes.size() < header_length + uint64_t{length}) fail(machine, "input_value: truncated object");
  return Reader(machine, bytes).read();
}

}  // namespace

void define_marshal(Registry& registry) {
  registry.add(
      {"caml_output_value_to_string", "caml_output_value_to_bytes"},
      +[](Machine& m, Value value, Value flags) { return Writer(m, flags).write(value); });
  registry.add(
      "caml_output_value", +[](Machine& m, Value channel, Value value, Value flags) {
        write_to_channel(m, channel, Writer(m, flags).write(value));
      });
  registry.add(
      "caml_output_value_to_buffer",
      +[](Machine& m, Bytes buffer, Int start, Int room, Value value, Value flags) {
        const std::string bytes = Writer(m, flags).write(value);
        if (std::ssize(bytes) > room) fail(m, "Marshal.to_buffer: buffer overflow");
        return bytes.copy(stretch(m, buffer, start, room).data(), bytes.size());
      });
  registry.add("caml_input_value", input_value);
  registry.add(
      "caml_input_value_from_bytes",
      +[](Machine& m, Text bytes, Int offset) { return Reader(m, from_offset(m, bytes, offset)).read(); });
  registry.add(
      "caml_marshal_data_size", +[](Machine& m, Text bytes, Int offset) {
        return header_length - stdlib_header_length +
               Reader(m, from_offset(m, bytes, offset)).read_header("Marshal.data_size");
      });
}

}  // namespace flambdascope::eval
