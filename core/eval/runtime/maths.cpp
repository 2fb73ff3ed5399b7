#include <cmath>

#include "eval/runtime/registry.h"
#include "target/floating.h"

namespace flambdascope::eval {
namespace {

// C libraries differ in which NaN they give.
template <double (*function)(double)>
auto unary(double x) -> double {
  return floating::settled(function(x), x, x);
}
template <double (*function)(double, double)>
auto binary(double x, double y) -> double {
  return floating::settled(function(x, y), x, y);
}

// In the order of `fpclass`.
auto classify(double x) -> Int {
  const auto classes = std::array{FP_NORMAL, FP_SUBNORMAL, FP_ZERO, FP_INFINITE, FP_NAN};
  return std::ranges::find(classes, std::fpclassify(x)) - classes.begin();
}

template <Kind kind>
auto truncated(Machine& machine, double x) -> Boxed<kind> {
  return {floating::truncate(x, kind, machine.width)};
}
template <Kind kind>
auto as_float(Boxed<kind> x) -> double {
  return static_cast<double>(x.number);
}
template <Kind kind>
auto order(Boxed<kind> a, Boxed<kind> b) -> int {
  return integer::compare(a.number, b.number, false);
}

void define_functions(Registry& registry) {
  registry.add("caml_acos_float", unary<std::acos>);
  registry.add("caml_acosh_float", unary<std::acosh>);
  registry.add("caml_asin_float", unary<std::asin>);
  registry.add("caml_asinh_float", unary<std::asinh>);
  registry.add("caml_atan_float", unary<std::atan>);
  registry.add("caml_atanh_float", unary<std::atanh>);
  registry.add("caml_cbrt_float", unary<std::cbrt>);
  registry.add("caml_ceil_float", unary<std::ceil>);
  registry.add("caml_cos_float", unary<std::cos>);
  registry.add("caml_cosh_float", unary<std::cosh>);
  registry.add("caml_erf_float", unary<std::erf>);
  registry.add("caml_erfc_float", unary<std::erfc>);
  registry.add("caml_exp_float", unary<std::exp>);
  registry.add("caml_exp2_float", unary<std::exp2>);
  registry.add("caml_expm1_float", unary<std::expm1>);
  registry.add("caml_floor_float", unary<std::floor>);
  registry.add("caml_log_float", unary<std::log>);
  registry.add("caml_log10_float", unary<std::log10>);
  registry.add("caml_log1p_float", unary<std::log1p>);
  registry.add("caml_log2_float", unary<std::log2>);
  registry.add("caml_round_float", unary<std::round>);
  registry.add("caml_sin_float", unary<std::sin>);
  registry.add("caml_sinh_float", unary<std::sinh>);
  registry.add("caml_sqrt_float", unary<std::sqrt>);
  registry.add("caml_tan_float", unary<std::tan>);
  registry.add("caml_tanh_float", unary<std::tanh>);
  registry.add("caml_trunc_float", unary<std::trunc>);
  registry.add("caml_atan2_float", binary<std::atan2>);
  registry.add("caml_fmod_float", binary<std::fmod>);
  registry.add("caml_hypot_float", binary<std::hypot>);
  registry.add("caml_nextafter_float", binary<std::nextafter>);
  registry.add("caml_power_float", binary<std::pow>);
  registry.add(
      "caml_fma_float", +[](double x, double y, double z) {
        return floating::settled(std::fma(x, y, z), x, floating::is_nan(y) ? y : z);
      });
}

void define_representations(Registry& registry) {
  registry.add("caml_copysign_float", +[](double x, double y) { return std::copysign(x, y); });
  registry.add("caml_signbit_float", +[](double x) { return std::signbit(x); });
  registry.add("caml_classify_float", classify);
  registry.add(
      "caml_ldexp_float", +[](double x, Int exponent) { return std::ldexp(x, static_cast<int>(exponent)); });
  registry.add(
      "caml_frexp_float", +[](Machine& m, double x) {
        int exponent = 0;
        const double fraction = std::isfinite(x) ? std::frexp(x, &exponent) : x;
        return make_block(m, 0, {make_float(m, fraction), Value::of_int(exponent)});
      });
  registry.add(
      "caml_modf_float", +[](Machine& m, double x) {
        double whole = 0;
        const double fraction = std::modf(x, &whole);
        return make_block(m, 0, {make_float(m, fraction), make_float(m, whole)});
      });

  registry.add("caml_int32_of_float", truncated<Kind::int32>);
  registry.add("caml_int64_of_float", truncated<Kind::int64>);
  registry.add("caml_nativeint_of_float", truncated<Kind::nativeint>);
  registry.add("caml_int32_to_float", as_float<Kind::int32>);
  registry.add("caml_int64_to_float", as_float<Kind::int64>);
  registry.add("caml_nativeint_to_float", as_float<Kind::nativeint>);
  registry.add("caml_int64_bits_of_float", +[](double x) { return Int64{floating::to_bits(x)}; });
  registry.add("caml_int64_float_of_bits", +[](Int64 bits) { return floating::from_bits(bits.number); });
  registry.add(
      "caml_int32_bits_of_float",
      +[](double x) { return Int32{std::bit_cast<int32_t>(static_cast<float>(x))}; });
  registry.add(
      "caml_int32_float_of_bits",
      +[](Int32 bits) { return double{std::bit_cast<float>(static_cast<int32_t>(bits.number))}; });

  registry.add("caml_int_compare", +[](Int a, Int b) { return integer::compare(a, b, false); });
  registry.add("caml_int32_compare", order<Kind::int32>);
  registry.add("caml_int64_compare", order<Kind::int64>);
  registry.add("caml_nativeint_compare", order<Kind::nativeint>);
  registry.add("caml_float_compare", floating::compare);
}

}  // namespace

void define_maths(Registry& registry) {
  define_functions(registry);
  define_representations(registry);
}

}  // namespace flambdascope::eval
