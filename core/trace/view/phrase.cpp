#include "trace/view/phrase.h"

#include <algorithm>
#include <charconv>
#include <span>

#include "trace/phrases.h"

namespace flambdascope::trace {
namespace {

auto is_word_character(char c) -> bool {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

auto ink_of(Name::Sort sort) -> Ink {
  if (sort == Name::Sort::variable) return Ink::variable;
  return sort == Name::Sort::continuation ? Ink::continuation : Ink::symbol;
}

class Speller {
 public:
  Speller(const Trace& trace, Detail detail, size_t limit) : trace_(trace), detail_(detail), room_(limit) {}

  auto spell(Atom atom) && -> Runs {
    enter(atom, Style::prose);
    while (!open_.empty() && !is_cut_) advance();
    if (is_cut_) runs_.push_back({"…", Ink::punctuation});
    return std::move(runs_);
  }

 private:
  // A phrase that is partly spelt.
  struct Open {
    std::string_view words;
    std::span<const uint32_t> atoms;
    Style style;
    std::span<const uint32_t> repeated{};  // What is left of a `{n*}`.
    std::string_view separator{};
    bool needs_separator = false;
  };

  void enter(Atom atom, Style style) {
    if (!atom) return;
    switch (atom.form()) {
      case Atom::Form::name: {
        const NameId name{atom.index()};
        return add(text_of(trace_, name), ink_of(trace_.names[name.index].sort), name);
      }
      case Atom::Form::number:
        return add(std::to_string(atom.index()), style == Style::prose ? Ink::prose : Ink::constant);
      case Atom::Form::text: {
        const auto text = text_of(trace_, TextId{atom.index()});
        return add_words(text, text.starts_with('"') ? Style::constant : style);
      }
      case Atom::Form::phrase: {
        const Phrase phrase = phrase_at(trace_, atom);
        const Pattern& pattern = trace_.patterns[phrase.pattern.index];
        const TextId words = detail_ == Detail::full && pattern.full ? pattern.full : pattern.plain;
        open_.push_back({text_of(trace_, words), phrase.atoms, pattern.style});
      }
    }
  }

  void advance() {
    Open& open = open_.back();
    if (!open.repeated.empty()) return repeat(open);
    if (open.words.empty()) return open_.pop_back();
    const size_t brace = std::min(open.words.find('{'), open.words.size());
    const size_t close = open.words.find('}');
    if (brace > 0) return add_words(take(open.words, brace), open.style);
    if (open.words.starts_with("{{")) return add_words(take(open.words, 2).substr(1), open.style);
    ensure(close != std::string_view::npos, "a pattern's hole is closed");
    fill(open, take(open.words, close + 1).substr(1, close - 1));
  }

  void fill(Open& open, std::string_view hole) {
    size_t index = 0;
    std::from_chars(hole.data(), hole.data() + hole.size(), index);
    if (index >= open.atoms.size()) return;
    const size_t star = hole.find('*');
    if (star == std::string_view::npos) return enter(Atom::from_bits(open.atoms[index]), open.style);
    open.repeated = open.atoms.subspan(index);
    open.separator = star + 1 < hole.size() ? hole.substr(star + 1) : ", ";
    open.needs_separator = false;
  }

  void repeat(Open& open) {
    const Atom atom = Atom::from_bits(open.repeated.front());
    open.repeated = open.repeated.subspan(1);
    if (!atom) return;
    if (open.needs_separator) add_words(open.separator, open.style);
    open.needs_separator = true;
    enter(atom, open.style);
  }

  static auto take(std::string_view& text, size_t count) -> std::string_view {
    const auto taken = text.substr(0, count);
    text.remove_prefix(count);
    return taken;
  }

  void add_words(std::string_view words, Style style) {
    if (style == Style::prose) return add(words, Ink::prose);
    if (style != Style::code) return add(words, style == Style::type ? Ink::type : Ink::constant);
    while (!words.empty()) {
      const bool is_word = is_word_character(words.front());
      const auto end = std::ranges::find(words, !is_word, is_word_character);
      add(take(words, static_cast<size_t>(end - words.begin())), is_word ? Ink::keyword : Ink::punctuation);
    }
  }

  void add(std::string_view text, Ink ink, NameId name = {}) {
    if (is_cut_) return;
    if (text.size() > room_) {
      is_cut_ = true;
      while (room_ > 0 && (text[room_] & 0xC0) == 0x80) --room_;  // Cut between characters.
      text = text.substr(0, room_);
    }
    if (text.empty()) return;
    room_ -= text.size();
    if (!name && !runs_.empty() && !runs_.back().name && runs_.back().ink == ink) {
      runs_.back().text += text;
    } else {
      runs_.push_back({std::string(text), ink, name});
    }
  }

  const Trace& trace_;
  Detail detail_;
  size_t room_;
  bool is_cut_ = false;
  std::vector<Open> open_;
  Runs runs_;
};

}  // namespace

auto runs_of(const Trace& trace, Atom atom, Detail detail, size_t limit) -> Runs {
  return Speller(trace, detail, limit).spell(atom);
}

auto text_of(const Trace& trace, Atom atom, Detail detail, size_t limit) -> std::string {
  return text_of(runs_of(trace, atom, detail, limit));
}

auto text_of(const Runs& runs) -> std::string {
  std::string text;
  for (const Run& run : runs) text += run.text;
  return text;
}

auto text_of(const Trace& trace, TextId text) -> std::string_view {
  if (!text) return {};
  const auto [first, size] = trace.texts[text.index];
  return std::string_view(trace.characters).substr(first, size);
}

auto text_of(const Trace& trace, NameId name) -> std::string {
  if (!name) return {};
  const Name& entry = trace.names[name.index];
  std::string text(text_of(trace, entry.text));
  if (entry.suffix != 0) text += "_" + std::to_string(entry.suffix);
  return text;
}

auto name_in(Atom atom) -> NameId {
  return atom && atom.form() == Atom::Form::name ? NameId{atom.index()} : NameId{};
}

auto original_of(const Trace& trace, NameId name) -> NameId {
  while (name && trace.names[name.index].copy_of) name = trace.names[name.index].copy_of;
  return name;
}

}  // namespace flambdascope::trace
