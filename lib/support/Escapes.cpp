#include "support/Escapes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mpitc;

/// The controls of C0 and C1, the separators of lines, and what reorders text.
static bool isControl(UTF32 C) {
  return C < 0x20 || (C >= 0x7F && C < 0xA0) || (C >= 0x2028 && C <= 0x202E) ||
         (C >= 0x2066 && C <= 0x2069);
}

std::string mpitc::forTerminal(StringRef Text, StringRef Kept) {
  std::string Harmless;
  while (!Text.empty()) {
    const UTF8 *End = Text.bytes_begin();
    UTF32 Character = 0;
    // A byte that is not UTF-8 is taken for one of an 8-bit encoding.
    if (convertUTF8Sequence(&End, Text.bytes_end(), &Character,
                            strictConversion) != conversionOK) {
      Character = *Text.bytes_begin();
      End = Text.bytes_begin() + 1;
    }
    const StringRef Bytes = Text.take_front(End - Text.bytes_begin());
    Harmless += isControl(Character) && !Kept.contains(Bytes) ? "?" : Bytes;
    Text = Text.drop_front(Bytes.size());
  }
  return Harmless;
}

std::string mpitc::asUnicode(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string mpitc::percentEncoded(StringRef Text, bool (*IsEscaped)(char)) {
  std::string Encoded;
  for (const char C : Text)
    if (C == '%' || IsEscaped(C))
      Encoded += "%" + toHex(StringRef(&C, 1));
    else
      Encoded += C;
  return Encoded;
}
