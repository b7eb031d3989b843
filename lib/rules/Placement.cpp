#include "rules/Placement.h"
#include "rules/Fixes.h"
#include "rules/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using Form = Clash::Form;

const mpi::Operation *rules::operationOf(const flow::CallFact &Call) {
  const flow::Argument *Op = Call.find(mpi::Role::Op);
  return Op ? Op->operation() : nullptr;
}

std::string rules::nameOfType(const Placement &P) {
  return P.Type.Named ? P.Type.Named->Name.str() : nameOfType(P.Of);
}

std::optional<Overlay> rules::overlayOf(const Placement &P,
                                        flow::Algebra &Numbers) {
  const layout::Type *Memory = P.At.View;
  int64_t Offset = P.At.ViewOffset;
  if (Memory && P.At.Inexact)
    Memory = layout::leafAt(*Memory, std::exchange(Offset, 0)).Is;
  if (!Memory)
    return std::nullopt;

  Overlay Over{*Memory, unitOf(*P.Of.Call).Machine, Offset, P.Copies.known()};
  // A block that is no whole number of records is a header and its payload,
  // and nothing is known of that.
  if (P.ObjectSize && Memory->isRecord() && !P.At.object()->Declared)
    Over.Repeats =
        Numbers.divideExactly(*P.ObjectSize, Memory->Size).has_value();
  if (Memory->isRecord() && !P.At.object()->Declared && Offset == 0 &&
      P.At.Number == flow::Int{Memory->Size} &&
      (!P.ObjectSize || !Over.Repeats))
    return std::nullopt;
  // So is a table of rows that is followed by exactly the data.
  if (const typemap::Number Each = P.Type.Map->size();
      Each && Memory->Is == layout::Kind::Pointer && !P.At.object()->Declared &&
      P.At.Number != flow::Int{} &&
      P.ObjectSize == Numbers.addMultiple(P.At.Number, P.Copies, *Each))
    return std::nullopt;
  const mpi::Operation *Op = operationOf(*P.Of.Call);
  Over.CharsAreBytes = !Op || Op->Kind >= mpi::OperationKind::Logical;
  Over.TextIsBytes = !P.Type.Named || P.Count.CountsBytes || !Over.Copies ||
                     (Offset == 0 && *Over.Copies % Memory->Size == 0);
  return Over;
}

std::optional<Clash> rules::clashOf(const Placement &P, const Overlay &Over,
                                    typemap::Dialect In) {
  const std::optional<Clash> Found = findClash(*P.Type.Map, In, Over);
  // Old Fortran carves arrays of any type out of one work array.
  if (const ir::Argument &Given = P.Of.Call->Site->Arguments[P.Of.Side->Buffer];
      Found && Given.Untyped && Given.Type &&
      !layout::hasSubobject(Over.Memory, Over.Offset, *Given.Type) &&
      !findClash(*P.Type.Map, In, {*Given.Type, Over.Machine, 0, Over.Copies}))
    return std::nullopt;
  const ir::Variable *Declared = P.At.object()->Declared;
  if (!Found || !Declared || !P.At.Number.known())
    return Found;
  const layout::Type &Real = Declared->Type->withoutArrays();
  if (Real.isByte() || !Real.hasSize() || Real.Is == layout::Kind::Union ||
      layout::sameType(Real, Over.Memory))
    return Found;
  const Overlay Under{Real, Over.Machine, P.At.Number.Constant, Over.Copies};
  return findClash(*P.Type.Map, In, Under) ? Found : std::nullopt;
}

Finding &rules::reportAt(const Placement &P, Check Of, Level How,
                         std::string Message, Reporter &Out) {
  const flow::CallFact &Call = *P.Of.Call;
  Finding &Found = Out.report(Call, Of, How, std::move(Message),
                              Of == Check::BufferOverrun && !P.Of.IsCertain
                                  ? Evidence::Root
                                  : Evidence::Values);
  const flow::Datatype &Whole = *P.Of.datatype();
  Found.Cause = causeOf(Call, Whole, P.Of.Type.Spelled);
  if (Whole.Built && P.At.View)
    Found.Cause += P.At.View->Canonical;
  noteOrigin(Found, Call, Whole, P.Of.Type.Spelled);
  noteObject(Found, P.At);

  // What the call's own types say needs no caller, and so no guess about it.
  const bool NeedsCaller =
      Of == Check::BufferOverrun
          ? P.At.object()->MadeIn != Call.In
          : Call.Site->Arguments[P.Of.Side->Buffer].Untyped;
  if (NeedsCaller && P.Of.Buffer->object())
    Out.concerns(*P.Of.Buffer);
  return Found;
}

void rules::reportElements(const Placement &P, const Clash &Found,
                           const layout::Type &Memory, Reporter &Out) {
  // Code that asks whether the library has the type knows what it is doing.
  if (Found.Is == Form::Foreign && Out.Facts.Probed.contains(Found.Element))
    return;
  const llvm::StringRef Element = Found.Element->Name;
  const layout::Type *Scalar = Found.On.Is;
  const std::string Subject =
      P.Type.Named == Found.Element
          ? Element.str()
          : formatv("the {0} in {1}", Element, nameOfType(P.Of)).str();
  std::string Message =
      Found.On.Member || !Scalar
          ? formatv("{0} lies {1}", Subject, explain(Found, Memory)).str()
          : formatv("{0} holds {1}, but is described by {2}", P.Name,
                    describe(*Scalar), Subject)
                .str();

  const mpi::Operation *Op = operationOf(*P.Of.Call);
  Level How = Found.level();
  if (Found.Is == Form::Foreign) {
    Message +=
        Memory.isFortran()
            ? ", a C datatype"
            : ", a Fortran datatype that a library without Fortran lacks";
  } else if (Found.Is == Form::Signedness) {
    Message += ", which differs in signedness";
    if (Op && (Op->Kind == mpi::OperationKind::Order ||
               Op->Kind == mpi::OperationKind::Location)) {
      Message += formatv(" and so changes the result of {0}", Op->Name);
      How = Level::Default;
    }
  } else if (Found.Is == Form::Name) {
    Message += ", which is the same on this target only";
  } else if (Scalar && Scalar->Size != Found.ElementSize) {
    Message += formatv(" ({0} against {1})", counted(Scalar->Size, "byte"),
                       Found.ElementSize);
  }

  // Another element mends neither a pair nor a count that leaves its member.
  const bool FitsAll =
      Scalar && P.Type.Map->Uniform == Found.Element &&
      Found.Offset == P.At.ViewOffset &&
      (!Found.On.Member || layout::uniformScalar(Memory) ||
       (Found.InFirstCopy &&
        P.Copies.known().value_or(1) <=
            (Found.On.MemberEnd - Found.Offset) / Scalar->Size));
  const mpi::Predefined *Right = FitsAll ? predefinedFor(*Scalar) : nullptr;
  if (Right && Right != Found.Element)
    Message += formatv("; use {0}", Right->Name);
  Finding &Made = reportAt(
      P, Found.Is == Form::Foreign ? Check::ForeignType : Check::BufferType,
      How, Message, Out);
  // In `2 * n`, the count may already be that of the narrower elements.
  const bool MayCountParts =
      Right && Scalar->Size > Found.ElementSize && !P.Copies.known() &&
      Out.numbers().divideExactly(
          P.Copies, llvm::divideCeil(Scalar->Size,
                                     std::max<int64_t>(Found.ElementSize, 1)));
  if (Right && Right != Found.Element && !P.Count.CountsBytes && !MayCountParts)
    Made.Remedy =
        P.Type.Named
            ? replaceType(*P.Of.Call, P.Spelled, *Scalar)
            : replaceType(*P.Type.Built, spellingOfElement(P.Type), *Scalar);
}

void rules::reportPointer(const Placement &P, const Clash &Found,
                          const layout::Type &Memory, Reporter &Out) {
  const std::string Type = nameOfType(P);
  const bool IsValue = Found.Is == Form::PointerValue;
  Finding &Made =
      reportAt(P, Check::PointerMember, Found.level(),
               formatv("{0} lies {1}; {2}", Type, explain(Found, Memory),
                       IsValue ? "the address means nothing in another process"
                       : Memory.isFortran()
                           ? "MPI moves the descriptor, not the data"
                           : "MPI moves the address, not what it leads to"),
               Out);
  Made.Shows = depictClash(P, Memory, Found);
}

Picture rules::depictClash(const Placement &P, const layout::Type &Memory,
                           const Clash &Found) {
  const typemap::Typemap &Map = *P.Type.Map;
  const typemap::Number Extent =
      Map.bounds(typemap::Dialect::Standard).extent();
  const int64_t Start = P.At.View == &Memory ? P.At.ViewOffset : 0;
  // The copies up to the one with the clash.
  const typemap::Number Copies =
      P.Type.Named ? P.Copies.known()
      : Found.InFirstCopy || !(Extent > 0)
          ? 1
          : std::max<int64_t>((Found.Offset - Start) / *Extent, 0) + 1;
  return depict(Memory, Laid{&Map, Start, Copies}, Extent, Found.Offset,
                ordinal(*P.Of.Call, 0));
}
