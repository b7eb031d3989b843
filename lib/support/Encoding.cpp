#include "support/Encoding.h"
#include "support/Paths.h"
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

Expected<std::string> mpitc::readText(StringRef Path) {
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

std::string mpitc::findUnreadable(StringRef Path, bool IsFortran,
                                  FileStore &Files) {
  auto Because = [&](const Twine &Cause) { return errorIn(Path, Cause); };
  const ErrorOr<StringRef> Source = Files.read(Path);
  if (Source.getError() == std::errc::operation_not_supported)
    return Because("it is not a regular file");
  if (Source.getError() == std::errc::file_too_large)
    return Because("it is larger than the limit of " +
                   Twine(FileStore::MostMegabytes) + " MB");
  if (!Source)
    return Because(Source.getError().message());
  if (hasWideCharacters(*Source))
    return Because(NotText);
  if (IsFortran && hasOnlyCarriageReturns(*Source))
    return Because(
        "its lines end in a lone carriage return; save it with LF or CRLF");
  return {};
}
