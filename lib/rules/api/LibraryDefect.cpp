// Legal code that certain versions of a library get wrong.

#include "rules/api/Api.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using flow::Datatype;
using mpi::Action;
using mpi::Role;

/// The type under \p Type, itself included, whose blocks step back by one byte.
static const Datatype *stridesBackOneByte(const Datatype &Type) {
  llvm::SmallVector<const Datatype *, 8> Pending{&Type};
  llvm::DenseSet<const Datatype *> Seen;
  while (!Pending.empty()) {
    const Datatype *Next = Pending.pop_back_val();
    if (!Next->Built || !Seen.insert(Next).second)
      continue;
    const CallFact &Built = *Next->Built;
    if (Built.find(Role::Stride) && Built.known(Role::Count) > 1 &&
        Built.known(Role::Stride) == -1) {
      const Datatype *Old = Built.find(Role::OldType)->datatype();
      if (Built.routine().Kind == Action::HVector ||
          (Old && Old->Map->bounds(typemap::Dialect::OpenMPI).extent() == 1))
        return Next;
    }
    Built.forEachPart([&](const Datatype &Part) { Pending.push_back(&Part); });
  }
  return nullptr;
}

static const Datatype *sendsBackwards(const CallFact &, Transfers Sides,
                                      const flow::Trace &) {
  for (const Transfer &T : Sides)
    if (const Datatype *Found = T.datatype() && T.movesData()
                                    ? stridesBackOneByte(*T.datatype())
                                    : nullptr)
      return Found;
  return nullptr;
}

static const Datatype *decodesDecoded(const CallFact &Call, Transfers,
                                      const flow::Trace &) {
  const Datatype *Type = Call.routine().Kind == Action::GetEnvelope
                             ? Call.find(Role::Type)->datatype()
                             : nullptr;
  return Type && Type->Built &&
                 Type->Built->routine().Kind == Action::GetContents
             ? Type
             : nullptr;
}

static const Datatype *freesNestedTarget(const CallFact &Call, Transfers,
                                         const flow::Trace &Facts) {
  if (Call.routine().Kind != Action::Free ||
      Call.find(Role::Type)->Items.empty())
    return nullptr;
  const Datatype *Freed = Call.find(Role::Type)->Items.front().datatype();
  unsigned Depth = 0;
  for (const Datatype *Level = Freed;
       Level && Level->Built &&
       Level->Built->routine().Kind == Action::Contiguous;
       Level = Level->Built->find(Role::OldType)->datatype())
    ++Depth;
  constexpr unsigned CrashesFrom = 4;
  const bool WasTarget =
      Depth >= CrashesFrom &&
      llvm::any_of(Facts.Calls, [&](const CallFact *Other) {
        const mpi::Routine &Routine = Other->routine();
        return (Routine.Kind == Action::Put || Routine.Kind == Action::Get) &&
               Other->Arguments[Routine.Sides.back().Type].datatype() == Freed;
      });
  return WasTarget ? Freed : nullptr;
}

namespace {

struct Defect {
  /// Of Open MPI; inclusive.
  mpi::Version First, Last;
  /// The datatype that sets the defect off in this call, or null.
  const Datatype *(*Trigger)(const CallFact &, Transfers, const flow::Trace &);
  const char *Effect;
};

} // namespace

static constexpr Defect Defects[] = {
    {{1, 0, 1},
     {1, 0, 1},
     decodesDecoded,
     "aborts in MPI_Type_get_envelope on a derived type that "
     "MPI_Type_get_contents returned"},
    {{1, 8, 5},
     {1, 10, 2},
     freesNestedTarget,
     "crashes when it frees a contiguous type nested four or more deep that "
     "was the target of a put or a get"},
    {{1, 6, 5},
     {5, 0, 11},
     sendsBackwards,
     "moves the wrong bytes for a stride of -1 byte"},
};

void rules::checkLibraryDefects(const CallFact &Call, Transfers Sides,
                                Reporter &Out) {
  const std::optional<mpi::Version> &Version = unitOf(Call).Library.OpenMPI;
  for (const Defect &D : Defects) {
    const Datatype *Type = Version && D.First <= *Version && *Version <= D.Last
                               ? D.Trigger(Call, Sides, Out.Facts)
                               : nullptr;
    if (!Type)
      continue;
    Finding &Found =
        Out.report(blameForCall(Call), Check::LibraryDefect, Level::Default,
                   formatv("Open MPI {0}.{1}.{2} {3}", (*Version)[0],
                           (*Version)[1], (*Version)[2], D.Effect));
    Found.Cause = keyOf(*Type);
    noteOrigin(Found, Call, *Type, nullptr);
  }
}
