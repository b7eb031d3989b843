// A rule offers a fix for the one call and path that it sees, but the text that
// the fix edits may serve others. This gathers what each constant and
// constructor is used for in the whole program, and withdraws the fixes that
// would break another use.

#ifndef MPITC_RULES_FIXES_FIXREVIEW_H
#define MPITC_RULES_FIXES_FIXREVIEW_H

#include "ir/Program.h"
#include "rules/fixes/ProjectNames.h"
#include <map>

namespace mpitc::rules {

class FixReview {
public:
  void add(const TextUses &Noted);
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
  /// The datatype of a send must also suit its receive, and the reverse.
  void joinMessageEnds();
  bool breaksOtherUse(const Fix &Remedy) const;

  /// By path and offset, as units share headers.
  llvm::DenseMap<std::tuple<llvm::StringRef, uint32_t>, Uses> ByPlace;
  std::map<
      std::tuple<const ir::Function *, std::string, std::optional<int64_t>>,
      std::array<MessageEnds, 2>>
      Messages;
  ProjectNames Names;
};

} // namespace mpitc::rules

#endif // MPITC_RULES_FIXES_FIXREVIEW_H
