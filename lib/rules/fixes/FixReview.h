// A rule offers a fix for the one call and path that it sees, but the text that
// the fix edits may serve others. This learns what each constant and
// constructor is used for in the whole program, and withdraws the fixes that
// would break another use.

#ifndef MPITC_RULES_FIXES_FIXREVIEW_H
#define MPITC_RULES_FIXES_FIXREVIEW_H

#include "ir/Program.h"
#include "rules/common/Placement.h"
#include "rules/fixes/ProjectNames.h"
#include <cmath>
#include <map>

namespace mpitc::rules {

class FixReview {
public:
  /// Notes the memory that a datatype, and all that spells it, must fit.
  void noteBuffer(const Placement &P, flow::Algebra &Numbers);
  /// Notes the constants and the types that a constructor takes for its blocks.
  void noteBlocks(const flow::CallFact &Call);
  /// \p Text may be edited only if all its uses are for the same \p Purpose,
  /// and have \p Room for so many times their bytes.
  void noteUse(ir::Span Text, llvm::StringRef Purpose, double Room = INFINITY);

  /// Withdraws fixes, makes them unsafe, or gives them the project's names.
  void review(std::vector<Finding> &Findings, const ir::Program &Whole);

private:
  struct Uses {
    std::string Purpose;
    bool Differ = false;
    double Room = INFINITY;
  };
  /// The sends, or the receives, of one function with one tag and datatype.
  struct MessageEnds {
    llvm::DenseSet<std::tuple<llvm::StringRef, uint32_t>> Places;
    llvm::StringSet<> Purposes;
  };
  void noteMessage(const Placement &P, llvm::StringRef Purpose);
  /// The datatype of a send must also suit its receive, and the reverse.
  void joinMessageEnds();
  bool breaksOtherUse(const Fix &Remedy) const;

  /// By path and offset, as units share headers.
  llvm::DenseMap<std::tuple<llvm::StringRef, uint32_t>, Uses> ByPlace;
  std::map<std::tuple<const ir::Function *, const mpi::Predefined *,
                      std::optional<int64_t>>,
           std::array<MessageEnds, 2>>
      Messages;
  ProjectNames Names;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_FIXES_FIXREVIEW_H
