#include "scan/ExcludedCode.h"
#include "scan/Mentions.h"
#include "support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

/// \p Text is in lower case.
static Mentions findMentionsInFortran(StringRef Text) {
  Mentions Found;
  for (StringRef Previous; !(Text = Text.drop_until(isInIdentifier)).empty();) {
    const StringRef Word = Text.take_while(isInIdentifier);
    Text = Text.drop_front(Word.size());
    Found.Uses.insert(Word);
    if (is_contained({"subroutine", "function", "procedure"}, Previous) &&
        !isDigit(Word[0]))
      Found.Implements.insert(Word);
    Previous = Word;
  }
  return Found;
}

ExcludedCode::ExcludedCode(ArrayRef<inputs::Job> LeftOut, FileStore &Files)
    : IsTaken(LeftOut.size()) {
  auto TextOf = [&](const inputs::Job &J) {
    const ErrorOr<StringRef> Text = Files.read(J.File);
    return Text ? *Text : "";
  };
  std::vector<size_t> Leading;
  std::vector<bool> Leads(LeftOut.size());
  for (const auto [Position, J] : enumerate(LeftOut))
    if (TextOf(J).contains_insensitive("mpi_")) {
      Leading.push_back(Position);
      Leads[Position] = true;
    }
  if (Leading.empty())
    return;

  BumpPtrAllocator Memory;
  std::vector<Mentions> All;
  for (const inputs::Job &J : LeftOut)
    All.push_back(J.IsFortran ? findMentionsInFortran(
                                    StringSaver(Memory).save(TextOf(J).lower()))
                              : findMentions(TextOf(J), /*IsMain=*/true));
  // So does a file that names a function of one that leads there.
  while (!Leading.empty()) {
    for (const size_t Position : std::exchange(Leading, {}))
      for (const StringRef Name : All[Position].Implements)
        if (Name != "main")
          DefinedIn[Name].push_back(Position);
    for (const auto [Position, File] : enumerate(All))
      if (!Leads[Position] && any_of(File.Uses, [&](StringRef Name) {
            return DefinedIn.contains(Name);
          })) {
        Leading.push_back(Position);
        Leads[Position] = true;
      }
  }
}

std::vector<size_t> ExcludedCode::takeWanted(const ir::Program &Parsed) {
  std::vector<size_t> Wanted;
  for (const ir::Unit *U : Parsed.units())
    for (const ir::Callee &C : U->Callees)
      if (!C.IsDefined && !C.Linked)
        for (const size_t Position : DefinedIn.lookup(C.Identifier))
          if (!IsTaken[Position]) {
            IsTaken[Position] = true;
            Wanted.push_back(Position);
          }
  return Wanted;
}
