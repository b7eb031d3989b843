#include "report/Continuation.h"
#include "report/Lines.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace mpitc;

std::optional<std::string>
report::fitToLine(const ir::Edit &E, const rules::Fix &Remedy, StringRef Text) {
  const ir::SourceFile &File = *E.Replaced.File;
  if (!File.Columns)
    return E.Text;
  const size_t Begin = lineBegin(Text, E.Replaced.Offset);
  const StringRef Line =
      Text.substr(Begin).split('\n').first.split('!').first.rtrim();
  // Any edit would shift the sequence number of a punched card into the code.
  if (File.IsFixedForm && Line.size() > size_t(File.Columns))
    return std::nullopt;
  int64_t Length = Line.size();
  for (const ir::Edit &Other : Remedy.Edits)
    if (Other.Replaced.File == &File &&
        lineBegin(Text, Other.Replaced.Offset) == Begin &&
        !StringRef(Other.Text).contains('\n'))
      Length += std::max<int64_t>(
          int64_t(Other.Text.size()) - Other.Replaced.Length, 0);
  if (Length <= File.Columns || E.Text.size() <= E.Replaced.Length ||
      StringRef(E.Text).contains('\n'))
    return E.Text;
  const std::string Break = File.IsFixedForm
                                ? (Text.detectEOL() + "     &").str()
                                : ("&" + Text.detectEOL() + "    &").str();
  const bool FitsHere =
      E.Replaced.Offset - Begin + E.Text.size() < size_t(File.Columns) / 2;
  return (FitsHere ? "" : Break) + E.Text +
         (E.Replaced.Offset + E.Replaced.Length < Begin + Line.size() ? Break
                                                                      : "");
}
