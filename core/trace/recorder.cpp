#include "trace/recorder.h"

namespace flambdascope::trace {

Recorder::Recorder(const Terms& terms, Trace& trace, Observer observer)
    : words(terms, trace),
      tree(terms, trace, words),
      terms_(terms),
      trace_(trace),
      observer_(std::move(observer)) {}

void Recorder::step(Rule rule, const Note& note) {
  const auto version_of = [](const Watch& watch) {
    return watch.version != nullptr ? *watch.version : VersionId{};
  };
  const auto key_of = [&](Simple name) { return name.is_const() ? Atom{} : words.atom(name); };
  trace_.steps.push_back({.rule = rule,
                          .is_minor = note.is_minor,
                          .function = note.code ? functions_.at(note.code) : open_.back().function,
                          .nest = nest_,
                          .focus = note.focus,
                          .place = words.place(note.origin.span),
                          .inlined = words.inlined(note.origin.inlining),
                          .sentence = note.sentence,
                          .because = {key_of(note.because[0]), key_of(note.because[1])},
                          .edits_end = size_of(trace_.edits),
                          .main_env = version_of(main_env),
                          .upwards_env = version_of(upwards_env)});
  if (!observer_) return;
  std::vector<Fact> facts;
  for (const Watch* watch : {&main_env, &upwards_env}) {
    if (watch->version != nullptr) watch->list_facts(facts);
  }
  observer_(facts);
}

void Recorder::change(VersionId& version, Section section, Atom key, Atom value) {
  trace_.changes.push_back({version, key, value, {size_of(trace_.steps)}, section});
  version = {size_of(trace_.changes) - 1};
}

void Recorder::open_nest(Nest::Sort sort, Atom label) {
  trace_.nests.push_back({.sort = sort, .label = label, .parent = nest_, .first = {size_of(trace_.steps)}});
  nest_ = {size_of(trace_.nests) - 1};
}

void Recorder::close_nest() {
  Nest& nest = trace_.nests[nest_.index];
  nest.last = {size_of(trace_.steps) - 1};
  nest_ = nest.parent;
}

void Recorder::enter(const OpenFunction& function) {
  open_.push_back(function);
  words.name_within(function.function);
}

auto Recorder::start_unit(const Unit& unit) -> ListId {
  const FunctionId id{size_of(trace_.functions)};
  const ListId root = tree.new_list();
  trace_.functions.push_back({.name = words.text(terms_[unit.name]),
                              .family = id,
                              .unit = id,
                              .body = root,
                              .header = words.code("unit {0}", unit.name),
                              .born = {size_of(trace_.steps)}});
  open_.clear();
  enter({id, {}});
  trace_.functions.back().return_cont = {words.atom(unit.body.return_cont).index()};
  trace_.functions.back().exn_cont = {words.atom(unit.body.exn_cont).index()};

  unit_ = {id, tree.new_list(), {}};
  tree.prepare(root, WorkingTree::group(unit_.definitions));
  const ListId body = tree.new_list();
  unit_.body = tree.prepare(root, WorkingTree::group(body));
  units_[unit.name] = unit_;
  return body;
}

void Recorder::show_function(CodeId code) {
  const ListId rows = open_function(code);
  tree.prepare(rows, WorkingTree::group(tree.copy(terms_[code].body.expr, nullptr)));
  close_function();
}

void Recorder::show_unit(const Unit& unit) {
  const ListId body = start_unit(unit);
  for (const Statement& definition : terms_[terms_[unit.body.expr].statements].first(unit.definition_count)) {
    if (const auto* let = std::get_if<LetCode>(&definition.form)) {
      show_function(let->code);
    } else {
      define(definition);
    }
  }
  tree.prepare(body, WorkingTree::group(tree.copy(unit.body.expr, nullptr, unit.definition_count)));
}

auto Recorder::reopen_unit(const Unit& unit, const Renaming& renaming) -> ListId {
  unit_ = units_.at(unit.name);
  open_.clear();
  enter({unit_.function, {}});
  // A toplevel is one function of the trace throughout, so its exits keep their names.
  words.share_name(unit.body.return_cont, renaming(unit.body.return_cont));
  words.share_name(unit.body.exn_cont, renaming(unit.body.exn_cont));
  words.name_copies(renaming);
  const ListId body = tree.copy(unit.body.expr, &renaming, unit.definition_count);
  unit_.body = tree.exchange(unit_.body, WorkingTree::group(body));
  units_[unit.name] = unit_;
  return body;
}

// What an open function's body defines is finished before the function is.
auto Recorder::add_definition(const Node& row) -> NodeId {
  const NodeId open_row = open_.back().row;
  return open_row ? tree.insert_before(open_row, row) : tree.append(unit_.definitions, row);
}

auto Recorder::define(const Statement& definition) -> NodeId { return add_definition(tree.row(definition)); }

auto Recorder::open_function(CodeId id, const Renaming* renaming) -> ListId {
  const Code& code = terms_[id];
  const FunctionId function{size_of(trace_.functions)};
  const Atom name = words.atom(id);
  trace_.functions.push_back({.name = words.text(terms_[code.name]),
                              .code = {name.index()},
                              .place = words.place(code.span),
                              .family = families_.try_emplace(code.first_version, function).first->second,
                              .unit = unit_.function,
                              .born = {size_of(trace_.steps)}});
  functions_[id] = function;
  words.name_within(function);
  if (renaming != nullptr) words.name_copies(*renaming);

  const Body& body = code.body;
  const Atom params = words.parameters(body.params);
  const Atom header = words.code({"function {0} ({1})", "let code {0} ({1}) {2} -> {3} * {4} ="}, name,
                                 params, body.my_closure, body.return_cont, body.exn_cont);
  const ListId rows = renaming != nullptr ? tree.copy(renaming->body().expr, renaming) : tree.new_list();
  // The root holds one group, which a pass can wrap in a loop without touching the function's row.
  const ListId root = tree.new_list();
  tree.prepare(root, WorkingTree::group(rows));

  Function& made = trace_.functions.back();
  made.header = header;
  made.body = root;
  made.return_cont = {words.atom(body.return_cont).index()};
  made.exn_cont = {words.atom(body.exn_cont).index()};
  const NodeId row = add_definition({.sort = Node::Sort::function,
                                     .label = header,
                                     .subject = name,
                                     .children = root,
                                     .place = made.place});
  enter({function, row});
  return rows;
}

void Recorder::close_function() {
  open_.pop_back();
  words.name_within(open_.back().function);
}

}  // namespace flambdascope::trace
