#pragma once

#include <initializer_list>
#include <string_view>

#include "trace/phrases.h"

namespace flambdascope::trace {

// Builds a small trace by hand. What is added belongs to the next call of `step`.
struct TraceSketch {
  Trace trace;
  VersionId environment{};

  auto now() const -> StepId { return {size_of(trace.steps)}; }

  auto text(std::string_view words) -> TextId {
    trace.texts.push_back({size_of(trace.characters), size_of(words)});
    trace.characters += words;
    return {size_of(trace.texts) - 1};
  }
  auto words(std::string_view spelling) -> Atom { return {Atom::Form::text, text(spelling).index}; }
  auto name(std::string_view spelling, Name::Sort sort = Name::Sort::variable) -> NameId {
    trace.names.push_back({.text = text(spelling), .sort = sort});
    return {size_of(trace.names) - 1};
  }
  static auto atom(NameId id) -> Atom { return {Atom::Form::name, id.index}; }
  auto phrase(std::string_view plain, std::initializer_list<Atom> atoms, std::string_view full = {}) -> Atom {
    trace.patterns.push_back({text(plain), text(full.empty() ? plain : full), Style::code});
    return add_phrase(trace, {size_of(trace.patterns) - 1}, atoms);
  }

  auto list() -> ListId {
    trace.lists.emplace_back();
    return {size_of(trace.lists) - 1};
  }
  auto add(ListId to, std::string_view label, Node node = {}) -> NodeId {
    const NodeId id{size_of(trace.nodes)};
    node.label = words(label);
    node.identity = id;
    node.born = now();
    trace.nodes.push_back(node);
    List& entry = trace.lists[to.index];
    (entry.last ? trace.nodes[entry.last.index].next : entry.first) = id;
    return entry.last = id;
  }
  // Gives the handler's body.
  auto handler(ListId to, NameId continuation, std::string_view label, bool is_loop = false) -> ListId {
    const ListId body = list();
    add(to, label,
        {.sort = Node::Sort::handler, .is_loop = is_loop, .subject = atom(continuation), .children = body});
    return body;
  }
  void replace(NodeId before, NodeId after) {
    trace.nodes[before.index].died = now();
    trace.edits.push_back({before, after});
  }
  auto function(std::string_view spelling) -> Function {
    const FunctionId id{size_of(trace.functions)};
    return trace.functions.emplace_back(Function{.name = text(spelling),
                                                 .family = id,
                                                 .unit = id,
                                                 .body = list(),
                                                 .header = words(spelling),
                                                 .return_cont = name("return", Name::Sort::continuation),
                                                 .exn_cont = name("exn", Name::Sort::continuation),
                                                 .born = now()});
  }

  auto learn(Atom key, Atom value) -> VersionId {
    trace.changes.push_back({environment, key, value, now(), Section{}});
    return environment = {size_of(trace.changes) - 1};
  }
  auto step(std::string_view sentence, Step fields = {}) -> StepId {
    if (!fields.function) fields.function = {0};
    fields.sentence = words(sentence);
    fields.edits_end = size_of(trace.edits);
    fields.main_env = environment;
    trace.steps.push_back(fields);
    return {size_of(trace.steps) - 1};
  }
};

}  // namespace flambdascope::trace
