// The text that a fix edits may serve other calls. This notes, for one trace,
// what each constant and constructor is used for. FixReview.h draws the
// conclusions for the whole program.

#ifndef MPITC_RULES_FIXES_TEXTUSES_H
#define MPITC_RULES_FIXES_TEXTUSES_H

#include "rules/common/Placement.h"
#include <cmath>

namespace mpitc::rules {

struct TextUses {
  /// Notes the memory that a datatype, and all that spells it, must fit.
  void noteBuffer(const Placement &P, flow::Algebra &Numbers);
  /// Notes the constants and the types that a constructor takes for its blocks.
  void noteBlocks(const flow::CallFact &Call);
  /// \p Text may be edited only if all its uses are for the same \p Purpose,
  /// and have \p Room for so many times their bytes.
  void noteUse(ir::Span Text, llvm::StringRef Purpose, double Room = INFINITY);
  /// Paths and loops bring one call again and again.
  void dropRepeats();

  struct Use {
    ir::Span Text;
    std::string Purpose;
    double Room = INFINITY;

    auto members() { return std::tie(Text, Purpose, Room); }
  };
  /// A send or a receive of a predefined type.
  struct MessageEnd {
    ir::Span Text;
    std::string Purpose;
    const ir::Function *In = nullptr;
    std::string Datatype;
    std::optional<int64_t> Tag;
    bool Sends = false;

    auto members() { return std::tie(Text, Purpose, In, Datatype, Tag, Sends); }
  };
  /// A name of the project's own for a predefined type.
  struct Name {
    ir::Span Text;
    /// The name of the type that it rightly describes there.
    std::string Element;
    std::string Spelling;

    auto members() { return std::tie(Text, Element, Spelling); }
  };

  std::vector<Use> Uses;
  std::vector<MessageEnd> Messages;
  std::vector<Name> Names;
  /// The places where the program writes a datatype under a name of its own.
  std::vector<ir::Span> Aliased;

  auto members() { return std::tie(Uses, Messages, Names, Aliased); }

private:
  void noteMessage(const Placement &P, llvm::StringRef Purpose);
  /// \p P lays a predefined type over an \p Element.
  void noteName(const Placement &P, const layout::Type &Element);
};

} // namespace mpitc::rules

#endif // MPITC_RULES_FIXES_TEXTUSES_H
