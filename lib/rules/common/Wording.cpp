#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;
using mpi::Role;

int64_t rules::ordinal(const flow::CallFact &Call, int64_t Position) {
  return Position + unitOf(Call).IsFortran;
}

std::string rules::nameOfArgument(const Blame &At, int Position) {
  const StringRef Text = At.written(Position).Text;
  return quote(Text.empty() ? At.mpiCall().routine().Parameters[Position].Name
                            : Text);
}

std::string rules::nameOfBuffer(const Transfer &T, const Blame &At) {
  return T.Buffer ? nameOfArgument(At, T.Side->Buffer) : "the target";
}

std::string rules::nameOfType(const Transfer &T) {
  const flow::Datatype *Type = T.Type.datatype();
  return Type && Type->Named ? Type->Named->Name.str() : nameOfHandle(T);
}

std::string rules::nameOfHandle(const Transfer &T) {
  const std::string Name =
      nameOfArgument(Blame(*T.Call).with(T.Type), T.Side->Type);
  return T.StartsInBytes
             ? formatv("entry {0} of {1}", ordinal(*T.Call, *T.Block), Name)
                   .str()
             : Name;
}

std::string rules::describe(const flow::Datatype &Type) {
  if (Type.Named)
    return Type.Named->Name.str();
  const flow::CallFact &Built = *Type.Built;
  const flow::Argument *Old = Built.find(Role::OldType);
  const std::string Part =
      !Old ? ""
      : Old->datatype() && Old->datatype()->Named
          ? describe(*Old->datatype())
          : nameOfArgument(Built, Built.routine().find(Role::OldType));
  auto Amount = [&](Role Wanted) {
    const std::optional<int64_t> Known = Built.known(Wanted);
    return Known ? std::to_string(*Known)
                 : nameOfArgument(Built, Built.routine().find(Wanted));
  };
  auto Blocks = [&] {
    return Amount(Role::Count) +
           (Built.known(Role::Count) == 1 ? " block" : " blocks");
  };
  switch (Built.routine().Kind) {
  case mpi::Action::Contiguous:
    return formatv("{0} x {1}", Amount(Role::Count), Part);
  case mpi::Action::Vector:
  case mpi::Action::HVector:
    return formatv("{0} of {1} x {2} at a stride of {3}", Blocks(),
                   Amount(Role::BlockLength), Part, Amount(Role::Stride));
  case mpi::Action::Struct:
    return "a struct of " + Blocks();
  case mpi::Action::Resized:
    return formatv("{0} resized to {1} bytes", Part, Amount(Role::Extent));
  case mpi::Action::Dup:
    return "a copy of " + Part;
  case mpi::Action::Subarray:
  case mpi::Action::Darray:
    return "a part of an array of " + Part;
  default:
    return Old ? Blocks() + " of " + Part
               : "a result of " + Built.routine().Name;
  }
}

std::string rules::describe(const layout::Type &Type) {
  const bool IsAlias = Type.Name != Type.Canonical &&
                       Type.Kind != layout::Kind::Enum &&
                       (Type.isInteger() || Type.Kind == layout::Kind::Real);
  return quote(Type.Name) + (IsAlias ? " (" + Type.Canonical + ")" : "");
}

std::string rules::describeRemoval(StringRef Name, StringRef Successor) {
  return formatv("{0} was removed in MPI 3.0; use {1}", Name, Successor);
}

static bool holds(const ir::Call &Site, const ir::Literal &SourceLiteral) {
  return SourceLiteral.Written.key() == Site.Where.key() ||
         llvm::any_of(Site.Arguments, [&](const ir::Argument &A) {
           return A.Written.key() == SourceLiteral.Written.key();
         });
}

void rules::noteOrigin(Finding &Found, const Blame &At,
                       const flow::Datatype &Type,
                       const ir::Literal *SourceLiteral) {
  if (Type.Built) {
    Found.note(Type.Built->Site->Where, "built here as " + describe(Type));
    return;
  }
  if (SourceLiteral && !holds(*At.mpiCall().Site, *SourceLiteral) &&
      !holds(At.site(), *SourceLiteral))
    Found.note(SourceLiteral->Written,
               Type.Named->Name.str() + " is chosen here");
}

void rules::noteObject(Finding &Found, const flow::Value &Pointer) {
  const flow::Object *Into = Pointer.object();
  if (Into && Into->Declared && !Into->Declared->Name.empty())
    Found.note(Into->Where, formatv("{0} is declared here as {1}",
                                    quote(Into->Declared->Name),
                                    quote(Into->Declared->Type->Name)));
  else if (Into && !Into->Declared)
    Found.note(Into->Where, "the memory is allocated here");
}

std::string rules::keyOf(ir::Span Place) {
  const auto [File, Offset] = Place.key();
  return formatv("{0}:{1};", File, Offset);
}

std::string rules::keyOf(const flow::Datatype &Type) {
  std::string Key = keyOf(Type.Built->Site->Where);
  for (const flow::Activation *A = Type.Built->In; A->CalledAt; A = A->Caller)
    Key += keyOf(A->CalledAt->Where);
  return Key;
}
