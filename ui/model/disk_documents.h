#pragma once

#include "ui/model/workspace.h"

// Documents that stand for files on disk. Failures are InputErrors.
namespace flambdascope::ui {

// Notes that the document's text is that of this file.
void tie_to_file(Document& document, const std::string& path);

// Something else has changed the file's text since the document was opened or saved.
auto file_has_changed(const Document& document) -> bool;
// Takes the file's text, as one edit that can be undone.
void reload(Document& document);
// Keeps the byte-order mark and line ends of the file that it replaces.
void save_document(Document& document, const std::string& path);

}  // namespace flambdascope::ui
