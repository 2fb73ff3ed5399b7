#include "fexpr/primitives.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "fexpr/literals.h"
#include "terms/primitive_table.h"

namespace flambdascope::fexpr {
namespace {

using syntax::Name;

constexpr uint32_t largest_index = (1U << 22U) - 1;
constexpr uint32_t lazy_tag = 246;
constexpr uint32_t forward_tag = 250;
constexpr uint32_t largest_block_tag = 250;

auto small_bits(std::string_view kind) -> int { return kind == "int8" ? 8 : kind == "int16" ? 16 : 0; }

auto without_options(std::string_view pattern, std::string_view ghost, std::string_view string)
    -> std::string {
  std::string text;
  for (size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;
       pattern.remove_prefix(pattern.find('}') + 1)) {
    text += pattern.substr(0, open);
    if (pattern.substr(open).starts_with("{ghost}")) text += ghost;
    if (pattern.substr(open).starts_with("{string}")) text += string;
  }
  text += pattern;
  std::erase(text, '`');
  return text;
}

// By name and then the words that are no options, as in `%int_comp.lt`.
auto known_primitives() -> const std::map<std::string, Primitive, std::less<>>& {
  static const auto known = [] {
    std::map<std::string, Primitive, std::less<>> all = {
        {"%bytes_length", {.op = Op::string_length}},
        {"%duplicate_array", {.op = Op::duplicate}},
        {"%duplicate_block", {.op = Op::duplicate}},
        {"%lazy", {.op = Op::make_block, .mutability = Mutability::mutable_, .index = lazy_tag}},
        {"%lazy.forward", {.op = Op::make_block, .mutability = Mutability::mutable_, .index = forward_tag}}};
    for (uint8_t index = 0; index <= std::to_underlying(Op::poll); ++index) {
      const auto& row = primitive_table::row_of(Op{index});
      all.try_emplace(without_options(row.fexpr, "", "string"), Primitive{.op = row.op});
      all.try_emplace(without_options(row.fexpr, "ghost_", "string"), Primitive{.op = row.op, .ghost = true});
      all.try_emplace(without_options(row.fexpr, "", "bytes"),
                      Primitive{.op = row.op, .mutability = Mutability::mutable_});
    }
    return all;
  }();
  return known;
}

// What the options say, before it is known which of them the primitive takes.
struct Options {
  std::string spelling{};
  std::optional<Kind> kind{};
  std::optional<Mutability> mutability{};
  bool is_unsigned = false;
  bool initialises = false;
  bool generic = false;
  std::vector<Name> positional{};
  Name region = nullptr;
};

void note_flag(Options& options, const std::string& word) {
  // What OxCaml says of a value that changes nothing here.
  constexpr auto ignored =
      std::to_array<std::string_view>({"toplevel", "gc_ign", "lassign", "signed", "immut"});
  if (const auto kind = kind_named(word == "floats" ? "float" : word)) {
    options.kind = kind;
  } else if (word == "mut" || word == "immut_uniq") {
    options.mutability = word == "mut" ? Mutability::mutable_ : Mutability::unique;
  } else if (word == "unsigned" || word == "init" || word == "generic") {
    (word == "unsigned" ? options.is_unsigned
     : word == "init"   ? options.initialises
                        : options.generic) = true;
  } else if (std::ranges::find(ignored, word) == ignored.end()) {
    options.spelling += "." + word;
  }
}

auto options_of(const syntax::LetValue& let, const std::function<bool(const Lexeme&)>& is_allocation_region)
    -> Options {
  Options options{.spelling = let.primitive->text};
  // A copy is made of whatever is there.
  if (options.spelling.starts_with("%duplicate_")) return options;
  for (const auto& [word, values] : let.options) {
    if (word == nullptr) {
      options.positional.push_back(values.front());
    } else if (values.empty()) {
      if (!is_allocation_region(*word)) note_flag(options, word->text);
    } else if (word->text == "local") {
      options.region = values.back();
    } else if (word->text != "tag" && word->text != "size") {
      options.spelling += "." + word->text;
    }
  }
  return options;
}

class Decoder {
 public:
  Decoder(const Cursor& cursor, const Lexeme& name, const Options& options, const Primitive& base)
      : cursor_(cursor),
        name_(name),
        options_(options),
        primitive_(base),
        pattern_(primitive_table::row_of(base.op).fexpr) {}

  auto decode() -> DecodedPrimitive {
    const Op op = primitive_.op;
    if (op == Op::duplicate || name_.text == "%lazy") return {primitive_, options_.region};
    if (op == Op::project_value_slot || op == Op::project_function_slot)
      return {primitive_, nullptr, positional(0), positional(1)};
    if (takes("{mut}")) primitive_.mutability = options_.mutability.value_or(Mutability::immutable);
    primitive_.is_unsigned = takes("{unsigned}") && options_.is_unsigned;
    primitive_.initialises = takes("{init}") && options_.initialises;
    primitive_.generic = op == Op::array_length && options_.generic;
    if (options_.generic && !primitive_.generic)
      cursor_.refuse(name_, "this operation on an array of unknown kind");
    decode_kind();
    decode_index();
    return {.primitive = primitive_,
            .region = options_.region,
            .small_bits = takes("{conversion}") ? small_bits(positional(1)->text) : 0};
  }

 private:
  auto takes(std::string_view option) const -> bool { return pattern_.contains(option); }
  auto positional(size_t position) const -> Name {
    if (position < options_.positional.size()) return options_.positional[position];
    cursor_.fail(name_, fmt::format("{} needs {} in brackets, as in .[0]", name_.text,
                                    position == 0 ? "an option" : "two options"));
  }

  auto number_kind(const Lexeme& word) const -> Kind {
    const auto kind = kind_named(word.text == "tagged_imm"   ? "val"
                                 : small_bits(word.text) > 0 ? "imm"
                                                             : word.text);
    if (!kind || kind == Kind::region) cursor_.refuse(word, "numbers of kind " + word.text);
    return *kind;
  }

  auto suits(Kind kind) const -> bool {
    const Op op = primitive_.op;
    if (op == Op::box_number || op == Op::unbox_number) return is_boxable(kind);
    if (op == Op::boolean_not) return kind <= Kind::immediate;
    if (op == Op::opaque) return kind != Kind::region;
    if (takes("{kind}")) return kind != Kind::float64 && kind != Kind::region;
    if (takes("{element}")) return kind <= Kind::float64;
    return kind == Kind::value || (kind == Kind::float64 && takes("{shape}"));
  }

  void decode_kind() {
    const Kind kind = options_.kind.value_or(Kind::value);
    if (!suits(kind))
      cursor_.fail(name_,
                   fmt::format("{} {}", name_.text,
                               options_.kind ? "cannot be of this kind" : "needs a kind, such as .float"));
    primitive_.immediate = takes("{element}") && kind == Kind::immediate;
    primitive_.kind = primitive_.immediate ? Kind::value : kind;
  }

  void decode_index() {
    if (takes("{conversion}")) {
      primitive_.kind = number_kind(*positional(0));
      primitive_.index = std::to_underlying(number_kind(*positional(1)));
    }
    if (takes("{shape}") && primitive_.kind == Kind::value)
      primitive_.index = natural_of(cursor_, *positional(0), largest_block_tag);
    if (!takes("{index}")) return;
    const uint32_t index = primitive_.index = natural_of(cursor_, *positional(0), largest_index);
    const bool is_bits = primitive_.op == Op::string_load || primitive_.op == Op::bytes_set;
    if (is_bits && index != 8 && index != 16 && index != 32 && index != 64)
      cursor_.refuse(*positional(0), fmt::format("an access of {} bits", index));
  }

  const Cursor& cursor_;
  const Lexeme& name_;
  const Options& options_;
  Primitive primitive_;
  std::string_view pattern_;
};

}  // namespace

auto decode_primitive(const Cursor& cursor, const syntax::LetValue& let,
                      const std::function<bool(const Lexeme&)>& is_allocation_region) -> DecodedPrimitive {
  const Options options = options_of(let, is_allocation_region);
  const auto found = known_primitives().find(options.spelling);
  if (found == known_primitives().end()) cursor.refuse(*let.primitive, "the primitive " + options.spelling);
  return Decoder(cursor, *let.primitive, options, found->second).decode();
}

}  // namespace flambdascope::fexpr
