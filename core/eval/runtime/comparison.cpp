#include <compare>

#include "eval/runtime/bigarray.h"
#include "eval/runtime/registry.h"
#include "target/floating.h"

// Polymorphic comparison. `compare` is a total order; the operators leave a NaN unordered.
namespace flambdascope::eval {
namespace {

using Order = std::partial_ordering;

constexpr size_t depth_limit = 1U << 24U;

class Comparison {
 public:
  Comparison(Machine& machine, bool is_total) : machine_(machine), is_total_(is_total) {}

  auto run(Value a, Value b) -> Order {
    Order order = compare(a, b);
    while (order == 0 && (current_.count > 0 || !pending_.empty())) {
      if (current_.count == 0) {
        current_ = pending_.back();
        pending_.pop_back();
      }
      --current_.count;
      const Value* left = current_.left++;
      order = compare(*left, *current_.right++);
    }
    return order;
  }

 private:
  // Fields that are still to be compared.
  struct Fields {
    const Value* left = nullptr;
    const Value* right = nullptr;
    uint32_t count = 0;
  };

  auto unforwarded(Value value) -> Value {
    for (; value.has_tag(tags::forward) && value.size() > 0; value = value[0]) machine_.spend(1);
    return value;
  }

  // For two structured blocks of one shape, this only schedules their fields.
  auto compare(Value a, Value b) -> Order {
    a = unforwarded(a);
    b = unforwarded(b);
    if (a == b && is_total_) return Order::equivalent;
    if (a.is_int() || b.is_int())
      return a.is_int() && b.is_int() ? a.naked() <=> b.naked() : b.is_int() <=> a.is_int();
    const auto tag_of = [](Value block) { return block.tag() == tags::infix ? tags::closure : block.tag(); };
    if (tag_of(a) != tag_of(b)) return tag_of(a) <=> tag_of(b);
    machine_.spend(1 + a.size() / 16);
    if (a.tag() >= tags::continuation && a.tag() != tags::lazy) return compare_special(a, b);
    if (a.size() != b.size()) return a.size() <=> b.size();
    if (current_.count > 0) pending_.push_back(current_);
    if (pending_.size() > depth_limit) raise_constant(machine_, "Out_of_memory");
    current_ = {a.fields(), b.fields(), a.size()};
    return Order::equivalent;
  }

  auto compare_special(Value a, Value b) -> Order {
    switch (a.tag()) {
      case tags::string:
        return text_of(machine_, a) <=> text_of(machine_, b);
      case tags::boxed_float:
      case tags::float_array:
        if (a.size() != b.size()) return a.size() <=> b.size();
        return compare_each(a.size(), [&](size_t i) { return compare_floats(a[i].naked(), b[i].naked()); });
      case tags::object:
        return int_of(machine_, fields_of(machine_, a, 2)[1]) <=>
               int_of(machine_, fields_of(machine_, b, 2)[1]);
      case tags::custom:
        if (a.detail() != b.detail()) return a.detail() <=> b.detail();
        if (a.form() == Bigarray::form)
          return compare_bigarrays(Bigarray(machine_, a), Bigarray(machine_, b));
        if (a.detail() != static_cast<uint32_t>(Payload::digest_state)) return a[0].naked() <=> b[0].naked();
        break;
      case tags::continuation:
        invalid_argument(machine_, "compare: continuation value");
      case tags::closure:
      case tags::infix:
        invalid_argument(machine_, "compare: functional value");
      default:
        if (a.form() == Header::form(tags::abstract, Payload::missing)) machine_.misuse(a, "a value");
    }
    invalid_argument(machine_, "compare: abstract value");
  }

  auto compare_floats(int64_t a, int64_t b) const -> Order {
    if (is_total_) return floating::compare(floating::from_bits(a), floating::from_bits(b)) <=> 0;
    return floating::from_bits(a) <=> floating::from_bits(b);
  }

  template <class Compare>
  static auto compare_each(size_t count, Compare compare_at) -> Order {
    Order order = Order::equivalent;
    for (size_t i = 0; i < count && order == 0; ++i) order = compare_at(i);
    return order;
  }

  auto compare_bigarrays(const Bigarray& a, const Bigarray& b) -> Order {
    // Layout, kind and rank order in reverse.
    const auto type_of = [](const Bigarray& array) {
      return std::tuple(array.is_fortran, array.kind, array.dims.size());
    };
    if (type_of(a) != type_of(b)) return type_of(b) <=> type_of(a);
    if (a.dims != b.dims) return a.dims <=> b.dims;
    machine_.spend(a.scalar_count());
    return compare_each(a.scalar_count(), [&](size_t i) -> Order {
      return a.holds_floats() ? compare_floats(a.scalar(i), b.scalar(i)) : a.scalar(i) <=> b.scalar(i);
    });
  }

  Machine& machine_;
  bool is_total_;
  Fields current_;
  std::vector<Fields> pending_;
};

auto order_of(Machine& machine, Value a, Value b, bool is_total = false) -> Order {
  if (a.is_int() && b.is_int()) return a.naked() <=> b.naked();
  return Comparison(machine, is_total).run(a, b);
}

}  // namespace

void define_comparison(Registry& registry) {
  registry.add(
      "caml_compare", +[](Machine& m, Value a, Value b) {
        const Order order = order_of(m, a, b, true);
        return int{order > 0} - int{order < 0};
      });
  registry.add("caml_equal", +[](Machine& m, Value a, Value b) { return order_of(m, a, b) == 0; });
  registry.add("caml_notequal", +[](Machine& m, Value a, Value b) { return order_of(m, a, b) != 0; });
  registry.add("caml_lessthan", +[](Machine& m, Value a, Value b) { return order_of(m, a, b) < 0; });
  registry.add("caml_lessequal", +[](Machine& m, Value a, Value b) { return order_of(m, a, b) <= 0; });
  registry.add("caml_greaterthan", +[](Machine& m, Value a, Value b) { return order_of(m, a, b) > 0; });
  registry.add("caml_greaterequal", +[](Machine& m, Value a, Value b) { return order_of(m, a, b) >= 0; });
}

}  // namespace flambdascope::eval
