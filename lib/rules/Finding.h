// What the rules conclude. Findings are plain data with places in the analysed
// units; the plugin and the command each print them in their own way.

#ifndef MPITC_RULES_FINDING_H
#define MPITC_RULES_FINDING_H

#include "ir/Source.h"
#include "layout/Type.h"
#include "rules/Checks.h"
#include "rules/Picture.h"
#include <optional>

namespace mpitc::rules {

struct Note {
  ir::Span Where;
  std::string Text;
};

struct Fix {
  /// An imperative: "use MPI_DOUBLE".
  std::string Description;
  /// It has been shown to keep a correct program building and doing the same.
  bool IsSafe = false;
  std::vector<ir::Edit> Edits;

  // FixReview holds these against the rest of the program.
  /// The constructor whose datatype it fits to one buffer, or adds statements
  /// to.
  ir::Span Refits, Follows;
  /// By how much it multiplies the bytes of each element that is moved.
  double Growth = 1;
  /// The scalar whose predefined type the one edit writes, or null.
  const layout::Type *Describes = nullptr;

  /// Where a note that offers the fix belongs.
  ir::Span place() const { return Edits.front().Replaced; }
};

struct Finding {
  Check Of = Check::BufferType;
  Level How = Level::Default;
  ir::Span Where;
  std::string Message;
  std::vector<Note> Notes;
  std::optional<Fix> Remedy;
  /// Of the findings of one check with the same cause, only the first is kept.
  std::string Cause;
  /// Set by whoever applies the WarningsAsErrors of the user's settings.
  bool IsError = false;
  /// The function that holds the call, without template arguments; or empty.
  std::string Function;
  std::optional<Picture> Shows;
  /// It rests on the size that other functions give to the buffer.
  bool PresumesSize = false;

  Finding &note(ir::Span At, std::string Text) {
    if (At.File)
      Notes.push_back({At, std::move(Text)});
    return *this;
  }
};

} // namespace mpitc::rules

#endif // MPITC_RULES_FINDING_H
