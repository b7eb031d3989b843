// When a call is missed or misjudged, the question is whether the front end,
// the engine or the prover lost it. These print what each hands to the next.

#ifndef MPITC_DUMP_DUMP_H
#define MPITC_DUMP_DUMP_H

#include "diagnostics/Finding.h"
#include "ir/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace mpitc::dump {

/// Gives "file:line" for a place that has a file.
using Locator = llvm::function_ref<std::string(ir::Span)>;

void printFunctions(const ir::Program &Whole, Locator Locate,
                    llvm::raw_ostream &Out);

/// Runs the engine again. Then lists the \p Withheld findings with their notes.
void printFacts(const ir::Program &Whole,
                llvm::ArrayRef<diagnostics::Finding> Withheld, Locator Locate,
                llvm::raw_ostream &Out);

} // namespace mpitc::dump

#endif // MPITC_DUMP_DUMP_H
