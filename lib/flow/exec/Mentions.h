// Some questions are about all that a program does with a global or a member,
// and running every function would take too long. This reads off a function's
// instructions, in their order, which slot each register has to do with.

#ifndef MPITC_FLOW_EXEC_MENTIONS_H
#define MPITC_FLOW_EXEC_MENTIONS_H

#include "flow/memory/Slots.h"

namespace mpitc::flow {

/// What a register has to do with a slot.
struct Mention {
  /// More and Less are computed from the Content.
  enum class Form : uint8_t { Address, Content, More, Less, Zero };

  Form Kind = Form::Address;
  SlotName Slot;
  /// Of the global or the member, as the program writes it.
  llvm::StringRef Name;
};

/// One for each register of a function.
using Mentions = std::vector<std::optional<Mention>>;

/// That of the result of \p I, whose operands are \p Known.
std::optional<Mention> mentionBy(const ir::Instruction &I,
                                 const ir::Function &In, const Mentions &Known);

} // namespace mpitc::flow

#endif // MPITC_FLOW_EXEC_MENTIONS_H
