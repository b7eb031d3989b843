#include "project/Encoding.h"
#include "project/Paths.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mpitc;

constexpr StringLiteral NotText =
    "it is in UTF-16, or is not text; save it as UTF-8";

/// In UTF-16, the first character that is ASCII has a zero byte.
static bool hasWideCharacters(StringRef Saved) {
  return Saved.take_front(4).contains('\0');
}

Expected<std::string> project::readText(StringRef Path) {
  const auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return errorCodeToError(File.getError());
  const StringRef Saved = (*File)->getBuffer();
  const ArrayRef<char> Bytes(Saved.data(), Saved.size());
  if (std::string Text;
      hasUTF16ByteOrderMark(Bytes) && convertUTF16ToUTF8String(Bytes, Text))
    return Text;
  if (hasWideCharacters(Saved))
    return createStringError(NotText);
  return Saved.str();
}

std::string project::findUnreadable(StringRef Path, bool IsFortran,
                                    FileStore &Files) {
  auto Because = [&](const Twine &Cause) {
    return (displayed(Path) + ": error: " + Cause + "\n").str();
  };
  const ErrorOr<StringRef> Source = Files.read(Path);
  if (!Source)
    return Because(Source.getError().message());
  if (hasWideCharacters(*Source))
    return Because(NotText);
  if (IsFortran && hasOnlyCarriageReturns(*Source))
    return Because(
        "its lines end in a lone carriage return; save it with LF or CRLF");
  return {};
}
