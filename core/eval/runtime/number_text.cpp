#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "eval/runtime/registry.h"
#include "target/floating.h"

// Numbers to text and back.
namespace flambdascope::eval {
namespace {

constexpr int fraction_bits = 52;
constexpr int fraction_digits = fraction_bits / 4;

// The format comes from the program, and goes to C's printf only if it converts exactly one number.
// This gives it without its length modifier and its conversion.
auto checked_prefix(Machine& machine, Text format, Text conversions) -> std::string {
  size_t at = 1;
  const auto skip = [&](Text characters) {
    at = std::min(format.find_first_not_of(characters, at), format.size());
  };
  const auto skip_number = [&] {
    uint64_t number = 0;
    for (; at < format.size() && std::isdigit(static_cast<unsigned char>(format[at])) != 0; ++at) {
      number = number * 10 + static_cast<uint64_t>(format[at] - '0');
      // No more than C can count, and no more than the heap could hold.
      machine.heap.require_room(number < INT32_MAX / 2 ? number / sizeof(Value) : UINT64_MAX);
    }
  };
  skip("-+ #0");
  skip_number();
  if (format.substr(at).starts_with('.')) {
    ++at;
    skip_number();
  }
  const size_t length = at;
  skip("lLn");
  if (!format.starts_with('%') || at + 1 != format.size() || !conversions.contains(format.back())) {
    throw Stop{Ending::fault,
               fmt::format("The program formats a number with \"{}\", which is no such format.", format)};
  }
  return std::string(format.substr(0, length));
}

template <class Number>
auto print(const std::string& format, Number number) -> std::string {
  std::string text(63, '\0');
  const auto write = [&] {
    return std::max(0, std::snprintf(text.data(), text.size() + 1, format.c_str(), number));
  };
  const auto length = static_cast<size_t>(write());
  const bool has_fitted = length <= text.size();
  text.resize(length);
  if (!has_fitted) write();
  return text;
}

auto format_integer(Machine& machine, Text format, int64_t number, Kind kind) -> std::string {
  if (format == "%d") return fmt::to_string(number);
  std::string c_format = checked_prefix(machine, format, "diuxXo");
  c_format += {'l', 'l', format.back()};
  if (format.back() == 'd' || format.back() == 'i') return print(c_format, static_cast<long long>(number));
  return print(c_format, static_cast<unsigned long long>(
                             integer::as_unsigned(number, integer_bits(kind, machine.width))));
}

template <Kind kind>
auto format_boxed(Machine& machine, Text format, Boxed<kind> boxed) -> std::string {
  return format_integer(machine, format, boxed.number, kind);
}

auto format_float(Machine& machine, Text format, double number) -> std::string {
  const std::string prefix = checked_prefix(machine, format, "eEfFgGaA");
  return print(prefix + format.back(), number);
}

// `precision` is the number of digits after the point, or negative for as many as it takes.
auto hexadecimal_float(Machine& machine, double number, Int precision, Int sign_style) -> std::string {
  std::string text = std::signbit(number) ? "-" : "";
  if (text.empty() && (sign_style == '+' || sign_style == ' ')) text += static_cast<char>(sign_style);
  if (!std::isfinite(number)) return text + (std::isnan(number) ? "nan" : "infinity");

  const auto bits = static_cast<uint64_t>(floating::to_bits(floating::abs(number)));
  const auto biased = static_cast<int>(bits >> fraction_bits);
  uint64_t significand = integer::as_unsigned(static_cast<int64_t>(bits), fraction_bits);
  if (biased != 0) significand |= uint64_t{1} << fraction_bits;
  if (precision >= 0 && precision < fraction_digits) {
    // To the nearest, and a tie to the even one.
    const auto dropped = static_cast<unsigned>(4 * (fraction_digits - precision));
    significand += (uint64_t{1} << (dropped - 1)) - 1 + ((significand >> dropped) & 1U);
  }
  std::string digits = fmt::format("{:014x}", significand);
  machine.heap.require_room(static_cast<uint64_t>(std::max<Int>(precision, 0)) / sizeof(Value));
  digits.resize(precision >= 0 ? static_cast<size_t>(precision) + 1
                               : std::max<size_t>(digits.find_last_not_of('0') + 1, 1),
                '0');
  if (digits.size() > 1) digits.insert(1, ".");
  return fmt::format("{}0x{}p{:+}", text, digits, bits == 0 ? 0 : std::max(biased, 1) - 1023);
}

auto digit_value(char c) -> uint64_t {
  return Text("0123456789abcdef").find(static_cast<char>(std::tolower(static_cast<unsigned char>(c))));
}

// A decimal must fit as a signed integer. With a prefix it may fit as an unsigned one, and then wraps.
auto parse_integer(Text text, int bits) -> std::optional<int64_t> {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  uint64_t base = 10;
  uint64_t largest = integer::as_unsigned(integer::max_value(bits)) + (is_negative ? 1 : 0);
  if (const size_t prefix = text.size() > 1 && text[0] == '0' ? Text("xXoObBuU").find(text[1]) : Text::npos;
      prefix != Text::npos) {
    base = std::array<uint64_t, 4>{16, 8, 2, 10}[prefix / 2];
    largest = integer::as_unsigned(-1, bits);
    text.remove_prefix(2);
  }
  if (text.empty() || text.front() == '_') return std::nullopt;
  uint64_t number = 0;
  for (const char c : text) {
    if (c == '_') continue;
    const uint64_t digit = digit_value(c);
    if (digit >= base || number > (largest - digit) / base) return std::nullopt;
    number = number * base + digit;
  }
  return wrap(is_negative ? 0 - number : number, bits);
}

auto integer_of_string(Machine& machine, Text text, Kind kind, Text function) -> int64_t {
  const auto number = parse_integer(text, integer_bits(kind, machine.width));
  if (!number) fail(machine, function);
  return *number;
}

auto float_of_string(Machine& machine, Text text) -> double {
  std::string digits(text);
  std::erase(digits, '_');
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  if (digits.empty() || end != digits.c_str() + digits.size()) fail(machine, "float_of_string");
  if (!std::isnan(number)) return number;
  return std::copysign(floating::from_bits(floating::default_nan), digits.contains('-') ? -1.0 : 1.0);
}

}  // namespace

void define_number_text(Registry& registry) {
  registry.add(
      "caml_format_int",
      +[](Machine& m, Text format, Int n) { return format_integer(m, format, n, Kind::value); });
  registry.add("caml_int32_format", format_boxed<Kind::int32>);
  registry.add("caml_int64_format", format_boxed<Kind::int64>);
  registry.add("caml_nativeint_format", format_boxed<Kind::nativeint>);
  registry.add("caml_format_float", format_float);
  registry.add("caml_hexstring_of_float", hexadecimal_float);

  registry.add(
      "caml_int_of_string",
      +[](Machine& m, Text text) { return integer_of_string(m, text, Kind::value, "int_of_string"); });
  registry.add(
      "caml_int32_of_string", +[](Machine& m, Text text) {
        return Int32{integer_of_string(m, text, Kind::int32, "Int32.of_string")};
      });
  registry.add(
      "caml_int64_of_string", +[](Machine& m, Text text) {
        return Int64{integer_of_string(m, text, Kind::int64, "Int64.of_string")};
      });
  registry.add(
      "caml_nativeint_of_string", +[](Machine& m, Text text) {
        return Nativeint{integer_of_string(m, text, Kind::nativeint, "Nativeint.of_string")};
      });
  registry.add("caml_float_of_string", float_of_string);
}

}  // namespace flambdascope::eval
