#pragma once

#include <functional>
#include <tuple>

#include "ui/model/saved_workspace.h"
#include "ui/model/session.h"

namespace flambdascope::ui {

// Turns a session into a saved workspace and back, and keeps the user's work in the platform's store.
class Autosaver {
 public:
  // `complain` hears of it when autosaving starts to fail.
  Autosaver(Session& session, std::function<void(std::string)> complain);
  Autosaver(const Autosaver&) = delete;
  auto operator=(const Autosaver&) -> Autosaver& = delete;

  // Once a frame, after the session's own.
  void update(double now);
  auto wake_time() const -> std::optional<double> { return due_; }

  auto snapshot() const -> SavedWorkspace;
  void open(const SavedWorkspace& workspace);
  // Opens an autosave. Throws InputError.
  void resume(const std::string& key);
  // What is on screen is the user's own even if it is never edited, as an example, lesson or link is not.
  void adopt();

  // Writes at once whatever is new.
  void flush();
  // Leaves the work as it stands in its autosave. What follows goes to another.
  void shelve();
  // The autosave that is on screen, if any.
  auto key() const -> const std::string& { return key_; }
  // The last attempt failed, so there are edits that a crash would lose.
  auto is_failing() const -> bool { return is_failing_; }

 private:
  // The first is the revision of the files.
  using Fingerprint = std::tuple<uint64_t, uint64_t, uint32_t, trace::StepId, uint32_t, size_t, Selection>;

  auto fingerprint() const -> Fingerprint;
  auto is_users() const -> bool { return is_adopted_ || !session_.workspace.is_untouched(); }
  auto with_notes() const -> SavedWorkspace;
  void write(Store& store, SavedWorkspace workspace);

  Session& session_;
  std::function<void(std::string)> complain_;
  std::optional<Bookmark> awaited_;  // To go to once the files have compiled.
  uint64_t awaited_after_ = 0;
  std::string key_;
  bool owns_key_ = false;
  std::string continues_;
  std::string stored_digest_;
  bool is_adopted_ = false;
  bool is_failing_ = false;
  Fingerprint seen_;
  std::optional<double> due_;
  bool is_urgent_ = false;  // `due_` may not be put off.
};

}  // namespace flambdascope::ui
