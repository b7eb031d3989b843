#include "report/Escapes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mpitc;

std::string report::forTerminal(StringRef Text) {
  std::string Harmless = Text.str();
  std::ranges::replace_if(
      Harmless, [](unsigned char C) { return C < ' ' || C == '\x7f'; }, '?');
  return Harmless;
}

std::string report::asUnicode(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string report::percentEncoded(StringRef Text, bool (*IsEscaped)(char)) {
  std::string Encoded;
  for (const char C : Text)
    if (C == '%' || IsEscaped(C))
      Encoded += "%" + toHex(StringRef(&C, 1));
    else
      Encoded += C;
  return Encoded;
}
