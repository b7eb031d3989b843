#include "report/Identity.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

static std::string codeAt(StringRef Text) {
  // A parenthesis in a string or a comment may never be closed.
  constexpr size_t Longest = 400;
  const StringRef Name = Text.take_while(
      [](char C) { return isAlnum(C) || C == '_' || C == ':'; });
  std::string Code = Name.str();
  int Depth = 0;
  for (const char C : Text.drop_front(Name.size())) {
    if (isSpace(C))
      continue;
    if ((Depth == 0 && C != '(') || Code.size() >= Longest)
      break;
    // Between Fortran's arguments, an ampersand only continues the line.
    if (C != '&')
      Code += C;
    Depth += (C == '(') - (C == ')');
  }
  return Code;
}

Identity report::identify(const rules::Finding &Found, StringRef File,
                          FileStore &Files) {
  const ErrorOr<StringRef> Text = Files.read(Found.Where.File->Path);
  return {asUnicode(File), rules::checkName(Found.Of, Found.How),
          asUnicode(Found.Function),
          asUnicode(Text ? codeAt(Text->substr(Found.Where.Offset)) : "")};
}

std::string report::fingerprintOf(StringRef Text) {
  return MD5::hash(arrayRefFromStringRef(Text)).digest().str().str();
}

std::vector<std::string> report::fingerprints(ArrayRef<rules::Finding> Findings,
                                              FileStore &Files) {
  std::map<Identity, unsigned> Seen;
  std::vector<std::string> Hashes;
  for (const rules::Finding &Found : Findings) {
    const Identity Own =
        identify(Found, displayed(Found.Where.File->Path), Files);
    const std::string Whole =
        join_items('\0', Own.File, Own.Check, Own.Function, Own.Code,
                   std::to_string(Seen[Own]++));
    Hashes.push_back(fingerprintOf(Whole));
  }
  return Hashes;
}
