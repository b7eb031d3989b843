#include "rules/fixes/Fixes.h"
#include "mpi/CTypes.h"
#include "rules/common/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using llvm::StringRef;
using mpi::Role;
namespace names = ir::fixnames;

static const mpi::Predefined *predefinedForFortran(const layout::Type &Scalar) {
  static constexpr std::pair<StringRef, StringRef> Usual[] = {
      {"real(8)", "DOUBLE_PRECISION"}, {"complex(8)", "DOUBLE_COMPLEX"}};
  for (const auto &[Type, Name] : Usual)
    if (Scalar.Canonical == Type)
      return mpi::findPredefined(("MPI_" + Name).str());
  const auto [Name, Kind] = StringRef(Scalar.Canonical).split('(');
  // The names for LOGICAL's kinds are too new to be in every library.
  if (Name == "logical" && !Kind.empty())
    return nullptr;
  return mpi::findPredefined("MPI_" + Name.upper() +
                             (Kind.empty() ? "" : std::to_string(Scalar.Size)));
}

const mpi::Predefined *rules::predefinedFor(const layout::Type &Scalar) {
  if (Scalar.isFortran())
    return Scalar.Canonical == "real(10)" || Scalar.Canonical == "complex(10)"
               ? nullptr
               : predefinedForFortran(Scalar);
  StringRef Alias = Scalar.Name;
  Alias.consume_front("std::");
  const mpi::Predefined *Named = mpi::predefinedForTypedef(Alias);
  return Named ? Named : mpi::predefinedForBuiltin(Scalar.Canonical);
}

const ir::Literal *rules::spellingOfElement(const flow::Datatype &Type) {
  for (const flow::Datatype *Inner = &Type; Inner && Inner->Built;) {
    const flow::Argument *Old = Inner->Built->find(Role::OldType);
    Inner = Old ? Old->datatype() : nullptr;
    if (Inner && Inner->Named)
      return Old->SourceLiteral;
  }
  return nullptr;
}

static std::optional<Fix> replaceSpan(const CallFact &Call, ir::Span Old,
                                      const std::string &New) {
  if (!Old.isEditable())
    return std::nullopt;
  // A template's own text serves its other instantiations too.
  for (const flow::Activation *A = Call.In; A; A = A->Caller)
    if (A->Function->IsInstantiation &&
        llvm::any_of(A->Function->Literals, [&](const ir::Literal &L) {
          return L.Written.key() == Old.key();
        }))
      return std::nullopt;
  return Fix{"use " + New, false, {{Old, New}}};
}

std::optional<Fix> rules::replace(const CallFact &Call, const ir::Literal *Old,
                                  const std::string &New) {
  return Old ? replaceSpan(Call, Old->Written, New) : std::nullopt;
}

std::optional<Fix> rules::replaceType(const CallFact &Call,
                                      const ir::Literal *Old,
                                      const layout::Type &Scalar) {
  // A helper that maps kinds to types, or a global, is right for other uses.
  bool IsOwn = false;
  for (const flow::Activation *A = Call.In; A && Old; A = A->Caller)
    IsOwn |= llvm::any_of(A->Function->Literals,
                          [&](const ir::Literal &L) { return &L == Old; });
  const mpi::Predefined *Right = predefinedFor(Scalar);
  std::optional<Fix> Remedy =
      Right && IsOwn ? replace(Call, Old, Right->Name.str()) : std::nullopt;
  if (Remedy && Old->Datatype) {
    const mpi::Target &Machine = Call.In->Function->Owner->Machine;
    Remedy->Growth =
        double(Scalar.Size) /
        double(std::max<int64_t>(Old->Datatype->storage(Machine).Size, 1));
    Remedy->Describes = &Scalar;
  }
  return Remedy;
}

std::optional<Fix> rules::replaceArgument(const CallFact &Call, int Position,
                                          const std::string &New) {
  if (Call.In->Function->IsInstantiation)
    return std::nullopt;
  return replaceSpan(Call, Call.Site->Arguments[Position].Written, New);
}

std::string rules::parenthesise(StringRef Expression) {
  const bool IsSimple = llvm::all_of(Expression, [](char C) {
    return llvm::isAlnum(C) || StringRef("_.").contains(C);
  });
  return IsSimple ? Expression.str() : "(" + Expression.str() + ")";
}

std::string rules::dereference(StringRef Pointer) {
  // `&a + 1` is not the address of `a + 1`.
  if (Pointer.starts_with("&") && !Pointer.rsplit(']').second.contains('+') &&
      (Pointer.contains(']') || !Pointer.contains('+')))
    return Pointer.drop_front().trim().str();
  return "*" + parenthesise(Pointer);
}

bool rules::isNameable(const layout::Type &Type) {
  return !Type.isFortran() && !StringRef(Type.Name).contains('(');
}

std::string rules::freeName(StringRef Wanted, const ir::Surroundings &Around) {
  return Wanted.str() + (Around.canUse(Wanted) ? "" : Around.Suffix);
}

/// The new handle of \p Built, if statements can follow that and name it again.
static const ir::Argument *outputOf(const CallFact &Built) {
  const ir::Surroundings &Around = Built.Site->Around;
  const int Output = Built.routine().find(Role::NewType);
  return Output != mpi::Absent && Around.IsAlone &&
                 Around.Statement.isEditable() &&
                 Built.Site->Arguments[Output].Written.isEditable()
             ? &Built.Site->Arguments[Output]
             : nullptr;
}

/// Puts one statement, of one or more \p Lines, after the constructor. Where
/// the program looks at the status, it may live on after a failure. So the
/// statement runs only after a success, and leaves a failure's status alone.
static Fix follow(const CallFact &Built, llvm::ArrayRef<std::string> Lines,
                  llvm::ArrayRef<StringRef> Names) {
  const ir::Surroundings &Around = Built.Site->Around;
  std::string Text = Around.LineBreak;
  if (Around.IsStatusRead && !Around.Status.empty())
    Text +=
        formatv("if ({0} == {1}) ", Around.Status,
                Around.canUse(names::Success) ? names::Success.data() : "0");
  Text += llvm::join(Lines, Around.LineBreak);
  const bool IsSafe =
      Around.IsPlain && Around.IsFreeStanding &&
      (!Around.IsStatusRead || !Around.Status.empty()) &&
      llvm::all_of(Names, [&](StringRef Name) { return Around.canUse(Name); });
  return {.IsSafe = IsSafe,
          .Edits = {{Around.Statement.end(), Text}},
          .Follows = Built.Site->Where};
}

std::optional<Fix> rules::commitAfter(const CallFact &Built) {
  const ir::Argument *Handle = outputOf(Built);
  const ir::Surroundings &Around = Built.Site->Around;
  if (!Handle || !Around.canUse(names::Commit))
    return std::nullopt;
  // A second commit does nothing, so one more cannot harm.
  Fix Remedy =
      follow(Built,
             {Built.In->Function->Owner->IsFortran
                  ? formatv("call {0}({1}{2})", names::Commit, Handle->Text,
                            Around.Status.empty() ? "" : ", " + Around.Status)
                        .str()
                  : formatv("{0}({1});", names::Commit, Handle->Text).str()},
             {});
  Remedy.Description = "commit the type";
  return Remedy;
}

/// \p Lines come before the resize.
static std::optional<Fix> resize(const CallFact &Built,
                                 std::vector<std::string> Lines,
                                 StringRef Lower, StringRef Extent) {
  const ir::Argument *Pointer = outputOf(Built);
  if (!Pointer)
    return std::nullopt;
  const std::string Old = freeName(names::Unresized, Built.Site->Around);
  // A block of its own, as C++ lets no goto pass a declaration with a value.
  Lines.insert(Lines.begin(), {"{", formatv("  {0} {1} = {2};", names::Datatype,
                                            Old, dereference(Pointer->Text))});
  Lines.insert(Lines.end(),
               {formatv("  {0}({1}, {2}, {3}, {4});", names::Resize, Old, Lower,
                        Extent, Pointer->Text),
                formatv("  {0}(&{1});", names::Free, Old), "}"});
  return follow(Built, Lines,
                {names::Datatype, names::Address, names::GetExtent,
                 names::Resize, names::Free});
}

std::optional<Fix> rules::resizeAfter(const CallFact &Built, StringRef Lower,
                                      StringRef Extent) {
  return resize(Built, {}, Lower, Extent);
}

std::optional<Fix> rules::setUpperBoundAfter(const CallFact &Built,
                                             StringRef Upper) {
  const ir::Surroundings &Around = Built.Site->Around;
  const std::string Lower = freeName(names::LowerBound, Around),
                    Extent = freeName(names::Extent, Around);
  return resize(Built,
                {formatv("  {0} {1}, {2};", names::Address, Lower, Extent),
                 formatv("  {0}({1}, &{2}, &{3});", names::GetExtent,
                         freeName(names::Unresized, Around), Lower, Extent)},
                Lower, (Upper + " - " + Lower).str());
}
