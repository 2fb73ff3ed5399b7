#include "ui/model/session.h"

#include <gtest/gtest.h>

#include <utility>

#include "support/trace_sketch.h"
#include "trace/view/bytes.h"
#include "trace/view/phrase.h"
#include "ui/model/open_request.h"

namespace flambdascope::ui {
namespace {

// Holds each job until the test answers it.
class ManualPlatform final : public Platform {
 public:
  void start_job(std::string bytes) override {
    EXPECT_FALSE(job) << "one job at a time";
    job = decode_request(bytes);
  }
  auto take_job_result() -> std::optional<JobResult> override { return std::exchange(result, {}); }
  void cancel_job() override {
    job.reset();
    ++cancellations;
  }
  auto scale() const -> float override { return 1; }
  auto prefers_dark() const -> bool override { return false; }

  std::optional<ServiceRequest> job;
  std::optional<JobResult> result;
  int cancellations = 0;
};

// A step for each line of the text. Lines that start with a dot are minor.
auto trace_of(const SourceFile& file) -> trace::Trace {
  trace::TraceSketch s;
  s.function("A");
  const TextBuffer buffer(file.text);
  for (uint32_t index = 0; index < buffer.line_count(); ++index) {
    const auto [begin, end] = buffer.line(index);
    s.trace.places.push_back(
        {s.text(file.name), {index + 1, 0, index + 1, static_cast<uint32_t>(end - begin)}});
    s.step(file.text.substr(begin, end - begin), {.is_minor = file.text[begin] == '.', .place = {index}});
  }
  return s.trace;
}

class SessionTest : public testing::Test {
 protected:
  SessionTest() { compile(); }

  void wait(double seconds) { session.update(now += seconds); }
  void answer(JobResult result) {
    platform.job.reset();
    platform.result = std::move(result);
    wait(0);
  }
  void compile() {
    wait(0);
    wait(0.5);
    answer({encode(ServiceResponse{.trace = trace_of(platform.job.value().files[0])})});
  }
  auto sentence() -> std::string {
    const Recording& recording = *session.recording();
    return text_of(recording.trace, recording[session.stepper()->step()].sentence, trace::Detail::plain);
  }
  auto buffer() -> TextBuffer& { return session.workspace.active().buffer; }

  double now = 0;
  ManualPlatform platform;
  Session session{platform, {{"a.ml", "one\n.minor\ntwo\nthree"}}};
};

TEST_F(SessionTest, SkipsMinorStepsUnlessAsked) {
  session.advance(1);
  EXPECT_EQ(sentence(), "two");
  EXPECT_EQ(session.stepper()->previous().index, 0U);
  session.stepper()->set_filter({.shows_minor = true});
  session.advance(-1);
  EXPECT_EQ(sentence(), ".minor");
  session.advance(100);
  EXPECT_EQ(sentence(), "three");
}

TEST_F(SessionTest, AsksAgainForTheFunctionChosenInANarrowedTrace) {
  const auto narrowed = [&] {
    answer({encode(ServiceResponse{.trace = trace_of(platform.job.value().files[0]), .is_narrowed = true})});
  };
  session.restart();
  wait(0);
  narrowed();
  EXPECT_FALSE(platform.job);
  session.stepper()->set_filter({.family = {0}});
  wait(0);
  EXPECT_EQ(platform.job.value().function, "A");
  narrowed();
  wait(1);
  EXPECT_FALSE(platform.job);
}

TEST_F(SessionTest, TakesAResponseInPartsThatAreCutAnywhere) {
  for (const size_t part : {1U, 3U, 50U}) {
    const SourceFile file{"a.ml", "new\n.minor\nlast " + std::to_string(part)};
    session.open({file});
    wait(0);
    const std::string bytes = encode(ServiceResponse{.trace = trace_of(file)});
    for (size_t at = 0; at < bytes.size(); at += part) {
      ASSERT_TRUE(session.is_compiling());
      answer({bytes.substr(at, part)});
    }
    EXPECT_FALSE(session.is_compiling());
    EXPECT_EQ(to_bytes(session.recording()->trace), to_bytes(trace_of(file)));
  }
}

TEST_F(SessionTest, ForgetsThePartsOfACancelledJob) {
  session.restart();
  wait(0);
  answer({encode(ServiceResponse{.trace = trace_of({"a.ml", "stale"})}).substr(0, 10)});
  session.open({{"a.ml", "fresh"}});
  wait(3);
  EXPECT_EQ(platform.cancellations, 1);
  compile();
  EXPECT_EQ(sentence(), "fresh");
}

TEST_F(SessionTest, OpeningAStepAloneCompilesNothing) {
  apply_open_request(session, R"({"step": 2})");
  EXPECT_FALSE(session.is_compiling());
  EXPECT_EQ(sentence(), "two");
}

TEST_F(SessionTest, KeepsItsPlaceWhenLinesAreAddedAbove) {
  session.advance(1);
  buffer().paste("new\nlines\n");
  compile();
  EXPECT_EQ(sentence(), "two");
  EXPECT_EQ(session.stepper()->step().index, 4U);
}

TEST_F(SessionTest, WaitsForAPauseInTypingAndThenRests) {
  buffer().type("x");
  wait(0.01);
  EXPECT_FALSE(platform.job);
  EXPECT_TRUE(session.is_compiling());
  compile();
  EXPECT_FALSE(session.is_compiling());
  EXPECT_EQ(session.wake_time(), std::nullopt);
}

TEST_F(SessionTest, KeepsTheLastGoodResultWhenTheWorkerDies) {
  session.set_options({.width = Width::js});
  wait(0);
  EXPECT_EQ(platform.job.value().options.width, Width::js);
  answer({.failure = "out of memory"});
  EXPECT_EQ(session.first_error()->message, "out of memory");
  EXPECT_EQ(sentence(), "one");
}

TEST_F(SessionTest, CancelsASlowJobThatIsOutOfDate) {
  session.set_options({.width = Width::js});
  wait(0);
  session.set_options({.width = Width::bits32});
  wait(0.5);
  EXPECT_EQ(platform.cancellations, 0);
  wait(5);
  EXPECT_EQ(platform.cancellations, 1);
  EXPECT_EQ(platform.job.value().options.width, Width::bits32);
}

TEST_F(SessionTest, AnEditCancelsARun) {
  session.start_run();
  wait(0);
  EXPECT_EQ(platform.job.value().task, ServiceRequest::Task::run);
  buffer().type("x");
  wait(0);
  EXPECT_EQ(platform.cancellations, 1);
  EXPECT_FALSE(session.is_running());
}

TEST_F(SessionTest, StepsTakenWhileANewProgramCompilesCount) {
  apply_open_request(session, R"({"files": {"b.ml": "x\ny\nz", "a.ml": ""}, "width": 32, "level": "-O2"})");
  session.advance(1);
  compile();
  EXPECT_EQ(sentence(), "y");
  EXPECT_EQ(session.options().level, Level::o2);
}

TEST_F(SessionTest, ABadOpenRequestChangesNothing) {
  for (const char* json :
       {"[", R"({"files": {}})", R"({"width": 32, "files": {"b.ml": 1}})", R"({"step": -1})",
        R"({"files": {"b.ml": ""}, "width": 16})", R"({"level": ""})"}) {
    EXPECT_THROW(apply_open_request(session, json), std::invalid_argument) << json;
  }
  EXPECT_FALSE(session.is_compiling());
  EXPECT_EQ(session.options().width, Width::bits64);
}

TEST(Workspace, AddsRenamesReordersAndReopens) {
  Workspace workspace(std::vector<SourceFile>{{"a.ml", "text"}});
  uint64_t revision = workspace.revision();
  const auto has_changed = [&] {
    return std::exchange(revision, workspace.revision()) < workspace.revision();
  };
  workspace.add();
  EXPECT_TRUE(has_changed());
  EXPECT_NE(workspace.rename(1, "a.ml"), "");
  EXPECT_NE(workspace.rename(1, "b.txt"), "");
  EXPECT_EQ(workspace.rename(1, "a.mli"), "");
  EXPECT_TRUE(has_changed());
  workspace.move(1, 0);
  EXPECT_EQ(workspace.files()[0].name, "a.mli");
  EXPECT_TRUE(has_changed());
  workspace.close(1);
  EXPECT_TRUE(has_changed());
  workspace.reopen();
  EXPECT_EQ(workspace.active().buffer.text(), "text");
}

}  // namespace
}  // namespace flambdascope::ui
