// One quick walk over the program's functions, to find the few that are worth
// lowering. On its way it shows each name to ObsoleteUses.

#ifndef MPITC_FRONTEND_CLANG_SURVEY_H
#define MPITC_FRONTEND_CLANG_SURVEY_H

#include "frontend/clang/BufferVariables.h"
#include "frontend/clang/Damage.h"
#include "frontend/clang/ObsoleteUses.h"
#include "frontend/clang/ParseWatcher.h"
#include "frontend/clang/TextVariables.h"
#include "models/Models.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mpitc::frontend {

/// Visits each statement and expression under \p Root, parents first, but not
/// the bodies of lambdas. It needs no stack, however deep the code.
void forEachNode(const clang::Stmt *Root,
                 llvm::function_ref<void(const clang::Stmt &)> Visit);

/// A call as it is written, which Clang may not have resolved or accepted.
struct WrittenCall {
  const clang::Expr *Whole = nullptr, *Name = nullptr;
  const clang::FunctionDecl *Callee = nullptr;
  llvm::ArrayRef<const clang::Expr *> Arguments;
};
/// Nothing unless \p E calls a function whose name leaves no choice.
std::optional<WrittenCall> asCall(const clang::Expr &E);

/// Whether \p Call goes through a pointer, with what may be a buffer or a
/// datatype.
bool passesMessageToPointer(const clang::CallExpr &Call, const MpiHeader &Mpi);

class Survey {
public:
  struct MpiCall {
    const clang::Expr *Call = nullptr;
    const mpi::Routine *Routine = nullptr;
  };

  /// Of a function, or of the initializer of a global.
  struct Summary {
    /// Null for a function that is only declared.
    const clang::Decl *Definition = nullptr;
    unsigned Nodes = 0;
    /// It, or something that it calls, mentions a datatype.
    bool IsRelevant = false;
    /// It, or something that it calls, calls a function of another unit.
    bool CallsOut = false;
    /// It may hand a message to a function behind a pointer.
    bool CallsPointer = false;
    /// It turns an address into an integer.
    bool TakesAddresses = false;
    /// See BufferVariables::changes(); or it may store the rank.
    bool ChangesBuffer = false;
    /// It may limit the number of ranks that the program runs on.
    bool AsksForSize = false;
    bool IsPattern = false;
    bool HasErrors = false;
    /// Of a function. Nothing if it has errors, and what they cost is not
    /// known.
    std::optional<Damage> Lost;
    std::vector<const clang::Decl *> Uses;
    std::vector<MpiCall> MpiCalls;
  };

  /// See LoweringOptions for \p Precompiled.
  Survey(clang::ASTContext &Context, MpiHeader &Mpi, Spans &Places,
         const ParseWatcher &Parse, const models::Models &UserModels,
         std::optional<llvm::ArrayRef<const clang::Decl *>> Precompiled,
         ir::Unit &Output);

  /// By canonical declaration, in the order of the source.
  using Summaries = llvm::MapVector<const clang::Decl *, Summary>;
  const Summaries &summaries() const { return All; }
  /// Null for what belongs to MPI or to the standard library.
  const Summary *find(const clang::Decl &D) const;
  /// The MPI routines that are named other than in a call.
  llvm::ArrayRef<const clang::FunctionDecl *> addressedRoutines() const {
    return Addressed.getArrayRef();
  }
  /// The user's model of \p F; or else a shipped one, if the program does not
  /// declare it itself.
  const models::Model *modelFor(const clang::FunctionDecl &F) const;
  /// The same, if it stands for a routine of MPI.
  const models::Model *wrapperFor(const clang::FunctionDecl &F) const;
  const BufferVariables &buffers() const { return Buffers; }
  const TextVariables &texts() const { return Texts; }

  /// Whether the name at \p Where is part of the code that was surveyed.
  bool hasSeen(clang::SourceLocation Where) const {
    return MpiNames.contains(Where);
  }
  /// Whether code that is lost may use \p D.
  bool mayHaveLostUse(const clang::NamedDecl &D) const {
    return LostNames.contains(D.getIdentifier());
  }

private:
  void assessDamage(const clang::FunctionDecl &F, Summary &Into);
  void walk(const clang::Decl &D);
  void add(const clang::Decl &D);
  Summary summarise(const clang::Decl &D);
  void note(const clang::Stmt &Node, Summary &Into);
  void noteCall(const WrittenCall &Call, Summary &Into);
  void noteName(const clang::NamedDecl &Named, clang::SourceLocation Where,
                Summary &Into);
  void spread(bool Summary::*Flag);

  clang::ASTContext &Context;
  MpiHeader &Mpi;
  const ParseWatcher &Parse;
  const models::Models &UserModels;
  ir::Unit &Output;
  ObsoleteUses Obsolete;
  BufferVariables Buffers;
  TextVariables Texts;
  Summaries All;
  llvm::SmallSetVector<const clang::FunctionDecl *, 4> Addressed;
  /// The same for the program's own functions.
  llvm::DenseSet<const clang::Decl *> AddressTaken;
  llvm::DenseSet<clang::SourceLocation> MpiNames;
  llvm::DenseSet<const clang::IdentifierInfo *> LostNames;
  const clang::Expr *LastCallee = nullptr;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_SURVEY_H
