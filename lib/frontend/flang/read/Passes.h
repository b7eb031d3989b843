// Runs Flang's semantics so that an error costs no more than its statement.

#ifndef MPITC_FRONTEND_FLANG_READ_PASSES_H
#define MPITC_FRONTEND_FLANG_READ_PASSES_H

#include "flang/Parser/parse-tree.h"
#include "flang/Semantics/semantics.h"
#include "llvm/ADT/StringSet.h"

namespace mpitc::fortran {

/// Treats the \p Outlines as Flang does module files, which spares them the
/// checks of their declarations. Those take longer than all the rest.
void resolveAsModuleFiles(Fortran::semantics::SemanticsContext &Context,
                          Fortran::parser::Program &Outlines);

/// Resolves the names of \p Whole and types its expressions. \p IsIncomplete if
/// some of its text is missing.
void resolveProgram(Fortran::semantics::SemanticsContext &Context,
                    Fortran::parser::Program &Whole, bool IsIncomplete);

/// Flang cannot lay out equivalenced arrays whose bounds it does not know.
/// \p Names gets those in the statements that are removed.
void removeEquivalences(Fortran::parser::Program &Whole,
                        llvm::StringSet<> &Names);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_READ_PASSES_H
