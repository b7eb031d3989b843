#include "flow/prove/CountText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc::flow;
using llvm::StringRef;

/// \p Text without what its brackets hold.
static std::string outermost(StringRef Text) {
  std::string Kept;
  int Depth = 0;
  for (const char C : Text) {
    Depth -= C == ')' || C == ']';
    if (Depth == 0)
      Kept += C;
    Depth += C == '(' || C == '[';
  }
  return Kept;
}

/// Whether no operator of \p Text binds less tightly than a plus.
static bool isSum(StringRef Text) {
  const std::string Outer = outermost(Text);
  return llvm::all_of(llvm::split(Outer, "->"), [](StringRef Part) {
    return Part.find_first_of("?<>&|^=,") == StringRef::npos;
  });
}

CountText::CountText(StringRef Written) {
  std::string Dense = Written.str();
  llvm::erase_if(Dense, llvm::isSpace);
  StringRef Rest = Dense;
  for (;;) {
    const StringRef Before = Rest.rtrim("0123456789");
    int Number = 0;
    if (outermost(Rest) == "()") {
      Rest = Rest.drop_front().drop_back();
    } else if (Before.size() > 1 && StringRef("+-").contains(Before.back()) &&
               !StringRef("+-*/%").contains(Before.drop_back().back()) &&
               isSum(Before) &&
               llvm::to_integer(Rest.substr(Before.size()), Number)) {
      Plus += Before.back() == '+' ? Number : -Number;
      Rest = Before.drop_back();
    } else {
      break;
    }
  }
  Stem = Rest.str();
}
