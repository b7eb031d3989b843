#include "rules/buffers/Clashes.h"
#include "rules/common/Depiction.h"
#include "rules/common/Topics.h"
#include "rules/common/Wording.h"
#include "rules/fixes/Fixes.h"

using namespace mpitc;
using namespace mpitc::rules;
using Form = Clash::Form;

/// A template that pairs its argument's type with a datatype is wrong for some
/// types only, so the caller that gives it one shares the blame.
static void noteSupplier(Finding &Found, const Placement &P, const Blame &At) {
  const flow::Activation *In = &At.holder();
  if (!P.At.View || !In->Function->IsInstantiation ||
      !llvm::StringRef(In->Function->Name)
           .split('<')
           .second.contains(P.At.View->Canonical))
    return;
  while (In->Function->IsInstantiation && In->Caller)
    In = In->Caller;
  const Blame Supplier = At.within(*In);
  if (In->Function->IsInstantiation ||
      At.with(*P.Transfer.Buffer).holder().Depth > In->Depth)
    return;
  Found.SuppliedAt = Supplier.site().Where;
  Found.Function +=
      formatv(" for {0} in {1}", Supplier.written(P.Transfer.Side->Buffer).Text,
              In->Function->Signature);
}

static void noteCause(Finding &Found, const Placement &P, const Blame &At) {
  if (const flow::Datatype &Whole = *P.Transfer.datatype(); Whole.Built) {
    Found.Cause = keyOf(Whole) + (P.At.View ? P.At.View->Canonical : "");
    return;
  }
  const ir::Literal *SourceLiteral = P.Transfer.Type.SourceLiteral;
  if (!SourceLiteral)
    return;
  Found.Mpi.Datatype = SourceLiteral->Written;
  // A wrapper's own datatype is not to blame for what its callers give it.
  if (&Blame(*P.Transfer.Call).with(P.Transfer.Type).holder() == &At.holder())
    Found.Cause =
        keyOf(SourceLiteral->Written) + (P.At.View ? P.At.View->Canonical : "");
}

static void noteTopics(Finding &Found, const Placement &P) {
  const Topic Side = topicOf(Topic::Form::Side, P.Transfer);
  const Topic Memory{
      Topic::Form::Memory,
      llvm::hash_combine(Side.Key, P.At.object()->Where.Offset, P.BlockName,
                         P.Type.Named ? llvm::StringRef(P.Type.Named->Name)
                                      : "")};
  noteSide(Found, P.Transfer);
  Found.About.push_back(Memory);
  llvm::append_values(Found.RestsOn, Memory,
                      topicOf(Topic::Form::Stride, P.Transfer));
  restOnBlocks(Found, *P.Transfer.datatype());
}

/// The two buffers of a reduction share their count and their datatype, so one
/// edit mends both if they are wrong alike.
static void noteTwin(Finding &Found, const Placement &P,
                     llvm::hash_code Fault) {
  const mpi::Side &Side = *P.Transfer.Side;
  noteSlip(Found, *P.Transfer.Call,
           llvm::hash_combine(Side.Count, Side.Type, P.BlockName, Fault),
           Side.Buffer);
}

/// Whether \p In makes \p Memory, by itself or through an allocator.
static bool isMadeWithin(const flow::Object &Memory,
                         const flow::Activation &In) {
  const flow::Activation *Maker = Memory.CreatedIn;
  while (Maker && Maker != &In)
    Maker = Maker->Caller;
  return Maker;
}

/// Whether \p Buffer was read, by the function that uses it, from a member that
/// is declared as a pointer to what it sees.
static bool isTypedMember(const flow::Value &Buffer) {
  const flow::Value *Place = Buffer.object()->readAt();
  const layout::Type *Member =
      Place && Place->View
          ? layout::leafAt(*Place->View, Place->ViewOffset).Type
          : nullptr;
  return Member && Buffer.View && !Buffer.Passed &&
         Member->Canonical == Buffer.View->Canonical + " *";
}

static Finding &report(const Placement &P, Check Id, Level Severity,
                       std::string Message, Reporter &Out) {
  const flow::CallFact &Call = *P.Transfer.Call;
  const bool IsOverrun = Id == Check::BufferOverrun;
  Blame At =
      IsOverrun ? P.Transfer.blameForSizes() : P.Transfer.blameForTypes();
  if (Id == Check::LayoutMismatch || Id == Check::ExtentMismatch)
    At = At.withLayoutOf(P.Transfer.Type);
  Finding &Found =
      Out.report(At, Id, Severity, std::move(Message),
                 IsOverrun ? Claim::Form::Excess : Claim::Form::Mismatch);
  Claim &Fault = Out.lastClaim();
  Fault.RootSide = P.Transfer.rootSide();
  Fault.restOn(P.Count.Assumed);
  if (!IsOverrun && P.BlockName.empty())
    Fault.restOn(P.At.Assumed);
  if (!P.BlockName.empty())
    Found.Subject += ", " + P.BlockName;
  // Each buffer that is too small is a fault of its own.
  if (!IsOverrun) {
    noteCause(Found, P, At);
    noteSupplier(Found, P, At);
  }
  noteTopics(Found, P);
  noteOrigin(Found, At, *P.Transfer.datatype(), P.Transfer.Type.SourceLiteral);
  noteObject(Found, P.At);
  // What the call's own types say needs no caller, and so no guess about it.
  const bool IsOwnDummy =
      Call.In->Depth == 0 && unitOf(Call).IsFortran && P.At.object()->SoleSize;
  const bool NeedsCaller =
      IsOverrun ? !isMadeWithin(*P.At.object(), *Call.In) && !IsOwnDummy
                : Call.Site->Arguments[P.Transfer.Side->Buffer].Untyped &&
                      !isTypedMember(P.At);
  if (NeedsCaller && P.Transfer.Buffer->object())
    Fault.Buffer = P.Transfer.Buffer;
  return Found;
}

Finding &rules::reportAt(const Placement &P, Check Id, Level Severity,
                         std::string Message, Reporter &Out) {
  Finding &Found = report(P, Id, Severity, std::move(Message), Out);
  const flow::Int Size = P.ObjectSize.value_or(flow::Int{});
  noteTwin(Found, P,
           Id == Check::BufferOverrun
               ? llvm::hash_combine(Size.Constant, Size.Symbolic)
               : llvm::hash_value(P.At.View ? P.At.View->Canonical : ""));
  return Found;
}

/// Whether the clashes that follow \p Found in its run need no remedy of their
/// own: the elements have lost step with the members, or those are all alike.
static bool spreads(const Clash &Found, const layout::Type &Memory) {
  return !isRaw(*Found.Element) && (Found.Kind == Form::Misplaced ||
                                    Found.On.Type->Size != Found.ElementSize ||
                                    layout::uniformScalar(Memory));
}

Finding &rules::reportAt(const Placement &P, Check Id, Level Severity,
                         std::string Message, const Clash &Found,
                         const layout::Type &Memory, Reporter &Out) {
  if (Found.IsOnStorage)
    Message += "; it works only as a copy of raw bytes";
  Finding &Reported = report(P, Id, Severity, std::move(Message), Out);
  const std::string Member = memberOf(Found, Memory);
  if (!Member.empty())
    Reported.Subject += ", member " + Member;
  Reported.Mismatch = mismatchOf(Found);
  // With the right type in its place, an overrun would still be there.
  if (P.Type.Named && !Memory.isRecord() && Found.On.Type &&
      Found.On.Type->Size == Found.ElementSize && Id != Check::PointerMember)
    llvm::erase_if(Reported.About, [](const Topic &T) {
      return T.Kind == Topic::Form::Memory;
    });
  noteTwin(Reported, P, llvm::hash_value(Reported.Mismatch));

  const Topic Run{Topic::Form::Slip,
                  llvm::hash_combine(topicOf(Topic::Form::Side, P.Transfer).Key,
                                     P.BlockName, Found.Block.value_or(0),
                                     Severity),
                  size_t(std::max<int64_t>(Found.Offset, 0))};
  if (spreads(Found, Memory))
    Reported.About.push_back(Run);
  if (!isRaw(*Found.Element))
    Reported.RestsOn.push_back(Run);
  return Reported;
}

/// Whether one language has called the other on the way to \p Call, so that
/// either's datatypes may meet the other's data.
static bool crossesLanguages(const flow::CallFact &Call) {
  for (const flow::Activation *In = Call.In; In; In = In->Caller)
    if (In->Function->Owner->IsFortran != unitOf(Call).IsFortran)
      return true;
  return false;
}

void rules::reportElements(const Placement &P, const Clash &Found,
                           const layout::Type &Memory, Reporter &Out) {
  // Code that asks whether the library has the type knows what it is doing.
  if (Found.Kind == Form::Foreign &&
      (Out.Facts.Probed.contains(Found.Element) ||
       crossesLanguages(*P.Transfer.Call)))
    return;
  const llvm::StringRef Element = Found.Element->Name;
  const layout::Type *Scalar = Found.On.Type;
  const std::string Subject =
      P.Type.Named == Found.Element
          ? Element.str()
          : formatv("the {0} in {1}", Element, nameOfType(P.Transfer)).str();
  std::string Message =
      Found.On.Member || !Scalar
          ? formatv("{0} lies {1}", Subject, explain(Found, Memory)).str()
          : formatv("{0} holds {1}, but is described by {2}", P.name(),
                    describe(*Scalar), Subject)
                .str();

  const mpi::Operation *Op = operationOf(*P.Transfer.Call);
  Level Severity = Found.level();
  if (Found.Kind == Form::Foreign) {
    Message +=
        Memory.isFortran()
            ? ", a C datatype"
            : ", a Fortran datatype that a library without Fortran lacks";
  } else if (Found.Kind == Form::Signedness) {
    Message += ", which differs in signedness";
    if (Op && (Op->Kind == mpi::OperationKind::Order ||
               Op->Kind == mpi::OperationKind::Location)) {
      Message += formatv(" and so changes the result of {0}", Op->Name);
      // Sizes and counts never reach the top bit of 64.
      if (Scalar->Kind != layout::Kind::Unsigned || Scalar->Size < 8)
        Severity = Level::Default;
    }
  } else if (Found.Kind == Form::Name) {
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
  Finding &Warning = reportAt(
      P, Found.Kind == Form::Foreign ? Check::ForeignType : Check::BufferType,
      Severity, Message, Found, Memory, Out);
  // In `2 * n`, the count may already be that of the narrower elements.
  const bool MayCountParts =
      Right && Scalar->Size > Found.ElementSize && !P.Copies.known() &&
      Out.numbers().divideExactly(
          P.Copies, llvm::divideCeil(Scalar->Size,
                                     std::max<int64_t>(Found.ElementSize, 1)));
  if (Right && Right != Found.Element && !P.Count.CountsBytes && !MayCountParts)
    Warning.Remedy =
        P.Type.Named
            ? replaceType(*P.Transfer.Call, P.SourceLiteral, *Scalar)
            : replaceType(*P.Type.Built, spellingOfElement(P.Type), *Scalar);
}

void rules::reportPointer(const Placement &P, const Clash &Found,
                          const layout::Type &Memory, Reporter &Out) {
  const std::string Type = nameOfType(P);
  const bool IsValue = Found.Kind == Form::PointerValue;
  Finding &Warning =
      reportAt(P, Check::PointerMember, Found.level(),
               formatv("{0} lies {1}; {2}", Type, explain(Found, Memory),
                       IsValue ? "the address means nothing in another process"
                       : Memory.isFortran()
                           ? "MPI moves the descriptor, not the data"
                           : "MPI moves the address, not what it leads to"),
               Found, Memory, Out);
  Warning.Shows = depictClash(P, Memory, Found);
  Warning.RestsOn.push_back(topicOfAddress(
      *P.Transfer.Call, P.At.ViewOffset == 0 ? Found.Within : -1));
}

Topic rules::topicOfAddress(const flow::CallFact &Call, int64_t Offset) {
  return {Topic::Form::Address, llvm::hash_combine(hashOfChain(Call), Offset)};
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
                ordinal(*P.Transfer.Call, 0));
}
