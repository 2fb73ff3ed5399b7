#include "ui/model/provenance.h"

#include <algorithm>

#include "app_driver.h"
#include "support/programs.h"
#include "ui/model/flow_view.h"
#include "ui/model/join_table.h"
#include "ui/model/nesting.h"
#include "ui/model/session.h"

// What must hold at every step of real programs.
namespace flambdascope::ui {
namespace {

using trace::StepId;

void check_join(const Recording& recording, StepId step) {
  const JoinTable table = join_table(recording, step);
  if (recording[step].rule == Rule::join_uses) {
    EXPECT_GE(table.edges.size(), 2U);
  }
  for (const JoinTable::Row& row : table.rows) {
    EXPECT_EQ(row.fate == JoinTable::Fate::lost, std::ranges::any_of(row.cells, &JoinTable::Cell::is_lost));
    EXPECT_TRUE(row.result || !row.is_parameter);
  }
}

void check_flow(const Recording& recording, StepId step) {
  if (flow_step(recording, step) != step) return;
  size_t placed = 0;
  for (const auto& [continuation, marks] : flow_marks(recording, step)) placed += marks.size();
  EXPECT_EQ(placed,
            std::ranges::equal_range(recording.trace.flow_marks, step, {}, &trace::FlowMark::step).size());
}

void check_moves(const Recording& recording, const Stepper& stepper) {
  for (const auto move : {step_into, step_over, step_out}) {
    const StepId later = move(recording, stepper, true);
    const StepId earlier = move(recording, stepper, false);
    EXPECT_TRUE(!later || later > stepper.step());
    EXPECT_TRUE(!earlier || earlier < stepper.step());
  }
}

// The step that deletes a dead binding is in that binding's history, after its birth.
void check_history(const Recording& recording, const Provenance& provenance, StepId step) {
  if (recording[step].rule != Rule::remove_binding) return;
  const auto history = provenance.history(Selection::of_node(recording, recording[step].focus));
  ASSERT_FALSE(history.empty());
  EXPECT_LT(history.front().step, step);
  EXPECT_NE(std::ranges::find(history, step, &Event::step), history.end());
}

class EveryStep : public testing::TestWithParam<std::string> {};

TEST_P(EveryStep, HasSoundTablesMovesAndHistories) {
  DirectPlatform platform;
  Session session(platform, {{GetParam() + ".ml", read_test_program_file(GetParam() + ".ml").value()}});
  while (session.is_compiling()) session.update(0);
  ASSERT_NE(session.recording(), nullptr);
  const Recording& recording = *session.recording();
  const Provenance provenance(recording);
  for (StepId step{0}; step.index < recording.trace.steps.size() && !HasFailure(); ++step.index) {
    SCOPED_TRACE(step.index);
    session.stepper()->slide(step);
    check_join(recording, step);
    check_flow(recording, step);
    check_moves(recording, *session.stepper());
    check_history(recording, provenance, step);
    for (const RewrittenUse& use : rewritten_uses(recording, step)) EXPECT_GT(use.step, step);
  }
}

INSTANTIATE_TEST_SUITE_P(Programs, EveryStep,
                         testing::Values("tuple_join", "join_chain", "match_match", "local_exn", "seq_pipe",
                                         "state_machine", "float_ref", "monad", "evaluator", "functor_app"));

}  // namespace
}  // namespace flambdascope::ui
