#include "report/Identity.h"
#include "report/CallText.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::report;

/// Keeps only the spaces between words, as the others are a matter of taste.
static std::string squeezed(StringRef Text) {
  auto IsInWord = [](char C) { return isAlnum(C) || C == '_'; };
  SmallVector<StringRef, 8> Parts;
  SplitString(Text, Parts);
  std::string Joined;
  for (const StringRef Part : Parts) {
    if (!Joined.empty() && IsInWord(Joined.back()) && IsInWord(Part.front()))
      Joined += ' ';
    Joined += Part;
  }
  return Joined;
}

Identity report::identify(const diagnostics::Finding &Found, StringRef File,
                          FileStore &Files) {
  const char *Joint =
      Found.Subject.empty() || Found.Mismatch.empty() ? "" : ": ";
  return {asUnicode(File), checkName(Found.Check, Found.Severity),
          asUnicode(squeezed(Found.Function)),
          asUnicode(readCall(Found.Where, Files).Code),
          asUnicode(Found.Subject + Joint + Found.Mismatch)};
}

std::string report::fingerprintOf(StringRef Text) {
  return MD5::hash(arrayRefFromStringRef(Text)).digest().str().str();
}

std::vector<std::string>
report::fingerprints(ArrayRef<diagnostics::Finding> Findings,
                     FileStore &Files) {
  std::map<Identity, unsigned> Seen;
  std::vector<std::string> Hashes;
  for (const diagnostics::Finding &Found : Findings) {
    const Identity Key =
        identify(Found, displayed(Found.Where.File->Path), Files);
    const std::string Whole =
        join_items('\0', Key.File, Key.Check, Key.Function, Key.Code,
                   Key.Subject, std::to_string(Seen[Key]++));
    Hashes.push_back(fingerprintOf(Whole));
  }
  return Hashes;
}
