// All that an editor is told about one state of the texts. It points into no
// unit, so the process that analyses can send it to the one that speaks LSP.

#ifndef MPITC_SERVER_VIEW_H
#define MPITC_SERVER_VIEW_H

#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace mpitc::server {

/// As LSP has it: both count from zero, the column in units of UTF-16.
struct Position {
  int Line = 0, Column = 0;
  auto operator<=>(const Position &) const = default;
};

/// A note, an edit or a message, with the text that it is about.
struct Remark {
  /// Resolved.
  std::string Path;
  Position Begin, End;
  std::string Text;

  auto members() { return std::tie(Path, Begin, End, Text); }
};

struct QuickFix {
  std::string Title;
  bool IsSafe = false;
  std::vector<Remark> Edits;
  /// By path, the FileStore::fingerprint() of each text that it was made for.
  llvm::StringMap<uint64_t> Fingerprints;

  auto members() { return std::tie(Title, IsSafe, Edits, Fingerprints); }
};

struct Diagnostic {
  /// With the numbers of LSP.
  enum class Level : uint8_t { Error = 1, Warning, Information };

  Remark Message;
  Level Severity = Level::Warning;
  std::string Code;
  std::vector<Remark> Notes;
  std::optional<QuickFix> Fix;

  auto members() { return std::tie(Message, Severity, Code, Notes, Fix); }
};

struct Handle {
  /// Its text describes the datatype, in Markdown.
  Remark Use;
  /// The variable or the member.
  std::string Name;

  auto members() { return std::tie(Use, Name); }
};

struct View {
  std::vector<Diagnostic> Diagnostics;
  std::vector<Handle> Handles;
  /// What is wrong with the scan as a whole, such as a setting.
  std::vector<std::string> Errors;
  /// It is what the command would give; or else only the edited files have been
  /// checked again.
  bool IsWhole = true;

  auto members() { return std::tie(Diagnostics, Handles, Errors, IsWhole); }
};

} // namespace mpitc::server

#endif // MPITC_SERVER_VIEW_H
