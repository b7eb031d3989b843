// The sends and receives of some functions, as they are written. Rules pair
// these where no trace holds both ends, or where the engine has lost a count.

#ifndef MPITC_RULES_MESSAGES_TRAFFIC_H
#define MPITC_RULES_MESSAGES_TRAFFIC_H

#include "rules/messages/Messages.h"

namespace mpitc::rules {

/// A send or a receive; or a call that packs or unpacks, whose tag is zero.
struct End {
  /// An earlier message that holds the length of this one.
  struct Header {
    flow::WrittenValue Type, Tag;
    flow::AnnouncedCount Count;
    /// The messages from it to this one.
    size_t Distance = 1;
  };

  const ir::Function *In = nullptr;
  const ir::Call *Site = nullptr;
  const mpi::Side *Side = nullptr;
  flow::WrittenValue Count, Type, Tag, Peer;
  llvm::StringRef TagText, PeerText, CommText;
  std::optional<Header> Announced;

  llvm::StringRef text(int Position) const {
    return Site->Arguments[Position].Text;
  }
};
using Ends = llvm::SmallVector<End, 0>;

struct Traffic {
  Ends Sends, Receives;

  void addMessages(const ir::Function &F, Reporter &Out);
  void addPacking(const ir::Function &F, Reporter &Out);
};

/// The traffic of one trace's functions and units, each read once.
class TrafficTable {
public:
  using Reader = void (Traffic::*)(const ir::Function &, Reporter &);
  TrafficTable(Reader Add, Reporter &Out) : Add(Add), Out(Out) {}

  const Traffic &of(const ir::Function &F);
  const Traffic &of(const ir::Unit &U);
  /// Any edit makes a trace run again that has asked for this.
  const Traffic &ofProgram();

private:
  const Reader Add;
  Reporter &Out;
  std::map<const ir::Function *, Traffic> OfFunction;
  std::map<const ir::Unit *, Traffic> OfUnit;
  std::optional<Traffic> OfProgram;
};

bool isPointToPoint(const ir::Call &Site);
bool isPacking(const ir::Call &Site);
/// The end among \p All that \p Site is.
const End &endAt(const ir::Call &Site, const Ends &All);

bool takesAnyTag(const End &Receive);
bool tagsMayMatch(const End &Send, const End &Receive);
/// Whether the tags may match, and the datatypes read alike.
bool mayTake(const End &Receive, const End &Send);
/// Whether both have predefined datatypes, whose elements are not alike.
bool differInType(const End &Send, const End &Receive);
/// Above zero if \p Send is the longer, and below if it is the shorter. Nothing
/// unless \p Receive may take its header, and both make their counts from that.
std::optional<int64_t> announcedExcess(const End &Send, const End &Receive);
/// The same, or by the names in the two counts.
std::optional<int64_t> excessOf(const End &Send, const End &Receive);

/// Whether some other call is written for just the constant tag and count that
/// \p Call sends, and has no other sender.
bool hasOwnReceiver(const flow::CallFact &Call, Reporter &Out);

/// Says how long the two are, in the program's words.
std::string describeBoth(const End &Send, const End &Receive);
/// Reports \p Sent against a \p Receive that need not be in the trace.
void reportAtSend(const Transfer &Sent, const End &Receive,
                  const Disagreement &Found, Reporter &Out);

} // namespace mpitc::rules

#endif // MPITC_RULES_MESSAGES_TRAFFIC_H
