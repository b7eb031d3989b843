#include "diagnostics/Phrases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mpitc;
using llvm::formatv;
using llvm::StringRef;

std::string diagnostics::quote(StringRef Code) {
  constexpr size_t Longest = 100;
  llvm::SmallVector<StringRef, 8> Words;
  llvm::SplitString(Code, Words);
  std::string Line = llvm::join(Words, " ");
  // Cutting at a space keeps each character whole.
  if (const size_t Cut = Line.find(' ', Longest); Cut != std::string::npos)
    Line = Line.substr(0, Cut) + " ...";
  return "'" + Line + "'";
}

std::string diagnostics::counted(int64_t Number, StringRef Thing) {
  return formatv("{0} {1}{2}", Number, Thing, Number == 1 ? "" : "s");
}
