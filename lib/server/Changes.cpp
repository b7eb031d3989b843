#include "server/Changes.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;

void Changes::add(StringRef Path, StringRef Old, StringRef New) {
  if (Old == New)
    return;
  const StringRef Front =
      Old.take_front(std::ranges::mismatch(Old, New).in1 - Old.begin());
  const size_t Begin = Front.find_last_of("\r\n") + 1;
  Old = Old.substr(Begin);
  New = New.substr(Begin);
  StringRef Back = Old.take_back(
      std::mismatch(Old.rbegin(), Old.rend(), New.rbegin(), New.rend()).first -
      Old.rbegin());
  auto BeginsLine = [&](StringRef Text) {
    Text = Text.drop_back(Back.size());
    return Text.empty() || Text.back() == '\n' || Text.back() == '\r';
  };
  while (!Back.empty() && !(BeginsLine(Old) && BeginsLine(New)))
    Back = Back.drop_front();
  ByPath[Path] = {Begin, Begin + Old.size() - Back.size(),
                  Begin + New.size() - Back.size()};
}

bool Changes::move(ir::Span &Place) const {
  const auto Found = Place.File ? ByPath.find(Place.File->Path) : ByPath.end();
  if (Found == ByPath.end())
    return true;
  const Lines &Changed = Found->second;
  if (Place.Offset < Changed.OldEnd)
    return Place.Offset + Place.Length < Changed.Begin;
  Place.Offset = Place.Offset - Changed.OldEnd + Changed.NewEnd;
  return true;
}
