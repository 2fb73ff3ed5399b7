#include "eval/image.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "terms/traverse.h"

namespace flambdascope::eval {
namespace {

constexpr uint32_t tag_count = 256;

// In the order that gives them their ids, -1 downwards, on which comparing and hashing depend.
constexpr auto predefined_names = std::to_array<std::string_view>(
    {"Out_of_memory", "Sys_error", "Failure", "Invalid_argument", "End_of_file", "Division_by_zero",
     "Not_found", "Match_failure", "Stack_overflow", "Sys_blocked_io", "Assert_failure",
     "Undefined_recursive_module"});

auto counts_of(const Site& site) -> Counts {
  Counts counts = site.paid;
  counts.calls += counts.indirect_calls;
  return counts;
}

// Gives every symbol its address, and then fills the fields that are known before the program runs.
class Linker {
 public:
  Linker(Image& image, Heap& heap) : image_(image), terms_(image.terms), heap_(heap) {}

  void link() {
    add_constants();
    for (size_t position = 0; const Unit& unit : image_.program.units) {
      image_.functions[image_.function_of_unit(position++)].body = &unit.body;
      for_each_expr(terms_, unit.body.expr, [this](const Expr& expr) {
        for (const Statement& statement : terms_[expr.statements]) {
          std::visit([this](const auto& let) { define(let); }, statement.form);
        }
      });
    }
    for (SymbolId symbol{0}; symbol < terms_.next_id<Symbol>(); ++symbol.index) {
      if (value_of(symbol) == no_value) value_of(symbol) = stand_in_for(symbol);
    }
    for (const auto& [field, simple] : fields_) *field = value_of(simple);
  }

 private:
  auto value_of(Simple simple) -> Value& { return image_.constant(image_.operand_of(simple)); }

  void add_constants() {
    image_.constant(Image::unit_operand) = unit;
    for (uint32_t tag = 0; tag < tag_count; ++tag) {
      if (tags::is_structured(tag)) image_.constant(Image::atom_operand(tag)) = heap_.allocate_static(tag, 0);
    }
    for (ConstId id{0}; id < terms_.next_id<Const>(); ++id.index) {
      const Const& constant = terms_[id];
      value_of(id) =
          constant.kind == Kind::value ? Value::of_int(constant.bits) : Value::of_naked(constant.bits);
    }
    for (const std::string_view name : predefined_names) {
      const Value constructor =
          image_.predefined_exceptions.emplace_back(heap_.allocate_static(tags::object, 2));
      constructor[0] = static_string(name);
      constructor[1] = Value::of_int(-int64_t{size_of(image_.predefined_exceptions)});
    }
  }

  auto static_string(std::string_view text) -> Value {
    const Value string =
        heap_.allocate_static(Header::form(tags::string, text.size() % 8), size_of(text) / 8 + 1);
    string[string.size() - 1].bits = 0;
    std::ranges::copy(text, string.bytes().begin());
    return string;
  }

  // Any use of a missing symbol's contents stops the run with its name.
  auto stand_in_for(SymbolId symbol) -> Value {
    if (terms_[symbol].role == Symbol::Role::predefined_exception) {
      const Value known = image_.predefined_exception(terms_[terms_[symbol].name]);
      if (known != no_value) return known;
    }
    const Value block = heap_.allocate_static(Header::form(tags::abstract, Payload::missing), 1);
    block[0].bits = symbol.index;
    return block;
  }

  void fill_later(Value& field, Simple simple) {
    if (!simple.is_var()) fields_.emplace_back(&field, simple);
  }

  auto form_of(const StaticData& data) const -> uint32_t {
    const bool is_number = data.kind != Kind::value && data.kind != Kind::immediate;
    if (data.form == StaticData::Form::boxed_number && is_number) return boxed_form(data.kind);
    if (data.kind == Kind::float64) return data.fields.empty() ? 0 : tags::float_array;
    const uint32_t tag = data.form == StaticData::Form::block ? data.tag : 0;
    if (data.kind == Kind::value && tags::is_structured(tag)) return tag;
    throw Stop{Ending::fault,
               fmt::format("A static block has tag {}, or fields, that no such block can have.", tag)};
  }

  void define(const LetSymbol& let) {
    Value& block = value_of(let.symbol);
    if (let.data.form == StaticData::Form::string) {
      block = static_string(terms_[let.data.text]);
      return;
    }
    const uint32_t form = form_of(let.data);
    block = let.data.fields.empty() ? image_.atom(form) : heap_.allocate_static(form, let.data.fields.size);
    for (uint32_t i = 0; const Simple field : terms_[let.data.fields]) fill_later(block[i++], field);
  }

  void define(const LetClosures& let) {
    const auto names = terms_[let.names];
    if (names.front().is_var()) return;
    const SetOfClosures& set = terms_[let.set];
    const std::vector<Value> layout = image_.closure_layout(set, Header::static_flag);
    const Value block = heap_.allocate_static(tags::closure, size_of(layout) - 1);
    std::ranges::copy(layout, block.fields() - 1);
    for (uint32_t i = 0; const ClosureFunction& function : terms_[set.functions]) {
      value_of(names[i++]) = Value::of_address(&block[image_.slots.offset(function.slot).value()]);
    }
    for (const Capture& capture : terms_[set.captures]) {
      if (const auto offset = image_.slots.offset(capture.slot)) fill_later(block[*offset], capture.value);
    }
  }

  void define(const LetCode& let) {
    const Code& code = terms_[let.code];
    Function& function = image_.functions[Image::function_of(let.code)];
    function.body = &code.body;
    function.is_library = !image_.is_users(code.span);
    const auto is_value = [this](VarId param) { return terms_[param].kind == Kind::value; };
    // A closure passes values and gets one back, so it cannot run code that takes or returns anything else.
    if (!code.body.returns.empty() || !std::ranges::all_of(terms_[code.body.params], is_value)) return;
    function.tupled = code.tupled;
    function.arity = code.tupled ? 0 : static_cast<int32_t>(code.body.params.size);
  }

  template <class Other>
  void define(const Other& /*let*/) {}

  Image& image_;
  const Terms& terms_;
  Heap& heap_;
  std::vector<std::pair<Value*, Simple>> fields_;
};

}  // namespace

Image::Image(const Terms& terms, const LinkedProgram& program, Heap& heap)
    : terms(terms),
      program(program),
      slots(terms, program.units),
      constants(1 + tag_count + terms.next_id<Const>().index + terms.next_id<Symbol>().index, no_value),
      functions(function_of_unit(program.units.size())),
      sites(1) {
  Linker(*this, heap).link();
}

auto Image::operand_of(Simple simple) const -> int32_t {
  const uint32_t position =
      simple.is_const() ? simple.constant().index : terms.next_id<Const>().index + simple.symbol().index;
  return atom_operand(tag_count) - static_cast<int32_t>(position);
}

auto Image::predefined_exception(std::string_view name) const -> Value {
  const auto found = std::ranges::find(predefined_names, name);
  return found == predefined_names.end() ? no_value : predefined_exceptions[found - predefined_names.begin()];
}

auto Image::closure_layout(const SetOfClosures& set, uint64_t flags) const -> std::vector<Value> {
  const uint32_t size = slots.words_in(terms, set);
  std::vector<Value> layout(size + 1, unit);
  layout[0].bits = Header::of(tags::closure, size) | flags;
  layout[1] = Value::of_int(-1);  // Not callable, unless a function lies there.
  for (const ClosureFunction& function : terms[set.functions]) {
    const uint32_t offset = slots.offset(function.slot).value();
    if (offset >= Header::detail_limit)
      throw Stop{Ending::limit, "A set of closures has too many functions."};
    if (offset > 0)
      layout[offset].bits = Header::of(Header::form(tags::infix, offset), size - offset) | flags;
    layout[offset + 1] = Value::of_int(function_of(function.code));
  }
  return layout;
}

auto Image::is_users(SpanId span) const -> bool {
  return span && std::ranges::find(program.files, terms[span].file) != program.files.end();
}

auto Image::charged_span(Origin origin) const -> SpanId {
  SpanId innermost = origin.span;
  while (!is_users(origin.span) && origin.inlining) {
    origin = terms[origin.inlining].call;
    if (!innermost) innermost = origin.span;
  }
  return is_users(origin.span) ? origin.span : innermost;
}

auto Image::span_at(const int32_t* pc) const -> SpanId {
  for (const Function& function : functions) {
    const std::less<> before;
    if (before(pc, function.code.data()) || !before(pc, function.code.data() + function.code.size()))
      continue;
    SpanId span;
    for (const auto& [position, place] : function.places) {
      if (function.code.data() + position <= pc) span = place;
    }
    return span;
  }
  return {};
}

auto Image::add_site(const Site& site) -> int32_t {
  sites.push_back(site);
  return static_cast<int32_t>(sites.size() - 1);
}

void Image::reset_counts() {
  for (Site& site : sites) site.paid = {};
}

auto Image::total_counts() const -> Counts {
  Counts total;
  for (const Site& site : sites) total += counts_of(site);
  return total;
}

auto Image::line_counts() const -> std::vector<LineCounts> {
  std::map<std::pair<std::string_view, uint32_t>, Counts> by_line;
  for (const Site& site : sites) {
    if (counts_of(site) == Counts{}) continue;
    const Span span = site.span ? terms[site.span] : Span{};
    by_line[{span.file ? terms[span.file] : "", span.extent.line}] += counts_of(site);
  }
  std::vector<LineCounts> lines;
  for (const auto& [place, counts] : by_line)
    lines.push_back({std::string(place.first), place.second, counts});
  return lines;
}

}  // namespace flambdascope::eval
