#include "ir/Equivalence.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::ir;

void Equivalence::assume(const Function *A, const Function *B) {
  if (A && B && A != B && Equal.insert({A, B}).second)
    Pending.emplace_back(A, B);
}

bool Equivalence::sameLayout(const layout::Type *A, const layout::Type *B) {
  if (!A || !B || A == B)
    return A == B;
  if (A->Kind != B->Kind || !layout::sameType(*A, *B))
    return false;
  if ((!A->Element && A->Fields.empty()) || EqualLayouts.contains({A, B}))
    return true;
  const bool AreEqual =
      sameLayout(A->Element, B->Element) &&
      llvm::equal(A->Fields, B->Fields,
                  [&](const layout::Field &X, const layout::Field &Y) {
                    return X.Offset == Y.Offset && sameLayout(X.Type, Y.Type);
                  });
  if (AreEqual)
    EqualLayouts.insert({A, B});
  return AreEqual;
}

bool Equivalence::sameCallee(const Callee &A, const Callee &B) {
  assume(A.Body, B.Body);
  return A.LinkName == B.LinkName;
}

bool Equivalence::sameGlobal(const Global &A, const Global &B) {
  if (A.LinkName != B.LinkName)
    return false;
  // A declaration stands for whatever is defined.
  if (!A.IsDefined || !B.IsDefined)
    return sameLayout(&A.Declared.Type->withoutArrays(),
                      &B.Declared.Type->withoutArrays());
  assume(A.Initializer, B.Initializer);
  return A.Declared.Declared.key() == B.Declared.Declared.key() &&
         sameLayout(A.Declared.Type, B.Declared.Type);
}

bool Equivalence::sameCall(const Call &X, const Call &Y, Functions In) {
  auto Key = [](const Call &C) {
    return std::tuple(C.Kind, C.Routine, C.Callee == NoIndex, C.Target,
                      C.Repeatable, C.Where.Offset);
  };
  return Key(X) == Key(Y) &&
         llvm::equal(X.Arguments, Y.Arguments,
                     [](const Argument &A, const Argument &B) {
                       return A.Value == B.Value && A.Allows == B.Allows &&
                              A.Pitches == B.Pitches;
                     }) &&
         (X.Callee == NoIndex ||
          sameCallee(In.first->Owner->Callees[X.Callee],
                     In.second->Owner->Callees[Y.Callee]));
}

bool Equivalence::sameInstruction(const Instruction &X, const Instruction &Y,
                                  Functions In) {
  auto Key = [](const Instruction &I) {
    return std::tie(I.Kind, I.Variant, I.Result, I.A, I.B, I.C, I.Number);
  };
  if (Key(X) != Key(Y) || !sameLayout(X.Type, Y.Type))
    return false;
  const auto [A, B] = In;
  switch (X.Kind) {
  case Opcode::Call:
    return sameCall(A->Calls[X.Entry], B->Calls[Y.Entry], In);
  case Opcode::FunctionAddress:
  case Opcode::AtExit:
    return sameCallee(A->Owner->Callees[X.Entry], B->Owner->Callees[Y.Entry]);
  case Opcode::Global:
    return sameGlobal(A->Owner->Globals[X.Entry], B->Owner->Globals[Y.Entry]);
  case Opcode::Handle:
    return A->Literals[X.Entry].Datatype == B->Literals[Y.Entry].Datatype &&
           A->Literals[X.Entry].Operation == B->Literals[Y.Entry].Operation;
  case Opcode::Local:
    return X.Entry == Y.Entry &&
           sameLayout(A->Variables[X.Entry].Type, B->Variables[Y.Entry].Type);
  default:
    return true;
  }
}

bool Equivalence::sameBody(const Function &A, const Function &B) {
  auto SameBlock = [&](const Block &X, const Block &Y) {
    auto Key = [](const Exit &E) {
      return std::tie(E.Kind, E.Value, E.Target, E.Otherwise);
    };
    return Key(X.End) == Key(Y.End) &&
           llvm::equal(X.Instructions, Y.Instructions,
                       [&](const Instruction &I, const Instruction &J) {
                         return sameInstruction(I, J, {&A, &B});
                       });
  };
  // These decide what a predefined datatype means.
  auto Sizes = [](const Unit &U) {
    return std::tuple(U.Machine.Long.Size, U.Machine.LongDouble.Size,
                      U.Machine.WChar.Size, U.Machine.Pointer.Size,
                      U.IntegerSize, U.Library.OpenMPI);
  };
  return A.Where.key() == B.Where.key() && Sizes(*A.Owner) == Sizes(*B.Owner) &&
         llvm::equal(A.Blocks, B.Blocks, SameBlock);
}

bool Equivalence::finish(bool SoFar) {
  // The list grows meanwhile; chains of calls may be too deep for recursion.
  for (size_t Next = 0; SoFar && Next < Pending.size(); ++Next) {
    const Functions Both = Pending[Next];
    SoFar = !Unequal.contains(Both) && sameBody(*Both.first, *Both.second);
    if (!SoFar)
      Unequal.insert(Both);
  }
  if (!SoFar)
    for (const Functions &Assumed : Pending)
      Equal.erase(Assumed);
  Pending.clear();
  return SoFar;
}

bool Equivalence::holds(const Function &A, const Function &B) {
  assume(&A, &B);
  return finish(true);
}

bool Equivalence::holds(const Global &A, const Global &B) {
  return finish(sameGlobal(A, B));
}
