#include "ui/model/autosaver.h"

#include <algorithm>
#include <utility>

#include "ui/model/autosaves.h"
#include "ui/model/bookmark.h"

namespace flambdascope::ui {
namespace {

// An edit waits this long, even in the middle of typing. Mere looking around waits for a pause, so that
// stepping never waits for the disk.
constexpr double edit_delay = 0.25;
constexpr double pause = 1;
constexpr size_t spares_kept = 10;

auto is_same(const SourceFile& a, const SourceFile& b) -> bool {
  return a.name == b.name && a.text == b.text;
}

}  // namespace

Autosaver::Autosaver(Session& session, std::function<void(std::string)> complain)
    : session_(session), complain_(std::move(complain)) {
  session.before_open = [this] {
    shelve();
    awaited_.reset();
    is_adopted_ = false;
    session_.platform().note_autosave("");
  };
}

auto Autosaver::fingerprint() const -> Fingerprint {
  const Stepper* stepper = session_.stepper();
  return {session_.workspace.revision(),
          session_.checks(),
          session_.workspace.active().id,
          stepper != nullptr ? stepper->step() : trace::StepId{},
          stepper != nullptr ? stepper->revision() : 0,
          session_.guide.page_number(),
          session_.selection()};
}

void Autosaver::update(double now) {
  if (awaited_ && session_.generation() != awaited_after_) {
    session_.selection() = go_to_bookmark(*awaited_, *session_.recording(), *session_.stepper());
    awaited_.reset();
  }
  const Fingerprint before = std::exchange(seen_, fingerprint());
  if (before != seen_ && is_users() && !is_urgent_) {
    is_urgent_ = std::get<0>(before) != std::get<0>(seen_);
    due_ = now + (is_urgent_ ? edit_delay : pause);
  }
  if (due_ && *due_ <= now) flush();
}

auto Autosaver::snapshot() const -> SavedWorkspace {
  Workspace& workspace = session_.workspace;
  SavedWorkspace saved{
      .files = workspace.files(),
      .options = session_.options(),
      .active_file = workspace.is_read_only(workspace.active()) ? "" : workspace.active().name,
      .bookmark = awaited_,
      .course = session_.course()};
  const Recording* recording = session_.recording();
  if (awaited_) return saved;
  // Even an empty bookmark says that these options were chosen, and are not a lesson's to set.
  const bool is_current = recording != nullptr && std::ranges::equal(recording->files, saved.files, is_same);
  saved.bookmark =
      is_current ? bookmark_of(*recording, *session_.stepper(), session_.selection()) : Bookmark{};
  saved.bookmark->lesson_page = static_cast<uint32_t>(session_.guide.page_number());
  return saved;
}

void Autosaver::open(const SavedWorkspace& workspace) {
  session_.open(workspace.files);
  if (!workspace.course.empty()) session_.set_course(workspace.course);
  if (const Document* active = session_.workspace.find(workspace.active_file))
    session_.workspace.activate(active->id);
  if (workspace.bookmark) session_.guide.turn_to(session_, workspace.bookmark->lesson_page);
  if (workspace.bookmark || session_.guide.lesson() == nullptr) session_.set_options(workspace.options);
  awaited_ = workspace.bookmark;
  awaited_after_ = session_.generation();
}

void Autosaver::resume(const std::string& key) {
  flush();
  const SavedWorkspace saved = read_autosave(*session_.platform().store(), key);
  open(saved);
  std::vector<Document>& documents = session_.workspace.documents();
  if (saved.autosave && saved.autosave->origins.size() == documents.size()) {
    for (size_t index = 0; index < documents.size(); ++index)
      documents[index].origin = saved.autosave->origins[index];
  }
  is_adopted_ = true;
  key_ = key;
  continues_ = digest_of_files(saved.files);
  stored_digest_ = digest_of(write_workspace(with_notes()));
  session_.platform().note_autosave(key);
}

void Autosaver::adopt() {
  is_adopted_ = true;
  is_urgent_ = true;
  due_ = 0;
}

auto Autosaver::with_notes() const -> SavedWorkspace {
  SavedWorkspace saved = snapshot();
  AutosaveNotes& notes = saved.autosave.emplace();
  for (const Document& document : session_.workspace.documents()) notes.origins.push_back(document.origin);
  return saved;
}

void Autosaver::flush() {
  due_.reset();
  is_urgent_ = false;
  Store* store = session_.platform().store();
  if (store == nullptr || !is_users()) return;
  try {
    SavedWorkspace saved = with_notes();
    const std::string digest = digest_of(write_workspace(saved));
    if (digest != stored_digest_) write(*store, std::move(saved));
    stored_digest_ = digest;
    is_failing_ = false;
  } catch (const InputError& error) {
    if (!std::exchange(is_failing_, true))
      complain_("Your edits are not being autosaved, so save them to a file. " + std::string(error.what()));
  }
}

void Autosaver::write(Store& store, SavedWorkspace workspace) {
  workspace.autosave.value().time_ms = now_ms();
  workspace.autosave.value().continues = continues_;
  const std::string text = write_workspace(workspace);
  const std::string key = owns_key_ ? key_ : new_autosave_key();
  try {
    store.write(key, text);
  } catch (const InputError&) {
    erase_spare_autosaves(store, 0);
    store.write(key, text);
  }
  if (std::exchange(owns_key_, true)) return;
  key_ = key;
  session_.platform().note_autosave(key);
  erase_spare_autosaves(store, spares_kept);
}

void Autosaver::shelve() {
  flush();
  key_.clear();
  owns_key_ = false;
  continues_.clear();
}

}  // namespace flambdascope::ui
