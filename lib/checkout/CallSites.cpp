#include "checkout/CallSites.h"
#include "checkout/RawTokens.h"
#include "mpi/Routines.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
namespace tok = clang::tok;

static bool takesDatatype(StringRef Name) {
  const mpi::Routine *Row =
      Name.contains("MPI_") ? mpi::findRoutine(Name) : nullptr;
  return Row && Row->takesDatatype();
}

std::vector<CallSite> checkout::findCalls(StringRef Text,
                                          const StringSet<> &Wrappers,
                                          size_t Begin, size_t End) {
  std::vector<CallSite> Found;
  if (Begin >= Text.size() ||
      (Wrappers.empty() && !Text.slice(Begin, End).contains("MPI_")))
    return Found;
  bool FollowsType = false;
  for (RawTokens Next(Text, Begin); !Next.atEnd() && Next.offset() < End;) {
    if (Next.beginsDirective()) {
      do
        Next.advance();
      while (!Next.beginsLine());
      FollowsType = false;
      continue;
    }
    const CallSite Site{Next.name(), Next.offset()};
    Next.advance();
    if (Next.is(tok::l_paren) && !FollowsType &&
        (takesDatatype(Site.Name) || Wrappers.contains(Site.Name)))
      Found.push_back(Site);
    FollowsType = !Site.Name.empty() &&
                  !is_contained({"return", "else", "do"}, Site.Name);
  }
  return Found;
}
