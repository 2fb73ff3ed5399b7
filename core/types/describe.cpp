#include "types/describe.h"

#include "support/overloaded.h"

namespace flambdascope {
namespace {

using trace::Atom;

// A module block's type is far too long for a row, so a description stops at these.
constexpr uint32_t deepest_shown = 3;
constexpr size_t most_parts_shown = 10;

class Describer {
 public:
  explicit Describer(TypingStore& store)
      : store_(store), types_(store.types), words_(store.recorder->words) {}

  auto describe(Type type, uint32_t depth) -> Atom {
    if (type.is_alias()) return depth == 0 ? words_.type("= {0}", type.alias()) : words_.atom(type.alias());
    if (type.is_head() && depth == deepest_shown) return words_.atom("…");
    const uint64_t key = pair_key(type.bits(), depth);
    if (const auto found = store_.descriptions.find(key); found != store_.descriptions.end())
      return found->second;
    const Atom made = type.is_head()     ? of_head(types_[type], depth + 1)
                      : type.is_bottom() ? words_.type("impossible")
                                         : words_.type(depth == 0 ? "unknown" : "?");
    return store_.descriptions[key] = made;
  }

 private:
  template <class T, class Describe>
  auto some(trace::Wording wording, std::span<const T> parts, Describe describe_part) -> Atom {
    const Atom shown =
        words_.each(wording, parts.first(std::min(parts.size(), most_parts_shown)), describe_part);
    return parts.size() > most_parts_shown
               ? words_.type("{0} and {1} more", shown, parts.size() - most_parts_shown)
               : shown;
  }
  auto fields(Range<Type> range, uint32_t depth) -> Atom {
    return some("{0*}", types_[range], [&](Type field) { return describe(field, depth); });
  }

  auto of_case(const BlockCase& block, uint32_t depth) -> Atom {
    if (block.fields.empty() && !block.has_exact_size) {
      return block.tag == BlockCase::any_tag ? words_.type("a block") : words_.type("block {0}", block.tag);
    }
    const Atom known = words_.type(block.has_exact_size ? "({0})" : "({0}, …)", fields(block.fields, depth));
    if (block.kind == Kind::float64) return words_.type("float block {0}", known);
    return block.tag == BlockCase::any_tag ? words_.type("block {0}", known)
                                           : words_.type("block {0} {1}", block.tag, known);
  }

  auto of_immediates(Type number) -> Atom {
    if (number.is_unknown()) return words_.type("int");
    const auto tagged = [&](Type constant) { return words_.atom(store_.terms.value_of(constant.alias())); };
    if (number.is_alias())
      return number.alias().is_const() ? tagged(number) : words_.type("tagged {0}", number.alias());
    const auto* numbers = std::get_if<Numbers>(&types_[number]);
    return numbers != nullptr ? some("{0* | }", types_[numbers->values], tagged) : words_.type("int");
  }

  auto of_variant(const Variant& variant, uint32_t depth) -> Atom {
    if (variant.cases.empty()) return of_immediates(variant.immediates);
    const Atom blocks =
        some("{0* | }", types_[variant.cases], [&](const BlockCase& block) { return of_case(block, depth); });
    return variant.immediates.is_bottom()
               ? blocks
               : words_.type("{0} | {1}", of_immediates(variant.immediates), blocks);
  }

  auto of_closure(const Closure& closure, uint32_t depth) -> Atom {
    const CodeId code = store_.terms[closure.functions][closure.position].code;
    if (closure.captures.empty()) return words_.type("closure {0}", code);
    return words_.type("closure {0} with {{ {1} }", code,
                       some("{0*; }", types_[closure.captures], [&](const CaptureType& capture) {
                         return words_.type("{0} = {1}", capture.slot, describe(capture.type, depth));
                       }));
  }

  auto of_array(const Array& array, uint32_t depth) -> Atom {
    if (!array.elements.empty()) return words_.type("[| {0} |]", fields(array.elements, depth));
    const auto* const kind =
        std::array{"array", "value array", "int array", "float array"}[static_cast<size_t>(array.element)];
    if (array.length.is_unknown()) return words_.type("{0}", kind);
    return words_.type("{0} of length {1}", kind, describe(array.length, depth));
  }

  auto of_head(const Head& head, uint32_t depth) -> Atom {
    return match(
        head, [&](const Unknown&) { return describe({}, depth); },
        [&](const Bottom&) { return describe(Type::bottom(), depth); },
        [&](const Numbers& numbers) {
          return some("{0* | }", types_[numbers.values],
                      [&](Type value) { return words_.atom(value.alias()); });
        },
        [&](const Relation& relation) {
          return words_.type(relation.op == Op::is_int ? "whether {0} is an int" : "the tag of {0}",
                             relation.subject);
        },
        [&](const Variant& variant) { return of_variant(variant, depth); },
        [&](const MutableBlock&) { return words_.type("mutable block"); },
        [&](const BoxedNumber& boxed) {
          const auto* const kind =
              std::array{"", "", "float", "int32", "int64", "nativeint"}[static_cast<size_t>(boxed.kind)];
          if (boxed.content.is_unknown()) return words_.type("boxed {0}", kind);
          return words_.type("boxed {0} ({1})", kind, describe(boxed.content, depth));
        },
        [&](const Closure& closure) { return of_closure(closure, depth); },
        [&](const String& string) {
          return string.text ? words_.string_literal(string.text)
                             : words_.type("string of length {0}", describe(string.length, depth));
        },
        [&](const Array& array) { return of_array(array, depth); });
  }

  TypingStore& store_;
  const Types& types_;
  trace::Phrasebook& words_;
};

}  // namespace

auto describe(TypingStore& store, Type type) -> trace::Atom { return Describer(store).describe(type, 0); }

}  // namespace flambdascope
