#include "frontend/flang/translate/Sources.h"
#include "flang/Parser/provenance.h"
#include "flang/Parser/source.h"
#include "ir/Surroundings.h"
#include "support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mpitc;
using namespace mpitc::fortran;
using llvm::StringRef;
namespace parser = Fortran::parser;

llvm::SmallVector<StringRef, 8> fortran::namesIn(StringRef Text) {
  llvm::SmallVector<StringRef, 8> Names;
  while (!Text.empty()) {
    size_t Length = 1;
    if (llvm::isAlpha(Text[0])) {
      Names.push_back(Text.take_while(isInIdentifier));
      Length = Names.back().size();
    } else if (Text[0] == '\'' || Text[0] == '"') {
      Length = std::min(Text.find(Text[0], 1), Text.size() - 1) + 1;
    }
    Text = Text.drop_front(Length);
  }
  return Names;
}

bool fortran::mayClashWithFix(StringRef Name) {
  return Name.equals_insensitive(ir::fixnames::Convert) ||
         Name.starts_with_insensitive(ir::fixnames::FortranExtent) ||
         Name.starts_with_insensitive(ir::fixnames::FortranLowerBound);
}

StringRef Sources::statementAt(const char *At) const {
  const parser::CookedSource *In = Cooked.Find(At);
  if (!In)
    return {};
  const StringRef All(In->AsCharBlock().begin(), In->AsCharBlock().size());
  const size_t Offset = At - All.begin();
  return All
      .slice(All.find_last_of("\n;", Offset) + 1,
             All.find_first_of("\n;", Offset))
      .ltrim(" 0123456789")
      .rtrim();
}

const char *Sources::nameAround(const char *At) const {
  const StringRef Statement = statementAt(At);
  StringRef Before = Statement.take_front(At - Statement.begin());
  for (int Depth = 1; Depth > 0 && !Before.empty(); Before = Before.drop_back())
    Depth += (Before.back() == ')') - (Before.back() == '(');
  const llvm::SmallVector<StringRef, 8> Names = namesIn(Before);
  return !Names.empty() && Names.back().end() == Before.rtrim().end()
             ? Names.back().begin()
             : nullptr;
}

const Sources::File &Sources::fileOf(const parser::SourceFile &Read) {
  const auto [Entry, IsNew] = Files.try_emplace(&Read);
  File &Record = Entry->second;
  llvm::SmallString<128> Path;
  if (!IsNew || Around.isGenerated(Read.path()) ||
      llvm::sys::fs::real_path(Around.original(Read.path()), Path))
    return Record;
  Record.File = &Output.Files.emplace_back(
      ir::SourceFile{.Path = Path.str().str(),
                     .Columns = Speaks.Columns,
                     .IsFixedForm = Speaks.IsFixedForm,
                     .IsIncluded = Path != Output.Path});
  // Flang has dropped the byte order mark and the carriage returns.
  Record.Text = Around.Read(Path);
  Record.LineStarts.push_back(Record.Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  for (size_t End = 0; (End = Record.Text.find('\n', End)) != StringRef::npos;)
    Record.LineStarts.push_back(++End);
  return Record;
}

ir::Span Sources::character(const char *At) {
  const std::optional<parser::ProvenanceRange> From =
      isOwn(At) ? Cooked.GetProvenanceRange({At, 1}) : std::nullopt;
  size_t Offset = 0;
  const parser::SourceFile *Read =
      From ? Cooked.allSources().GetSourceFile(From->start(), &Offset)
           : nullptr;
  if (!Read || Offset >= Read->bytes())
    return {};
  const File &In = fileOf(*Read);
  const parser::SourcePosition Where = Read->GetSourcePosition(Offset);
  if (size_t(Where.trueLineNumber) > In.LineStarts.size())
    return {};
  const bool IsDirect =
      &Cooked.allSources()[From->start()] == &Read->content()[Offset];
  return {In.File, In.LineStarts[Where.trueLineNumber - 1] + Where.column - 1,
          IsDirect};
}

ir::Span Sources::range(StringRef Text) {
  Text = Text.trim();
  if (Text.empty())
    return {};
  const ir::Span First = character(Text.begin()),
                 Last = character(Text.end() - 1);
  const bool IsExact = First.Length && Last.Length && First.File == Last.File &&
                       First.Offset <= Last.Offset;
  return {First.File, First.Offset,
          IsExact ? Last.Offset + 1 - First.Offset : 0};
}

StringRef Sources::spelling(StringRef Text) {
  const ir::Span Where = range(Text);
  const StringRef Saved =
      Where.Length
          ? Around.Read(Where.File->Path).substr(Where.Offset, Where.Length)
          : "";
  return Saved.empty() || Saved.contains('\n') ? Text.trim() : Saved;
}

std::string Sources::lineBreakBefore(ir::Span Statement) const {
  if (!Statement.isEditable())
    return {};
  const StringRef Before =
      Around.Read(Statement.File->Path).take_front(Statement.Offset);
  const StringRef Previous = Before.rtrim(" \t");
  return Previous.ends_with("\n")
             ? Before
                   .drop_front(Previous.size() -
                               (Previous.ends_with("\r\n") ? 2 : 1))
                   .str()
             : "";
}

ir::Span Sources::withComment(ir::Span Statement) const {
  if (!Statement.isEditable())
    return Statement;
  const StringRef Rest = Around.Read(Statement.File->Path)
                             .substr(Statement.end().Offset)
                             .split('\n')
                             .first.rtrim();
  Statement.Length += Rest.ltrim().starts_with("!") ? Rest.size() : 0;
  return Statement;
}

const Directives &Sources::directivesOf(StringRef Path) {
  const auto Known = DirectivesByPath.find(Path);
  return Known != DirectivesByPath.end()
             ? Known->second
             : DirectivesByPath.try_emplace(Path, Around.Read(Path))
                   .first->second;
}

bool Sources::mayBeMacro(StringRef Name) {
  return llvm::is_contained(llvm::make_first_range(Speaks.Macros), Name) ||
         llvm::any_of(Paths, [&](StringRef Path) {
           return directivesOf(Path).defines(Name);
         });
}

llvm::SmallVector<StringRef, 8> fortran::splitList(StringRef Text) {
  llvm::SmallVector<StringRef, 8> Items;
  int Depth = 0;
  size_t Begin = 0;
  for (const auto [At, C] : llvm::enumerate(Text)) {
    Depth += StringRef("([").contains(C) - StringRef(")]").contains(C);
    if (C == ',' && Depth == 0)
      Items.push_back(Text.slice(std::exchange(Begin, At + 1), At).trim());
  }
  Items.push_back(Text.drop_front(Begin).trim());
  return Items;
}

std::vector<ir::Edit> Sources::widen(llvm::ArrayRef<StringRef> Holders) {
  const StringRef Statement = statementAt(Holders.front().begin());
  StringRef Rest = Statement;
  if (!Rest.consume_front("integer"))
    return {};
  Rest = Rest.ltrim();
  if (Rest.starts_with("("))
    Rest = Rest.split(')').second;
  Rest = Rest.ltrim(" *0123456789");
  const StringRef Type = Statement.drop_back(Rest.size()).rtrim();
  const auto [Attributes, List] =
      Rest.contains("::") ? Rest.split("::") : std::pair(StringRef(), Rest);
  const llvm::SmallVector<StringRef, 8> Items = splitList(List);
  auto Moves = [&](StringRef Item) {
    return llvm::any_of(
        Holders, [&](StringRef Name) { return Name.begin() == Item.begin(); });
  };
  const std::string Wide =
      (spelling(Type.take_front(strlen("integer"))) + "(kind=MPI_ADDRESS_KIND)")
          .str();
  if (size_t(llvm::count_if(Items, Moves)) != Holders.size() ||
      Attributes.contains(')') != Attributes.contains('(') ||
      !range(Statement).isEditable() || !range(Type).isEditable())
    return {};
  if (Items.size() == Holders.size())
    return {{range(Type), Wide}};

  const std::string LineBreak = lineBreakBefore(range(Statement));
  std::vector<ir::Edit> Edits{{withComment(range(Statement)).end(), ""}};
  const size_t LastKept =
      Items.size() - 1 -
      (llvm::find_if_not(llvm::reverse(Items), Moves) - Items.rbegin());
  for (const auto [Position, Item] : llvm::enumerate(Items)) {
    if (!Moves(Item))
      continue;
    // The comma that goes with it is the one on the side of what stays.
    const ir::Span Begin = Position < LastKept
                               ? range(Item).begin()
                               : range(Items[Position - 1]).end();
    const ir::Span End = Position < LastKept
                             ? range(Items[Position + 1]).begin()
                             : range(Item).end();
    if (LineBreak.empty() || !range(Item).isEditable() ||
        Begin.File != End.File)
      return {};
    Edits[0].Text +=
        (LineBreak + Wide + spelling(Attributes) + " :: " + spelling(Item))
            .str();
    Edits.push_back(
        {{Begin.File, Begin.Offset, End.Offset - Begin.Offset}, ""});
  }
  return Edits;
}
