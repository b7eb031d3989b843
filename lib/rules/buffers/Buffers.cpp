// Works out which memory a transfer describes, and hands it to the rules about
// buffers.

#include "rules/buffers/Buffers.h"

#include "rules/fixes/TextUses.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Int;

void rules::checkPlacement(const Placement &P, Reporter &Out) {
  Out.Uses.noteBuffer(P, Out.numbers());
  P.Type.Named ? checkPredefined(P, Out) : checkDerived(P, Out);
  checkByteCount(P, Out);
  checkArrayStride(P, Out);
  // The size of a record with a descriptor depends on the compiler, so the type
  // must have been fitted to it.
  if (!P.At.View || !P.At.View->descriptorOffset() ||
      P.Type.Map->bounds(typemap::Dialect::Standard).extent() ==
          P.At.View->Size)
    checkOverrun(P, Out);
  checkNextMember(P, Out);
}

static void checkMemory(const Transfer &T, Reporter &Out) {
  const flow::Datatype *Type = T.datatype();
  // A target lies in its window, and blocks at addresses lie where those say.
  if (!T.Buffer || !T.Buffer->object() || Type->HasAddresses)
    return;

  flow::Value At = *T.Buffer;
  // A cast of a `void *` does not change the number that it leads to.
  if (const ir::Variable *Declared = At.object()->Declared;
      Declared && At.View && !unitOf(*T.Call).IsFortran &&
      T.Call->Site->Arguments[T.Side->Buffer].Untyped &&
      layout::uniformScalar(*Declared->Type) == Declared->Type &&
      !Declared->Type->isByte() && At.Number == Int{} && !At.View->isRecord())
    At.View = Declared->Type;
  if (T.Start != Int{}) {
    const typemap::Number Unit =
        T.StartsInBytes
            ? 1
            : flow::agreedOn(*Type->Map, std::mem_fn(&typemap::Bounds::extent));
    const Int Bytes = Unit ? Out.numbers().addMultiple({}, T.Start, *Unit)
                           : Out.numbers().unknown();
    At.Number = Out.numbers().add(At.Number, Bytes);
    // Blocks of their own types may lie on any member of a record.
    if (At.View && T.StartsInBytes) {
      if (Bytes.known() && At.View->isRecord())
        At.ViewOffset = llvm::mod(
            At.ViewOffset + Bytes.Constant % At.View->Size, At.View->Size);
      else if (At.View->isRecord())
        At.dropView();
    }
  }
  checkPlacement({T, At, T.Buffer->ObjectSize, *Type, T.Count, T.Copies,
                  T.Type.SourceLiteral},
                 Out);
}

void rules::checkBuffers(const flow::CallFact &Call, Transfers Sides,
                         Reporter &Out) {
  checkRecordBlocks(Call, Out);
  for (const Transfer &T : Sides) {
    if (T.movesData() && T.datatype()) {
      checkAddresses(T, Out);
      checkMemory(T, Out);
      checkGenericBuffer(T, Out);
      checkOverlap(T, Out);
      checkPendingSlices(T, Out);
    }
    checkMeasuredBlock(T, Out);
  }
  checkTemporaryBuffers(Call, Sides, Out);
  checkOverlapOfBlocks(Call, Sides, Out);
  checkWindowFits(Call, Sides, Out);
  checkWindowType(Call, Sides, Out);
  checkPackedRoom(Call, Out);
  checkAddressDifference(Call, Out);
}
