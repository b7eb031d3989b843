// The part of Memory that knows which objects may be the same memory. Only a
// variable and an unknown pointer are ever taken for each other, and only where
// their types agree.

#include "flow/memory/Memory.h"

using namespace mpitc;
using namespace mpitc::flow;

/// Whether the unknown pointer to \p Unknown may lead into \p Variable.
static bool mayLeadTo(const Object &Unknown, const Object &Variable,
                      const Contents *Held) {
  if (Unknown.Kind != Object::Form::Foreign || Unknown.Size ||
      !Variable.Declared)
    return false;
  // A pointer leads to no local that is younger than itself.
  return Variable.Global ? !Variable.Global->IsConstant
                         : Held && Held->Exposed && Variable.Id < Unknown.Id;
}

/// Whether \p Through, which sees a \p Stored, may be what lies at \p Offset of
/// a
/// \p Whole.
static bool mayLieAt(const Value &Through, const layout::Type &Stored,
                     const layout::Type &Whole, int64_t Offset) {
  if (Through.View && Through.View->isRecord())
    return Offset >= Through.ViewOffset &&
           layout::hasSubobject(Whole, Offset - Through.ViewOffset,
                                *Through.View);
  // A pointer with an index leads into an array.
  const layout::Leaf At = layout::leafAt(Whole, Offset);
  return At.Type && At.Type->Size == Stored.Size &&
         (At.Type->Kind == Stored.Kind ||
          (At.Type->isInteger() && Stored.isInteger())) &&
         (At.InArray || Through.Number == Int{});
}

void Memory::forgetAliases(State &S, const Value &Pointer,
                           const layout::Type &Type) {
  const Object *Into = Pointer.object();
  if (!Into || (Into->Kind != Object::Form::Foreign && !Into->Declared))
    return;
  const Contents *Held = S.find(*Into);
  if (Into->Kind == Object::Form::Local && !(Held && Held->Exposed))
    return;

  const int64_t InRecord =
      Pointer.View && Pointer.View->isRecord() ? Pointer.ViewOffset : 0;
  llvm::SmallVector<std::pair<const Object *, int64_t>, 4> Stale;
  for (const State::Entry &E : S.Objects) {
    const bool IsVariable = mayLeadTo(*Into, *E.Object, E.Holds.get());
    if (!IsVariable && !mayLeadTo(*E.Object, *Into, Held))
      continue;
    // What an unknown pointer leads to has no type, only cells.
    for (const Cell &C : E.Holds->Cells)
      if (C.Size == Type.Size && C.Offset >= 0 && !isStretch(C.Holds) &&
          (IsVariable
               ? mayLieAt(Pointer, Type, *E.Object->Declared->Type, C.Offset)
               : C.Offset == 0 || C.Offset == InRecord))
        Stale.emplace_back(E.Object, C.Offset);
  }
  for (const auto &[Other, Offset] : Stale)
    forgetRange(S, *Other, Offset, Type.Size);
}
