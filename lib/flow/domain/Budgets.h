// The limits that keep the analysis fast. Reaching one makes values unknown,
// and marks them so that no finding rests on them. The summary counts the
// limits that may have left a call unchecked; docs/architecture.md lists them
// all.

#ifndef MPITC_FLOW_DOMAIN_BUDGETS_H
#define MPITC_FLOW_DOMAIN_BUDGETS_H

#include <cstdint>

namespace mpitc::flow::budget {

/// Paths kept apart at one place: enough for a switch over all C types.
constexpr unsigned Paths = 16;
/// The cases that a join of paths keeps, and the decisions in each.
constexpr unsigned Cases = 8;
constexpr unsigned DecisionsOfCase = 12;

/// Iterations that run one by one in a loop that builds datatypes or takes
/// addresses. Records have far fewer members than this.
constexpr unsigned BuilderIterations = 256;
/// The same in any other loop, which is more likely to fill a buffer.
constexpr unsigned Iterations = 16;
/// Passes over a loop body in search of a state that no longer changes. Each
/// follows one more link in a chain of assignments.
constexpr unsigned WideningPasses = 8;
/// Calls within calls; also bounds the analyser's own stack.
constexpr unsigned CallDepth = 32;
/// The same among small functions that reach no datatype: enough for
/// allocators, accessors and constructors.
constexpr unsigned HelperDepth = 3;
/// Instructions up to which a helper without branches only forwards, and is not
/// counted in that depth: a tuple's `get` goes through one for each element.
constexpr unsigned ForwardingSize = 12;
/// Functions behind a virtual call or a pointer up to which each is tried.
constexpr unsigned Targets = 4;
/// Activations of one function at a time.
constexpr unsigned Recursion = 3;
/// Loops within loops; also bounds the analyser's own stack.
constexpr unsigned LoopDepth = 32;
/// Instructions for one call from a root. A callee that needs more is analysed
/// as a root of its own.
constexpr uint64_t CallSteps = 60'000;
/// Instructions up to which a callee is run for each call. A longer one is run
/// once for all the calls that tell it nothing.
constexpr uint64_t ShortCallSteps = 2'000;
/// Instructions after which a root keeps one path, unrolls no loop and follows
/// only short calls.
constexpr uint64_t SoftSteps = 400'000;
/// Instructions after which each loop gets one pass, and only the shortest
/// calls are followed. The rest of the root then costs as much as it is long.
constexpr uint64_t HardSteps = 2'000'000;
constexpr uint64_t ShortestCallSteps = 200;
/// Of a main program that is run again for each process of some small jobs.
constexpr uint64_t SmallJobSteps = 20'000;
/// Registers and objects that can be copied in the time of one instruction.
constexpr uint64_t ValuesPerStep = 32;
/// Elements read from an argument array, or written by one fill.
constexpr int64_t ArrayElements = 1024;
/// Nonblocking transfers that one path follows to their completion.
constexpr unsigned PendingTransfers = 32;
/// Terms of a sum and factors of a product; sizes of buffers have few.
constexpr unsigned Terms = 8;
constexpr unsigned Factors = 4;
/// Different types in one global or member up to which a use is judged with
/// each.
constexpr unsigned StoredTypes = 8;
/// Rounds in which the handles stored in globals and members reach their uses.
/// Each lets one more stored type be built on another.
constexpr unsigned SlotRounds = 3;
/// A round with fewer steps is over before workers would have started.
constexpr uint64_t StepsAlone = 400'000;

/// Functions that set one pointer in a global or a member, each of which is run
/// to learn the size of its block.
constexpr unsigned Setters = 24;
/// Allocations in all of those, and stores of any kind in one. Each allocation
/// is held against each store.
constexpr unsigned AllocationsOfSlot = 64;
constexpr unsigned LoggedWrites = 4096;
/// Ways to write one such size; loads on the way to each of its factors.
constexpr unsigned Formulas = 3;
constexpr unsigned RouteSteps = 4;
/// Globals and members that hold a factor of one size.
constexpr unsigned SlotsOfSize = 32;
/// Tables of pointers within each other, with the data that they lead to.
constexpr unsigned TableLevels = 4;

} // namespace mpitc::flow::budget

#endif // MPITC_FLOW_DOMAIN_BUDGETS_H
