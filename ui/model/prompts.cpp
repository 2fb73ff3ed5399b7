#include "ui/model/prompts.h"

#include <utility>

namespace flambdascope::ui {

auto Prompts::attempt(const std::function<void()>& action) -> bool {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    const Diagnostic& diagnostic = error.diagnostic();
    complain(diagnostic.file.empty() ? diagnostic.message : diagnostic.file + ": " + diagnostic.message);
    return false;
  }
}

void Prompts::answer(size_t choice) {
  if (const auto asked = std::exchange(question, std::nullopt)) attempt(asked->choices.at(choice).act);
}

void Prompts::answer_path(const std::string& path) {
  if (const auto asked = std::exchange(path_question, std::nullopt)) attempt([&] { asked->act(path); });
}

}  // namespace flambdascope::ui
