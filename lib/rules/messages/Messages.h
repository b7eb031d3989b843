// The rules about what a message means: to its other end, to an operation and
// to the view of a file.

#ifndef MPITC_RULES_MESSAGES_MESSAGES_H
#define MPITC_RULES_MESSAGES_MESSAGES_H

#include "rules/common/Reporter.h"
#include "rules/common/Transfer.h"

namespace mpitc::rules {

class TrafficTable;

void checkReductionOp(const flow::CallFact &Call, Transfers Sides,
                      Reporter &Out);
void checkUserOperation(const flow::CallFact &Call, Transfers Sides,
                        Reporter &Out);
void checkStatusType(const flow::CallFact &Call, Reporter &Out);
void checkFileView(const flow::CallFact &Call, Transfers Sides, Reporter &Out);
void checkSidesMatch(const flow::CallFact &Call, Reporter &Out);
/// Of the whole trace.
void checkPairs(Reporter &Out);
void pairMessages(Transfers Sends, Transfers Receives, Reporter &Out);
void checkLongerSends(Transfers Sends, Transfers Receives, Reporter &Out);
void checkNamedRanks(Transfers Sends, Transfers Receives, Reporter &Out);
/// These eight add what only the text of the calls shows.
void checkWrittenSends(Transfers Sends, Transfers Receives, TrafficTable &Table,
                       Reporter &Out);
void checkOwnTags(Transfers Sends, TrafficTable &Table, Reporter &Out);
void checkMirroredSends(Transfers Sends, Transfers Receives,
                        TrafficTable &Table, Reporter &Out);
void checkWrittenTypes(Transfers Sends, Transfers Receives, TrafficTable &Table,
                       Reporter &Out);
void checkMirroredSides(const flow::CallFact &Call, Transfers Sides,
                        Reporter &Out);
void checkPackedLengths(Reporter &Out);
void checkWrittenBroadcasts(Transfers Broadcasts, Reporter &Out);
void checkWrittenSides(const flow::CallFact &Call, Transfers Sides,
                       Reporter &Out);
/// What is packed into the buffer of \p From is unpacked from that of \p To.
void checkUnpacking(const Transfer &From, const Transfer &To, Reporter &Out);

/// Whether the two differ in name only, so that the right bits arrive here.
bool sameRepresentation(const mpi::Predefined &A, const mpi::Predefined &B,
                        const mpi::Target &Machine);

/// How the message of \p From fails to fit \p To, if it does.
struct Disagreement {
  Level Severity = Level::Default;
  std::string Text;
  /// It rests on unknowns that two processes are taken to have alike.
  bool NeedsPeersAlike = false;
};
std::optional<Disagreement> compareMessages(const Transfer &From,
                                            const Transfer &To,
                                            bool MustBeEqual, Reporter &Out);
/// The same for calls of two processes with one datatype, whose counts are
/// unknown but a constant apart. If the two do the same to the same array,
/// which makes them \p IsSymmetric, even a length of their own is likely to be
/// alike.
std::optional<Disagreement> compareCounts(const Transfer &From,
                                          const Transfer &To, bool IsSymmetric,
                                          Reporter &Out);
/// The count and the datatype of a \p Side, in the program's own words.
std::string describeAsWritten(const ir::Call &Site, const mpi::Side &Side);
/// The same of what is sent and of what is expected.
std::string describeBothAsWritten(const ir::Call &Sender, const mpi::Side &From,
                                  const ir::Call &Receiver,
                                  const mpi::Side &To);
/// Reports at \p At, with \p Partner as the name of the \p Other call.
void reportPair(const Transfer &At, const Transfer &Other,
                const Disagreement &Found, llvm::StringRef Partner,
                Reporter &Out);
/// Where the count and the datatype of \p T are decided.
Blame blameForMessage(const Transfer &T);
/// \p Found takes \p T to fit its own buffer.
void restOnMessage(Finding &Found, const Transfer &T);

} // namespace mpitc::rules

#endif // MPITC_RULES_MESSAGES_MESSAGES_H
