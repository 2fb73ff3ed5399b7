#include "pipeline/explain/reasons.h"

#include <fmt/format.h>

#include <cctype>

#include "support/text.h"
#include "trace/view/inlining.h"

namespace flambdascope::explaining {
namespace {

using Sort = Use::Sort;

// A sentence follows a value through this many bindings, and names this many of them.
constexpr int longest_way = 16;
constexpr int most_links = 2;
constexpr uint32_t most_captures = 3;

auto operator+(const std::string& words, Reason reason) -> Reason {
  reason.text.insert(0, words);
  return reason;
}

auto listed(const std::vector<std::string>& names) -> std::string {
  const size_t named = names.size() > most_captures + 1 ? most_captures : names.size();
  std::string text = names.front();
  for (size_t i = 1; i < named; ++i) text += (i + 1 == names.size() ? " and " : ", ") + names[i];
  return named < names.size() ? fmt::format("{} and {} more", text, names.size() - named) : text;
}

auto module_of(std::string_view path) -> std::string {
  std::string name(base_name(path).substr(0, base_name(path).find('.')));
  if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

// -Omax names the functions that it derives after the original, which is all that a library's caller knows.
auto original_name(std::string_view name) -> std::string_view {
  for (const std::string_view suffix : {"_worker", "_wrapper", "_specialised"}) {
    if (name.ends_with(suffix)) return original_name(name.substr(0, name.size() - suffix.size()));
  }
  return name;
}

auto number_name(Kind kind) -> std::string_view {
  return kind == Kind::float64 ? "a float"
         : kind == Kind::int32 ? "an int32"
         : kind == Kind::int64 ? "an int64"
                               : "a nativeint";
}

auto is_box(const Binding* binding) -> bool {
  return binding != nullptr && binding->primitive != nullptr &&
         binding->primitive->primitive.op == Op::box_number;
}

auto block_noun(const Primitive& primitive) -> std::string_view {
  if (primitive.op == Op::make_array) return "array";
  if (primitive.op == Op::duplicate) return "copy";
  return primitive.mutability == Mutability::mutable_ ? "mutable block" : "block";
}

}  // namespace

auto Reasons::name_or(Simple value, std::string_view otherwise) const -> std::string {
  if (!value.is_var() || !terms_[value.var()].user_visible) return std::string(otherwise);
  return fmt::format("`{}`", terms_[terms_[value.var()].name]);
}

auto Reasons::where(SpanId span) const -> std::string {
  if (!survey_.is_users(span) || !here_) return {};
  const auto& [file, extent] = terms_[span];
  if (file != terms_[here_].file)
    return fmt::format(" on line {} of {}", extent.line, base_name(terms_[file]));
  return extent.line == terms_[here_].extent.line ? "" : fmt::format(" on line {}", extent.line);
}

auto Reasons::function_name(CodeId id) const -> std::string {
  const Code& code = terms_[id];
  const std::string_view name = terms_[code.name];
  constexpr std::string_view partial = "partial_";
  if (code.stub && name.starts_with(partial)) {
    const auto target = survey_.stub_targets.find(id);
    const bool is_known = target != survey_.stub_targets.end() && !terms_[target->second].stub;
    return "a partial application of " +
           (is_known ? function_name(target->second) : fmt::format("`{}`", name.substr(partial.size())));
  }
  if (!survey_.is_library(id))
    return name == "fun" ? "the `fun`" + where(code.span) : fmt::format("`{}`", name);
  const std::string module = module_of(terms_[terms_[code.span].file]);
  if (name != "fun" && module == "Stdlib") return fmt::format("`{}`", original_name(name));
  if (name != "fun") return fmt::format("`{}.{}`", module, original_name(name));
  return fmt::format("a {} in `{}`", code.is_functor ? "functor" : "`fun`", module);
}

auto Reasons::loop_name(const Binding& parameter) const -> std::string {
  const Site& site = parameter.site;
  const CodeId holder = site.origin.inlining ? terms_[site.origin.inlining].callee : site.owner;
  const bool is_written_out =
      survey_.is_users(site.origin.span) && terms_[terms_[parameter.handler->cont].name] != "self";
  return is_written_out || !holder
             ? "the loop" + where(site)
             : "the loop of " + function_name(holder) + (survey_.is_library(holder) ? where(site) : "");
}

auto Reasons::closure_name(const LetClosures& let) const -> std::string {
  const CodeId code = terms_[terms_[let.set].functions].front().code;
  return (terms_[code].stub ? "" : "the closure of ") + function_name(code);
}

// A slot has the name of the variable that the function mentions. A partial application's have none of the
// user's.
auto Reasons::captures_of(const LetClosures& let) const -> std::string {
  const SetOfClosures& set = terms_[let.set];
  if (set.captures.empty() || terms_[terms_[set.functions].front().code].stub) return {};
  std::string names;
  for (const Capture& capture : terms_[set.captures].first(std::min(set.captures.size, most_captures)))
    names += fmt::format("{}`{}`", names.empty() ? "" : ", ", terms_[terms_[capture.slot].name]);
  if (set.captures.size > most_captures)
    names += fmt::format(" and {} more", set.captures.size - most_captures);
  return ", to hold " + names + ",";
}

auto Reasons::holder_name(Simple holder) const -> std::string {
  const Binding* binding = survey_.binding_of(holder);
  if (binding == nullptr) return "a static block";
  if (binding->closures != nullptr) return closure_name(*binding->closures);
  const std::string_view noun = block_noun(binding->primitive->primitive);
  return name_or(holder, fmt::format("{} {}{}", noun == "array" ? "an" : "a", noun, where(binding->site)));
}

auto Reasons::refusal(const Call& call) const -> std::string {
  const Apply& apply = *call.apply;
  if (apply.is_recursive && apply.inlined.mode == InlineAttribute{}.mode) return "it is recursive";
  if (!call.site.step) return "the step that says why is outside the narrowed trace";
  const Rule rule = survey_.trace.steps[call.site.step.index].rule;
  if (rule == Rule::keep_call || rule == Rule::classic_keep_call)
    return trace::inlining_reason(survey_.trace, call.site.step);
  if (call.site.origin.inlining) return "classic mode inlines nothing into a body that it has copied in";
  if (call.site.owner && terms_[call.site.owner].stub) return "nothing is inlined into a stub";
  return "that rule is switched off";
}

auto Reasons::unknown_callee(Simple callee) const -> std::string {
  const Call* maker = survey_.call_giving(callee);
  if (maker == nullptr || !maker->apply->code) return name_or(callee, "a function");
  const Charge charge = survey_.charge(maker->site);
  const CodeId code = charge.library_function ? charge.library_function : maker->apply->code;
  return name_or(callee, "the function that " + function_name(code) + " returns");
}

// What is called, and why it is a call.
auto Reasons::callee(const Call& call) const -> Reason {
  const Apply& apply = *call.apply;
  const auto said = [&](const std::string& words) { return Reason{words, call.site.step}; };
  switch (apply.kind) {
    case CallKind::direct:
      return said(fmt::format("{}{}, which was not inlined: {}", function_name(apply.code), where(call.site),
                              refusal(call)));
    case CallKind::known_arity:
    case CallKind::unknown_arity:
      return said(
          fmt::format("{}{}, whose code is not known there", unknown_callee(apply.callee), where(call.site)));
    case CallKind::external:
      return said(
          fmt::format("the C function `{}`{}", terms_[terms_[apply.external].name], where(call.site)));
    case CallKind::public_method:
    case CallKind::self_method:
      return said("a method" + where(call.site));
    default:
      return said("an effect operation" + where(call.site));
  }
}

// A function's name, and why it has a body of its own.
auto Reasons::standing(CodeId code, bool may_follow) const -> Reason {
  const std::string name = function_name(code);
  if (const auto kept = survey_.kept_calls.find(code); kept != survey_.kept_calls.end()) {
    const Call& call = survey_[kept->second];
    const std::string place = call.apply->is_recursive ? "" : where(call.site);
    return {fmt::format("{}, which was not inlined{}: {}", name, place, refusal(call)), call.site.step};
  }
  if (is_only_exported(code)) return {name + ", which is exported"};
  const auto closure = survey_.closures.find(code);
  if (closure == survey_.closures.end() || !may_follow) return {name};
  return name + (terms_[code].stub ? ", which " : ", whose closure ") + fate(closure->second, false);
}

auto Reasons::is_only_exported(CodeId code) const -> bool {
  const auto closure = survey_.closures.find(code);
  if (closure == survey_.closures.end() || survey_.kept_calls.contains(code)) return false;
  const Use* end = escapes_.way_of(closure->second).last;
  return end != nullptr && end->sort == Sort::exported;
}

// Why a continuation takes this parameter whole.
auto Reasons::kept_whole(Simple parameter, bool is_number) const -> Reason {
  const Binding& binding = *survey_.binding_of(parameter);
  const Variable& variable = terms_[parameter.var()];
  const std::string as = variable.user_visible ? " as " + name_or(parameter, "") : "";
  const std::string how = binding.is_loop ? "is carried round " + loop_name(binding) + as
                                          : "goes through a join" + where(binding.site) + as;
  const auto said = [&](std::string_view why) {
    return Reason{how + ", " + std::string(why), binding.site.step};
  };
  if (!binding.site.step) return said("which is needed whole");
  if (binding.was_unboxed) return said("which was unboxed but is still needed whole");
  const Options& options = survey_.options;
  if (options.level == Level::classic) return said("and classic mode unboxes no parameters");
  if (options.disabled[static_cast<size_t>(Rule::unbox_parameter)])
    return said("and unboxing is switched off");
  if (options.rewrite_limit) return said("which was not unboxed");
  switch (survey_.trace.steps[binding.site.step.index].rule) {
    case Rule::enter_loop:
    case Rule::skip_join:
      break;
    case Rule::join_uses:
      return said("which was not unboxed: the ways in are not all known to bring the same shape");
    default:
      return said("which was not unboxed");
  }
  if (!variable.subkind) {
    return said(
        fmt::format("which was not unboxed: only its declared type is known there, and that {}",
                    is_number && variable.user_visible ? "is polymorphic or abstract" : "gives no shape"));
  }
  const Subkind& shape = terms_[variable.subkind];
  if (shape.form == Subkind::Form::variant && shape.count + shape.blocks.size > 1)
    return said("which was not unboxed: its type has several constructors");
  return said("which was not unboxed");
}

auto Reasons::ending(const Use& use, bool may_follow) const -> Reason {
  const std::string place = where(use.site);
  switch (use.sort) {
    case Sort::passed:
      return "is passed to " + callee(survey_[use.call]);
    case Sort::called:
      return "is needed to call " + callee(survey_[use.call]);
    case Sort::returned:
      return "is returned from " + standing(use.site.owner, may_follow);
    case Sort::raised:
      return {"is raised" + place};
    case Sort::assigned:
      return {survey_.binding_of(use.holder)->primitive->primitive.op == Op::array_set
                  ? "is written into an array" + place
                  : "is written into a mutable field" + place};
    case Sort::hidden:
      return {"is hidden from the optimiser by `Sys.opaque_identity`" + place};
    case Sort::compared:
      return {"is compared by address" + place};
    case Sort::exported:
      return {"is exported"};
    default:
      break;
  }
  const Binding* binding = survey_.binding_of(use.value);
  if (binding != nullptr && binding->handler != nullptr) return kept_whole(use.value, false);
  return {"is used in memory" + place + ", by an operation that was not simplified away", use.site.step};
}

// What happens to a value that needs it on the heap, as words that follow "it".
auto Reasons::fate(Simple value, bool may_follow) const -> Reason {
  const Escapes::Way way = escapes_.way_of(value);
  if (way.last == nullptr) return {"was not deleted, though nothing needs it"};
  bool is_number = is_box(survey_.binding_of(value));
  std::string text;
  const Use* use = way.first;
  for (int hops = 0, links = 0; use->goes_on() && hops < longest_way && links < most_links; ++hops) {
    const Binding* holder = survey_.binding_of(use->holder);
    const Use* next = escapes_.way_of(use->holder).first;
    if (use->sort == Sort::moved && holder != nullptr && holder->handler != nullptr) {
      // A number that a loop takes boxed is boxed on every turn, whatever becomes of the last one.
      const bool is_decisive = is_number && holder->is_loop && !holder->was_unboxed;
      if (is_decisive || next->sort == Sort::read) return text + kept_whole(use->holder, is_number);
      if (holder->is_loop) {
        text += fmt::format("is carried round {}{}, and then ", loop_name(*holder),
                            holder->was_unboxed ? " whole as well as unboxed" : "");
        ++links;
      }
    } else if (use->sort != Sort::moved && next->sort != Sort::exported) {
      text += (use->sort == Sort::stored ? "is stored in " : "is captured by ") + holder_name(use->holder);
      if (!may_follow) return {text};
      text += ", which ";
      is_number = false;
      ++links;
    }
    use = next;
  }
  for (int hops = 0; use->sort == Sort::moved && hops < longest_way; ++hops)
    use = escapes_.way_of(use->holder).first;
  if (use->goes_on() && way.last->sort != Sort::exported) text += "ends up in something that ";
  return text + ending(*way.last, may_follow);
}

auto Reasons::allocation(Simple value) const -> Reason {
  const Binding& binding = *survey_.binding_of(value);
  if (binding.closures != nullptr) {
    return fmt::format("{} is allocated{} because it ", closure_name(*binding.closures),
                       captures_of(*binding.closures)) +
           fate(value, true);
  }
  const Primitive& primitive = binding.primitive->primitive;
  if (is_box(&binding))
    return name_or(value, number_name(primitive.kind)) + " is boxed because it " + fate(value, true);
  const std::string_view noun = block_noun(primitive);
  const uint32_t size = binding.primitive->args.size;
  std::string subject = name_or(value, "");
  if (!subject.empty()) {
    subject = fmt::format("the {} {}", noun, subject);
  } else if (primitive.op == Op::make_block) {
    subject = fmt::format("a {} of {} field{}", noun, size, size == 1 ? "" : "s");
  } else {
    subject = primitive.op == Op::make_array ? "an array" : "a copy";
  }
  const Use* end = escapes_.way_of(value).last;
  if (end != nullptr && end->sort == Sort::read && primitive.mutability == Mutability::mutable_)
    return {subject + " is allocated because it is mutable, and its fields were not turned into variables"};
  return subject + " is allocated because it " + fate(value, true);
}

auto Reasons::library_work(Cost::Sort sort, const std::vector<std::string>& names, bool is_call) -> Reason {
  const std::string_view deed = sort == Cost::Sort::poly_compare ? "compare polymorphically"
                                : sort == Cost::Sort::box        ? "box numbers"
                                                                 : "allocate";
  return {is_call ? fmt::format("{} can {}, in library code", listed(names), deed)
                  : fmt::format("{}, made here, can {} when called", listed(names), deed)};
}

auto Reasons::call(const Call& call) const -> Reason {
  const Apply& apply = *call.apply;
  if (apply.kind == CallKind::direct)
    return {fmt::format("{} is called and not inlined: {}", function_name(apply.code), refusal(call))};
  return {"an effect operation switches stacks, in the runtime"};
}

auto Reasons::c_calls(const std::vector<std::string>& names, bool may_allocate) -> Reason {
  return {fmt::format("the C {} {} {} called{}", names.size() == 1 ? "function" : "functions", listed(names),
                      names.size() == 1 ? "is" : "are", may_allocate ? ", and may allocate" : "")};
}

// Where a value that the simplifier knows nothing about comes from, as words that follow "it".
auto Reasons::source(Simple value) const -> Reason {
  const Binding* binding = survey_.binding_of(value);
  if (binding == nullptr || binding->closures != nullptr) return {"was not resolved to code of this arity"};
  const Site& site = binding->site;
  if (binding->primitive != nullptr) {
    const Primitive& primitive = binding->primitive->primitive;
    if (primitive.op == Op::project_value_slot && site.owner)
      return (terms_[site.owner].stub ? "is held by " : "is held by the closure of ") +
             standing(site.owner, true);
    if (primitive.op == Op::opaque) return {"comes from `Sys.opaque_identity`" + where(site)};
    if (primitive.op == Op::project_function_slot) return {"is a sibling in a set of recursive functions"};
    if (primitive.op == Op::array_load) return {"is read from an array" + where(site)};
    return {primitive.mutability == Mutability::mutable_
                ? "is read from a mutable field" + where(site)
                : "is read" + where(site) + " from a block whose contents are not known"};
  }
  if (binding->handler == nullptr) return "is a parameter of " + standing(site.owner, true);
  if (binding->is_loop)
    return {"is a parameter of " + loop_name(*binding) + ", where only its declared type is known",
            site.step};
  if (const Call* call = survey_.call_giving(value)) return "is the result of " + callee(*call);
  if (binding->handler->is_exception_handler) return {"comes into an exception handler" + where(site)};
  return {"comes through a join" + where(site) + ", which does not keep which function it is", site.step};
}

auto Reasons::indirect_call(const Call& call) const -> Reason {
  const Apply& apply = *call.apply;
  if (apply.kind > CallKind::unknown_arity)
    return {"a method is looked up in its object's table, and called"};
  return name_or(apply.callee, "a function") + " is called indirectly because it " + source(apply.callee);
}

auto Reasons::comparison(const Call& call) const -> Reason {
  const auto args = terms_[call.apply->args];
  const std::string left = name_or(args.front(), "");
  const std::string right = name_or(args.back(), "");
  return {fmt::format(
      "{} are compared by the polymorphic `{}`, because they were not found to be numbers of one type",
      left.empty() || right.empty() ? "two values" : left + " and " + right,
      terms_[terms_[call.apply->external].name])};
}

auto Reasons::bounds_check(const LetPrimitive& test) const -> Reason {
  const auto args = terms_[test.args];
  const Binding* bound = survey_.binding_of(args[1]);
  const LetPrimitive* length = bound != nullptr ? bound->primitive : nullptr;
  const bool is_length = length != nullptr && (length->primitive.op == Op::array_length ||
                                               length->primitive.op == Op::string_length);
  const std::string owner = is_length ? name_or(terms_[length->args].front(), "") : "";
  const std::string index = name_or(args[0], "");
  return {fmt::format("{} is checked against {}, because nothing known here proves it in range",
                      index.empty() ? "an index" : "the index " + index,
                      owner.empty() ? "a length" : "the length of " + owner)};
}

}  // namespace flambdascope::explaining
