// The sides of an MPI call that move data, with the arguments that MPI ignores
// on this path left out. All routines then look alike to the rules: so many of
// a type at some offset of a buffer.

#ifndef MPITC_RULES_COMMON_TRANSFER_H
#define MPITC_RULES_COMMON_TRANSFER_H

#include "rules/common/Blame.h"

namespace mpitc::rules {

/// One side of a call; in a v or w collective, one rank's block of it.
struct Transfer {
  const flow::CallFact *Call = nullptr;
  const mpi::Side *Side = nullptr;
  /// Null for the target of an RMA call.
  const flow::Argument *Buffer = nullptr;
  flow::Operand Type;
  /// As the program gives it, and as often as the type lies in the buffer.
  flow::Value Count;
  flow::Int Copies;
  /// Where the first copy lies, in extents of the type or in bytes.
  flow::Int Start;
  bool StartsInBytes = false;
  /// The rank whose block this is, in a v or w collective.
  std::optional<unsigned> Block;
  /// False if only the root uses the side, and this may be another rank.
  bool IsCertain = true;
  bool ToNoProcess = false;

  /// Where the type of the buffer meets the datatype.
  Blame blameForTypes() const;
  /// Where the count and the memory itself meet them too.
  Blame blameForSizes() const;

  llvm::StringRef bufferAsWritten() const {
    return Call->Site->Arguments[Side->Buffer].Text;
  }
  const mpi::Side *rootSide() const { return Side->RootOnly ? Side : nullptr; }
  bool movesData() const {
    return !ToNoProcess && !(Copies.known() <= 0 && Copies.known());
  }
  /// Null if it is unknown, or the null handle.
  const flow::Datatype *datatype() const {
    return Type.datatype() && !Type.datatype()->isNull() ? Type.datatype()
                                                         : nullptr;
  }
};

using Transfers = llvm::ArrayRef<Transfer>;

std::vector<Transfer> transfersOf(const flow::CallFact &Call,
                                  flow::Algebra &Numbers);

/// Whether the path of \p Call has tested a value that was unpacked, which
/// tells the program what else its message holds.
bool dependsOnUnpacked(const flow::CallFact &Call, const flow::Trace &Facts);

/// The library whose header the call was compiled with.
inline const ir::Unit &unitOf(const flow::CallFact &Call) {
  return *Call.In->Function->Owner;
}

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_TRANSFER_H
