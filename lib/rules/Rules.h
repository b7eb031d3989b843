// The rules. Each looks at facts and reports to a Reporter; Run.cpp calls them.

#ifndef MPITC_RULES_RULES_H
#define MPITC_RULES_RULES_H

#include "ir/Program.h"
#include "rules/Reporter.h"
#include "rules/Transfer.h"

namespace mpitc::rules {

using Transfers = llvm::ArrayRef<Transfer>;

// Rules about one call.
void checkAddressWidths(const flow::CallFact &Call, Reporter &Out);
void checkCountOverflow(const flow::CallFact &Call, Transfers Sides,
                        Reporter &Out);
void checkArguments(const flow::CallFact &Call, Transfers Sides, Reporter &Out);
void checkHandles(const flow::CallFact &Call, Transfers Sides, Reporter &Out);
void checkRemovedMarkers(const flow::CallFact &Call, Reporter &Out);
void checkRecordBlocks(const flow::CallFact &Call, Reporter &Out);
void checkReductionOp(const flow::CallFact &Call, Transfers Sides,
                      Reporter &Out);
void checkFileView(const flow::CallFact &Call, Transfers Sides, Reporter &Out);
void checkLibraryDefects(const flow::CallFact &Call, Transfers Sides,
                         Reporter &Out);
void checkTemporaryBuffers(const flow::CallFact &Call, Transfers Sides,
                           Reporter &Out);
void checkOverlapOfBlocks(const flow::CallFact &Call, Transfers Sides,
                          Reporter &Out);
void checkSidesMatch(const flow::CallFact &Call, Reporter &Out);
void checkWindowFits(const flow::CallFact &Call, Transfers Sides,
                     Reporter &Out);

// Rules about one side of a call.
void checkOverlap(const Transfer &T, Reporter &Out);
/// Finds the memory that the side describes, and applies the rules below to it.
void checkMemory(const Transfer &T, Reporter &Out);
/// Returns whether the side, whose type is known, lies elsewhere than in its
/// buffer: in a window, or where the addresses in the type say.
bool checkAddresses(const Transfer &T, Reporter &Out);

/// Copies of a type at one place in memory. A type whose displacements are
/// addresses has one for each block.
struct Placement {
  const Transfer &Of;
  /// A pointer into an object.
  flow::Value At;
  std::optional<flow::Int> ObjectSize;
  const flow::Datatype &Type;
  flow::Value Count;
  flow::Int Copies;
  /// Where the handle of Type is written, if it is a predefined one.
  const ir::Literal *Spelled = nullptr;
  /// How messages call the memory.
  std::string Name;
};

void checkPlacement(const Placement &P, Reporter &Out);
// Each returns whether it has found a fault that explains any other.
bool checkPredefined(const Placement &P, Reporter &Out);
bool checkDerived(const Placement &P, Reporter &Out);
void checkOverrun(const Placement &P, Reporter &Out);

/// The gravest fault that is reported where \p Type, or a part of it, is built.
std::optional<Level> faultInBlocks(const flow::Datatype &Type, Reporter &Out);

/// How the message of \p From fails to fit \p To, if it does.
struct Disagreement {
  Level How = Level::Default;
  std::string Text;
};
std::optional<Disagreement> compareMessages(const Transfer &From,
                                            const Transfer &To,
                                            bool MustBeEqual, Reporter &Out);

// Rules about a whole trace, and about the program.
void checkPairs(Reporter &Out);
void checkLeaks(Reporter &Out);
void checkObsoleteUses(const ir::Program &Whole, std::vector<Finding> &Out);

} // namespace mpitc::rules

#endif // MPITC_RULES_RULES_H
