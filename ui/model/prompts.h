#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/diagnostic.h"

namespace flambdascope::ui {

// What the user is being told or asked about files.
struct Prompts {
  struct Notice {
    std::string text;
    bool is_problem = false;  // Then it stays until it is dismissed.
    std::optional<double> shown_at{};
  };

  struct Choice {
    std::string name;
    std::string label;
    std::function<void()> act;
  };
  // Any question can also be cancelled, which does nothing.
  struct Question {
    std::string title;
    std::string text;
    std::vector<Choice> choices;
  };

  struct PathQuestion {
    std::string title;
    std::string folder;
    std::string name;  // To offer.
    bool is_for_writing = false;
    std::function<void(const std::string& path)> act;
  };

  void tell(std::string text) { notice = Notice{std::move(text)}; }
  void complain(std::string text) { notice = Notice{std::move(text), true}; }
  // Turns an InputError into a complaint. Gives whether there was none.
  auto attempt(const std::function<void()>& action) -> bool;

  // These put the question away and act on the answer, which may ask another.
  void answer(size_t choice);
  void answer_path(const std::string& path);

  std::optional<Notice> notice;
  std::optional<Question> question;
  std::optional<PathQuestion> path_question;
};

}  // namespace flambdascope::ui
