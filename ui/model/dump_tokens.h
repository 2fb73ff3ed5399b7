#pragma once

#include "ui/model/ocaml_tokens.h"

namespace flambdascope::ui {

// As `classify_ocaml`, for Fexpr and Lambda, in which `(*` opens no comment.
auto classify_dump(std::string_view text) -> std::vector<Token>;

}  // namespace flambdascope::ui
