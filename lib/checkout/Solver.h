// Finds the fewest changes of macros under which a unit compiles a branch, or
// no longer does.

#ifndef MPITC_CHECKOUT_SOLVER_H
#define MPITC_CHECKOUT_SOLVER_H

#include "checkout/Trace.h"

namespace mpitc::checkout {

/// Which macros may be changed.
enum class Freedom : uint8_t {
  /// Those that a build file offers.
  Offered,
  /// Also those that only the code knows, if they do not describe the machine.
  Plausible,
  /// Also those whose value is not known.
  Doubtful,
};

class Solver {
public:
  /// \p Pinned are the macros that the user has chosen.
  Solver(const Checkout &Project, const Macros &Pinned, Freedom Allowed)
      : Project(Project), Pinned(Pinned), Allowed(Allowed) {}

  // Each gives the changes to the flags of \p From, none of which brings a new
  // `#error`; or nothing.
  std::optional<Macros> reach(const Trace &From, const Branch &Wanted);
  /// Through a directive that \p From skips.
  std::optional<Macros> reach(const Trace &From, const SourceText &Wanted);
  std::optional<Macros> avoid(const Trace &From, const Branch &Unwanted);
  /// Adds what every build sets together with one of the \p Changes, where both
  /// are among \p Names.
  void addCompanions(Macros &Changes, const llvm::StringSet<> &Names) const;

private:
  struct Change {
    llvm::StringRef Name;
    std::optional<std::string> Value;
  };
  using Attempt = std::shared_ptr<const Trace>;

  bool mayChange(const Change &Wanted, const Trace &From) const;
  std::vector<Change> candidatesFor(const Branch &Goal,
                                    const Trace &From) const;
  /// Null if \p Goal cannot be made taken, or not taken.
  Attempt solve(Attempt From, const Branch &Goal, bool Takes, unsigned Depth);
  /// The same for its own conditional only.
  Attempt decide(const Attempt &From, const Branch &Goal, bool Takes,
                 unsigned Depth);
  Attempt realize(const Attempt &From, const Change &Wanted, unsigned Depth);
  Attempt enter(Attempt From, const SourceText &Wanted, unsigned Depth);
  Attempt begin(const Trace &From);
  std::optional<Macros> finish(const Trace &From, Attempt Reached,
                               llvm::function_ref<bool(const Trace &)> IsMet);

  const Checkout &Project;
  const Macros &Pinned;
  const Freedom Allowed;
  int TracesLeft = 0;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_SOLVER_H
