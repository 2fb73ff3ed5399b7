#include "ui/model/session.h"

#include <algorithm>
#include <utility>

namespace flambdascope::ui {
namespace {

// Long enough that a held key does not start a job for each repeat.
constexpr double typing_pause = 0.05;
// Cancelling can cost the worker its cache, so an outdated job is given this long to finish.
constexpr double patience = 2;

auto is_error(const Diagnostic& diagnostic) -> bool { return diagnostic.severity == Severity::error; }

}  // namespace

Session::Session(Platform& platform, const std::vector<SourceFile>& files)
    : workspace(files), platform_(platform), seen_revision_(workspace.revision()) {}

void Session::update(double now) {
  update_jobs(now);
  guide.update(*this);
}

void Session::notice_edits() {
  if (std::exchange(seen_revision_, workspace.revision()) != workspace.revision())
    invalidate(now_ + typing_pause);
}

void Session::start_due_compilation() {
  notice_edits();
  if (!job_ && compile_due_ && *compile_due_ <= now_) start(ServiceRequest::Task::trace);
}

void Session::update_jobs(double now) {
  now_ = now;
  notice_edits();
  if (job_) {
    if (const auto result = platform_.take_job_result()) receive(*result);
  }
  if (narrowed_to_ && !is_compiling() && !chosen_function().empty() && chosen_function() != narrowed_to_) {
    narrowed_to_.reset();
    invalidate(now);
  }
  const auto time = wake_time();
  const auto question = std::exchange(question_, std::nullopt);
  if (!time || *time > now) return;
  if (job_) platform_.cancel_job();
  if (question && !compile_due_ && !wants_run_) return start(question->task, question->other);
  start(compile_due_ ? ServiceRequest::Task::trace : ServiceRequest::Task::run);
}

auto Session::wake_time() const -> std::optional<double> {
  if (seen_revision_ != workspace.revision()) return now_;
  if (compile_due_) return job_ ? std::max(*compile_due_, job_->started + patience) : *compile_due_;
  if (!wants_run_ && !question_) return std::nullopt;
  if (is_answering()) return job_->started + patience;
  return job_ ? std::nullopt : std::optional(now_);
}

auto Session::is_answering() const -> bool {
  return job_ && job_->request.task != ServiceRequest::Task::trace &&
         job_->request.task != ServiceRequest::Task::run;
}

auto Session::ask(ServiceRequest::Task task, const Options& other) -> std::shared_ptr<const ServiceResponse> {
  if (is_compiling()) return nullptr;
  const ServiceRequest request{.task = task, .options = options_, .other = other};
  Answer& answer = answers_[task];
  const std::string question = encode(request);
  if (answer.question == question && (answer.response || (job_ && job_->request.task == task)))
    return answer.response;
  question_ = request;
  return nullptr;
}

auto Session::is_compiling() const -> bool {
  return compile_due_ || seen_revision_ != workspace.revision() ||
         (job_ && job_->request.task == ServiceRequest::Task::trace);
}

auto Session::chosen_function() const -> std::string {
  return stepper_ && stepper_->filter().family ? std::string(recording_->name_of(stepper_->filter().family))
                                               : "";
}

void Session::invalidate(double due) {
  cancel_run();
  runs_.reset();
  run_failure_.clear();
  question_.reset();
  answers_.clear();
  compile_due_ = due;
}

void Session::set_options(const Options& options) {
  options_ = options;
  invalidate(now_);
}

void Session::open(const std::vector<SourceFile>& files) {
  if (before_open) before_open();
  const auto lessons = lessons_in(files);
  workspace.replace(lessons.size() > 1 ? lessons.front().files : files);
  if (lessons.size() > 1) set_course(files);
  if (guide.lesson() != nullptr) options_ = {};  // They were the lesson's choice.
  keys = Keys::steps;
  restart();
  guide.update(*this);
  if (const LessonPage* page = guide.page()) set_options(page->options);
}

void Session::set_course(std::vector<SourceFile> files) {
  course_lessons_ = lessons_in(files);
  course_ = std::move(files);
}

void Session::restart(trace::StepId step) {
  guide.start_again();
  seen_revision_ = workspace.revision();
  restart_at_ = step;
  early_moves_ = 0;
  invalidate(now_);
}

void Session::advance(int count) {
  if (restart_at_ && is_compiling()) {
    early_moves_ = std::max(early_moves_ + count, 0);
  } else if (stepper_) {
    stepper_->advance(count);
  }
}

auto Session::step_to_mark() -> trace::StepId {
  const auto next = guide.step_in_question(*this);
  return next ? next : stepper_->step();
}

auto Session::first_error() const -> const Diagnostic* {
  const auto found = std::ranges::find_if(diagnostics_, is_error);
  return found == diagnostics_.end() ? nullptr : &*found;
}

void Session::start_run() {
  if (is_running()) return;
  wants_run_ = true;
  runs_.reset();
  run_failure_.clear();
}

void Session::cancel_run() {
  wants_run_ = false;
  if (!is_running()) return;
  platform_.cancel_job();
  job_.reset();
}

auto Session::is_running() const -> bool {
  return wants_run_ || (job_ && job_->request.task == ServiceRequest::Task::run);
}

void Session::start(ServiceRequest::Task task, const Options& other) {
  if (task == ServiceRequest::Task::run) wants_run_ = false;
  compile_due_.reset();
  job_ = Job{{task, workspace.files(), options_, chosen_function(), other}, now_};
  if (is_answering()) answers_[task] = {encode({.task = task, .options = options_, .other = other}), nullptr};
  platform_.start_job(encode(job_->request));
}

void Session::receive(const JobResult& result) {
  if (!result.failure.empty()) return finish({.diagnostics = {{.message = result.failure}}});
  if (auto response = job_->decoder.add(result.response)) finish(std::move(*response));
}

void Session::finish(ServiceResponse response) {
  const bool is_answer = is_answering();
  ServiceRequest request = std::move(job_->request);
  job_.reset();
  if (is_answer) {
    if (const auto asked = answers_.find(request.task); asked != answers_.end())
      asked->second.response = std::make_shared<const ServiceResponse>(std::move(response));
    return;
  }
  if (request.task == ServiceRequest::Task::run) {
    runs_ = std::move(response.runs);
    const auto error = std::ranges::find_if(response.diagnostics, is_error);
    if (error != response.diagnostics.end()) run_failure_ = error->message;
    return;
  }
  if (restart_at_ && compile_due_) return;  // It is about the program that was replaced.
  diagnostics_ = std::move(response.diagnostics);
  checked_files_ = request.files;
  ++checks_;
  narrowed_to_ = response.is_narrowed ? std::optional(request.function) : std::nullopt;
  if (response.trace && !response.trace->steps.empty()) adopt(std::move(response), std::move(request.files));
  early_moves_ = 0;
}

void Session::adopt(ServiceResponse response, std::vector<SourceFile> files) {
  auto fresh =
      std::make_unique<Recording>(std::move(*response.trace), std::move(files),
                                  std::move(response.library_sources), std::move(response.change_index));
  fresh->compile_ms = response.compile_ms;
  fresh->costs = std::move(response.costs);
  const auto step = restart_at_ ? *restart_at_ : matching_step(*recording_, stepper_->step(), *fresh);
  Stepper::Filter filter{.shows_minor = stepper_ && stepper_->filter().shows_minor};
  if (!restart_at_ && stepper_->filter().family &&
      fresh->name_of(fresh->family_of(step)) == recording_->name_of(stepper_->filter().family)) {
    filter.family = fresh->family_of(step);
  }
  selection_ = restart_at_ ? Selection{} : selection_.carried(*recording_, *fresh);
  recording_ = std::move(fresh);
  stepper_.emplace(*recording_, filter);
  stepper_->slide(step);
  stepper_->advance(early_moves_);
  restart_at_.reset();
  ++generation_;
}

}  // namespace flambdascope::ui
