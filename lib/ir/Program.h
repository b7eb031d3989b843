// Links units, so that a call or a global in one reaches its definition in
// another. The units may belong to many executables: a name that two of them
// define is joined to that of the user's configuration, or else to the one in
// the nearest folder. An excluded unit only supplies the names that no other
// defines.

#ifndef MPITC_IR_PROGRAM_H
#define MPITC_IR_PROGRAM_H

#include "ir/Unit.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace mpitc::ir {

class Equivalence;

class Program {
public:
  /// Sets the Linked members of the units, which must outlive the program.
  /// \p HasMore if a scan has left units unparsed.
  explicit Program(llvm::ArrayRef<Unit *> Units, bool HasMore = false);

  llvm::ArrayRef<const Unit *> units() const { return Units; }
  /// Each function once, however many units repeat an inline one.
  llvm::ArrayRef<const Function *> functions() const { return Functions; }
  bool usesIntercommunicators() const;
  bool usesSessions() const;
  /// Whether no unit, parsed or not, can hold the body of \p Called. That is
  /// null for a call through an unknown pointer.
  bool isOutOfSight(const Callee *Called) const;

  /// Lets only some functions be roots; the others are analysed for those.
  void focusOn(std::function<bool(const Function &)> Test) {
    IsInFocus = std::move(Test);
  }
  bool mayBeRoot(const Function &F) const { return !IsInFocus || IsInFocus(F); }

private:
  void linkFunctions(llvm::ArrayRef<Unit *> All, Equivalence &Same);

  std::vector<const Unit *> Units;
  std::vector<const Function *> Functions;
  llvm::StringSet<> Defined;
  bool HasMore;
  std::function<bool(const Function &)> IsInFocus;
};

} // namespace mpitc::ir

#endif // MPITC_IR_PROGRAM_H
