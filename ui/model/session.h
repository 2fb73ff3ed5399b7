#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "pipeline/messages.h"
#include "ui/model/guide.h"
#include "ui/model/selection.h"
#include "ui/model/stepper.h"
#include "ui/model/workspace.h"
#include "ui/platform.h"

namespace flambdascope::ui {

// Which of the editor and the timeline the arrow keys drive.
enum class Keys : uint8_t { steps, editor };

inline constexpr std::array offered_levels = {Level::classic, Level::o1, Level::o2, Level::o3, Level::max};

// Keeps a recording in step with the user's files and options, by way of the platform's jobs.
class Session {
 public:
  Session(Platform& platform, const std::vector<SourceFile>& files);

  // Once a frame, before drawing.
  void update(double now);
  // After drawing, so that what the frame changed need not wait for the next one.
  void start_due_compilation();
  // When `update` next has something to do other than take a job's result.
  auto wake_time() const -> std::optional<double>;
  // What is on show is not yet the answer for the present files and options.
  auto is_compiling() const -> bool;

  void set_options(const Options& options);
  auto options() const -> const Options& { return options_; }
  // Replaces the files. A lesson brings its options, and several lessons become the course, which starts at
  // the first.
  void open(const std::vector<SourceFile>& files);
  // The files of lessons that were opened together, as they were given.
  void set_course(std::vector<SourceFile> files);
  auto course() const -> const std::vector<SourceFile>& { return course_; }
  auto course_lessons() const -> const std::vector<CourseEntry>& { return course_lessons_; }
  // The text is a new program: compile it at once, and start from this step.
  void restart(trace::StepId step = {0});

  // The last good result, which an error leaves in place. Both are null until there is one.
  auto recording() const -> const Recording* { return recording_.get(); }
  auto stepper() -> Stepper* { return stepper_ ? &*stepper_ : nullptr; }
  // The step on show or, while a lesson asks what happens next, that next one. It needs a recording.
  auto step_to_mark() -> trace::StepId;
  // Differs for each recording.
  auto generation() const -> uint64_t { return generation_; }
  // Moves that are made while a new program compiles apply to it.
  void advance(int count);
  auto selection() -> Selection& { return selection_; }

  auto diagnostics() const -> const std::vector<Diagnostic>& { return diagnostics_; }
  auto checked_files() const -> const std::vector<SourceFile>& { return checked_files_; }
  // Differs for each set of diagnostics.
  auto checks() const -> uint64_t { return checks_; }
  auto first_error() const -> const Diagnostic*;

  void start_run();
  void cancel_run();
  auto is_running() const -> bool;
  // Nothing once the files or options have changed.
  auto runs() const -> const std::optional<RunPair>& { return runs_; }
  auto run_failure() const -> const std::string& { return run_failure_; }

  // The answer to a further task on the present files and options, or null until it has come. A panel asks
  // in each frame that it wants it.
  auto ask(ServiceRequest::Task task, const Options& other = {}) -> std::shared_ptr<const ServiceResponse>;
  auto platform() -> Platform& { return platform_; }

  Workspace workspace;
  Keys keys = Keys::steps;
  Guide guide;
  std::function<void()> before_open;  // The last chance to put the present files somewhere safe.

 private:
  struct Job {
    ServiceRequest request;
    double started = 0;
    ResponseDecoder decoder{};
  };

  struct Answer {
    std::string question;  // Its request without the files, encoded.
    std::shared_ptr<const ServiceResponse> response;
  };

  void update_jobs(double now);
  void notice_edits();
  auto is_answering() const -> bool;
  auto chosen_function() const -> std::string;
  void invalidate(double due);
  void start(ServiceRequest::Task task, const Options& other = {});
  void receive(const JobResult& result);
  void finish(ServiceResponse response);
  void adopt(ServiceResponse response, std::vector<SourceFile> files);

  Platform& platform_;
  std::vector<SourceFile> course_;
  std::vector<CourseEntry> course_lessons_;
  Options options_;
  double now_ = 0;
  uint64_t seen_revision_;
  std::optional<double> compile_due_ = 0;
  bool wants_run_ = false;
  std::optional<Job> job_;
  std::optional<ServiceRequest> question_;
  std::map<ServiceRequest::Task, Answer> answers_;

  std::unique_ptr<Recording> recording_;
  std::optional<Stepper> stepper_;
  std::optional<std::string> narrowed_to_;  // If the trace has the simplifier's steps for one function only.
  uint64_t generation_ = 0;
  std::optional<trace::StepId> restart_at_ = trace::StepId{0};
  int early_moves_ = 0;
  Selection selection_;

  std::vector<Diagnostic> diagnostics_;
  std::vector<SourceFile> checked_files_;
  uint64_t checks_ = 0;
  std::optional<RunPair> runs_;
  std::string run_failure_;
};

}  // namespace flambdascope::ui
