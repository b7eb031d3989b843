#include "report/Drawing.h"
#include "support/Escapes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include <set>

using namespace llvm;
using namespace mpitc;
using diagnostics::Picture;

/// With its warning, a picture fits a terminal.
constexpr size_t MostRows = 16;

namespace {
struct Row {
  std::string Offset, Bytes, Member, Block;
  bool IsWrong = false;
};
} // namespace

/// What begins at \p At, or a bar for what goes on there.
static std::string cell(ArrayRef<Picture::Stretch> Column, int64_t At,
                        bool IsFirstRow) {
  SmallVector<StringRef, 2> Begun;
  bool GoesOn = false;
  for (const Picture::Stretch &S : Column)
    if (S.Begin == At || (IsFirstRow && S.Begin < At && At < S.End))
      Begun.push_back(S.Text);
    else
      GoesOn |= S.Begin < At && At < S.End;
  if (GoesOn)
    Begun.insert(Begun.begin(), "|");
  return join(Begun, " + ");
}

/// A row for each run of bytes in which neither column changes.
static std::vector<Row> rowsOf(const Picture &Shown) {
  std::set<int64_t> Edges;
  for (const Picture::Stretch &S :
       concat<const Picture::Stretch>(Shown.Members, Shown.Blocks))
    Edges.insert({S.Begin, S.End});
  if (Shown.Fault)
    Edges.insert(*Shown.Fault);
  std::vector<int64_t> Cuts(Edges.begin(), Edges.end());
  if (Shown.CutAt)
    Cuts.erase(upper_bound(Cuts, *Shown.CutAt), Cuts.end());

  const size_t All = std::max<size_t>(Cuts.size(), 1) - 1;
  const size_t AtFault =
      lower_bound(Cuts, Shown.Fault.value_or(INT64_MIN)) - Cuts.begin();
  const size_t End = std::min(All, std::max(AtFault + MostRows / 2, MostRows));
  const size_t Begin = End - std::min(End, MostRows);

  std::vector<Row> Rows;
  if (Begin > 0)
    Rows.push_back({"..."});
  for (size_t R = Begin; R < End; ++R)
    Rows.push_back({std::to_string(Cuts[R]),
                    std::to_string(uint64_t(Cuts[R + 1]) - uint64_t(Cuts[R])),
                    cell(Shown.Members, Cuts[R], R == Begin),
                    cell(Shown.Blocks, Cuts[R], R == Begin),
                    Cuts[R] == Shown.Fault});
  if (End < All || Shown.CutAt)
    Rows.push_back({"..."});
  for (const std::string &Block :
       ArrayRef(Shown.Unplaced).take_front(MostRows / 2))
    Rows.push_back({"?", "", "(elsewhere)", Block, !Shown.Fault});
  return Rows;
}

static int widthOf(StringRef Text) {
  const int Columns = sys::unicode::columnWidthUTF8(Text);
  return Columns < 0 ? static_cast<int>(Text.size()) : Columns;
}

void report::draw(const Picture &Shown, raw_ostream &Out) {
  std::vector<Row> Rows = rowsOf(Shown);
  Rows.insert(Rows.begin(), {"offset", "bytes", Shown.RecordName, "datatype"});
  for (const auto Column :
       {&Row::Offset, &Row::Bytes, &Row::Member, &Row::Block}) {
    int Widest = 0;
    for (Row &R : Rows) {
      R.*Column = forTerminal(R.*Column);
      Widest = std::max(Widest, widthOf(R.*Column));
    }
    const bool IsNumber = Column == &Row::Offset || Column == &Row::Bytes;
    for (Row &R : Rows)
      (R.*Column).insert(IsNumber ? 0 : (R.*Column).size(),
                         Widest - widthOf(R.*Column), ' ');
  }

  for (const Row &R : Rows) {
    const bool IsHeading = &R == Rows.data();
    if (R.IsWrong || IsHeading)
      Out.changeColor(R.IsWrong ? raw_ostream::RED : raw_ostream::SAVEDCOLOR,
                      /*Bold=*/true);
    const std::string Line =
        formatv("    {0}  {1}  {2}  {3}{4}", R.Offset, R.Bytes, R.Member,
                R.Block, R.IsWrong ? "  <-- mismatch" : "");
    Out << StringRef(Line).rtrim();
    if (R.IsWrong || IsHeading)
      Out.resetColor();
    Out << '\n';
  }
  auto Bytes = [](std::optional<int64_t> N) {
    return N ? std::to_string(*N) : "unknown";
  };
  Out << "    sizeof " << Bytes(Shown.Size) << ", extent "
      << Bytes(Shown.Extent) << '\n';
}
