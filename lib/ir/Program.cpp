#include "ir/Program.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mpitc;
using namespace mpitc::ir;

/// Whether two bodies are the same code: an inline function, or a file that is
/// compiled twice. Different macros may make even those disagree.
static bool sameCode(const Function &A, const Function &B) {
  auto SameInstruction = [&](const Instruction &X, const Instruction &Y) {
    if (X.Does != Y.Does || X.How != Y.How || X.Number != Y.Number ||
        !X.Type != !Y.Type || (X.Type && !layout::sameType(*X.Type, *Y.Type)))
      return false;
    if (X.Does == Opcode::Call)
      return A.Calls[X.Entry].Routine == B.Calls[Y.Entry].Routine;
    return X.Does != Opcode::Handle ||
           (A.Literals[X.Entry].Datatype == B.Literals[Y.Entry].Datatype &&
            A.Literals[X.Entry].Operation == B.Literals[Y.Entry].Operation);
  };
  return A.Where.key() == B.Where.key() &&
         llvm::equal(A.Blocks, B.Blocks, [&](const Block &X, const Block &Y) {
           return X.End.Is == Y.End.Is && X.End.Target == Y.End.Target &&
                  llvm::equal(X.Instructions, Y.Instructions, SameInstruction);
         });
}

void Program::linkFunctions(llvm::ArrayRef<Unit *> All) {
  struct Definitions {
    const Callee *First = nullptr;
    bool Ambiguous = false;
  };
  llvm::StringMap<Definitions> ByName;
  llvm::DenseSet<const Function *> Repeats;
  for (Unit *U : All)
    for (Callee &C : U->Callees) {
      C.Linked = C.Body;
      if (!C.IsDefined || C.LinkName.empty())
        continue;
      Defined.insert(C.LinkName);
      Definitions &Known = ByName[C.LinkName];
      if (!Known.First) {
        Known.First = &C;
      } else if (C.Body && Known.First->Body &&
                 sameCode(*C.Body, *Known.First->Body)) {
        C.Linked = Known.First->Body;
        Repeats.insert(C.Body);
      } else {
        Known.Ambiguous = true;
      }
    }

  for (Unit *U : All) {
    for (Callee &C : U->Callees)
      if (auto Found = ByName.find(C.LinkName);
          !C.IsDefined && Found != ByName.end() && !Found->second.Ambiguous)
        C.Linked = Found->second.First->Body;
    for (const Function &F : U->Functions)
      if (!Repeats.contains(&F))
        Functions.push_back(&F);
  }
}

static void linkGlobals(llvm::ArrayRef<Unit *> All) {
  llvm::StringMap<llvm::SmallVector<Global *, 2>> ByName;
  for (Unit *U : All)
    for (Global &G : U->Globals) {
      G.Linked = &G;
      if (!G.LinkName.empty())
        ByName[G.LinkName].push_back(&G);
    }

  for (auto &Entry : ByName) {
    const Global *Chosen = Entry.second.front();
    bool Ambiguous = false;
    for (const Global *G : Entry.second) {
      if (G->IsCommon && G->Declared.Type->Size > Chosen->Declared.Type->Size)
        Chosen = G;
      if (!G->IsDefined || G == Chosen)
        continue;
      if (!Chosen->IsDefined)
        Chosen = G;
      else if (G->Declared.Declared.key() != Chosen->Declared.Declared.key() ||
               !layout::sameType(*G->Declared.Type, *Chosen->Declared.Type))
        Ambiguous = true;
    }
    if (Ambiguous)
      continue;
    // `extern double grid[];` has the elements of its definition but no size.
    for (Global *G : Entry.second)
      if (G->IsCommon ||
          layout::sameType(G->Declared.Type->withoutArrays(),
                           Chosen->Declared.Type->withoutArrays()))
        G->Linked = Chosen;
  }
}

Program::Program(llvm::ArrayRef<Unit *> All, bool HasMore)
    : Units(All.begin(), All.end()), HasMore(HasMore) {
  linkFunctions(All);
  linkGlobals(All);
}

bool Program::isOutOfSight(const Callee *Called) const {
  return !HasMore &&
         (Called ? !Called->IsDefined && !Defined.contains(Called->LinkName)
                 : Units.size() == 1);
}

bool Program::usesIntercommunicators() const {
  return llvm::any_of(Units,
                      [](const Unit *U) { return U->UsesIntercommunicators; });
}
