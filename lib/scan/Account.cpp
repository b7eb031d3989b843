#include "scan/Account.h"
#include "checkout/MacroNames.h"
#include "scan/CompiledText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using diagnostics::CallCoverage;

size_t Account::unread() const {
  size_t Count = 0;
  for (const Cause &Each : Causes)
    Count += Each.Calls.size();
  return Count;
}

size_t Account::leftOut() const {
  size_t Count = 0;
  for (const auto &Each : make_second_range(LeftOut))
    Count += Each.size();
  return Count;
}

static StringRef firstLine(StringRef Text) { return Text.split('\n').first; }

/// How to get the system headers of another target; empty if they are there.
static StringRef adviceIn(StringRef Errors) {
  return Errors.substr(Errors.find("the system headers of")).rtrim();
}

namespace {

class Accountant {
public:
  Accountant(const inputs::Inputs &Chosen, const Analysis &Base,
             const Variation &Varied, FileStore &Files)
      : Chosen(Chosen), Base(Base), Varied(Varied), Files(Files) {}
  Account take() &&;

private:
  struct Parse {
    const inputs::Job *Job;
    const ScannedFile *Parsed;
    /// Of a variant that lacks no more headers than the base: its macros, which
    /// are then to blame for its errors.
    std::string Blamed;
  };

  Cause &causeOfErrors(StringRef Errors, StringRef File);
  Cause &causeIn(const Parse &Where, const CallCoverage &Call);
  void addFailures();
  void addReadCalls();
  void addSkippedCalls();
  void addHarmless();

  const inputs::Inputs &Chosen;
  const Analysis &Base;
  const Variation &Varied;
  FileStore &Files;
  std::vector<Parse> Parses;
  /// By header, or by first error.
  MapVector<std::string, Cause, StringMap<unsigned>> Causes;
  /// The errors of each job that has no unit.
  StringMap<std::string> Failed;
  Account Tally;
};

} // namespace

Cause &Accountant::causeOfErrors(StringRef Errors, StringRef File) {
  return Causes
      .insert({firstLine(Errors).str(),
               {.Errors = Errors.rtrim().str(), .File = File.str()}})
      .first->second;
}

/// Nothing tells what an absent header declares, but a library's names tend to
/// begin as its header does.
static StringRef likeliestHeader(ArrayRef<std::string> Absent, StringRef Code) {
  for (const StringRef Header : Absent)
    if (const StringRef Stem =
            sys::path::stem(Header.substr(Header.find(' ') + 1)).take_front(4);
        Stem.size() > 2 && Code.contains_insensitive(Stem))
      return Header;
  return Absent.front();
}

Cause &Accountant::causeIn(const Parse &Where, const CallCoverage &Call) {
  const std::vector<std::string> &Absent =
      Where.Parsed->Unit->Read.AbsentHeaders;
  if (Absent.empty())
    return causeOfErrors(Where.Parsed->Errors, Where.Job->File);
  constexpr uint32_t Around = 300;
  const ErrorOr<StringRef> Text = Files.read(Call.Where.File->Path);
  const StringRef Header = likeliestHeader(
      Absent, Text ? Text->substr(Call.Where.Offset -
                                      std::min(Call.Where.Offset, Around),
                                  2 * size_t(Around))
                   : "");
  Cause &Found = Causes[Header.str()];
  Found.Header = Header;
  Found.Errors = adviceIn(Where.Parsed->Errors);
  return Found;
}

void Accountant::addFailures() {
  for (const auto &[J, File] : zip_equal(Chosen.Jobs, Base.Scanned)) {
    // Flags of the user's that meet an #error are no configuration.
    const bool IsFailure = !File.Unit || File.Unit->Read.IsIncomplete ||
                           (File.Unit->Read.MeetsErrorDirective && !J.Varies);
    std::string Errors = IsFailure ? File.Errors : "";
    for (const diagnostics::UnfinishedFunction &F : Base.Checked.Unfinished)
      if (F.Function->Owner == File.Unit.get())
        Errors += errorIn(J.File, F.Message);
    if (Errors.empty() &&
        (File.Unit || File.From == ScannedFile::Source::Skipped))
      continue;
    // The calls that the same errors cost are added to it later.
    const std::string Key =
        File.Unit ? firstLine(Errors).str() : J.File + '\0' + Errors;
    Causes.insert(
        {Key, {.Errors = StringRef(Errors).rtrim().str(), .File = J.File}});
    if (!File.Unit)
      Failed[J.File] = Key;
  }
}

void Accountant::addReadCalls() {
  DenseMap<const ir::SourceFile *, const Parse *> Owners;
  for (const Parse &Each : Parses)
    for (const ir::SourceFile &File : Each.Parsed->Unit->Files)
      Owners[&File] = &Each;
  for (const CallCoverage &Call : Varied.Checked.Calls) {
    const Parse *Owner = Owners.lookup(Call.Where.File);
    if (Call.IsUnread && Owner) {
      (Owner->Blamed.empty() ? causeIn(*Owner, Call).Calls
                             : Tally.LeftOut[Owner->Blamed])
          .push_back({Call.Where.File->Path, Call.Where.Offset,
                      Call.Through ? Call.Through->identifier().str()
                                   : Call.Routine->Name});
    } else {
      ++Tally.Calls;
      Tally.Resolved += Call.Unresolved.empty();
    }
  }
}

void Accountant::addSkippedCalls() {
  CompiledText Compiled;
  for (const Parse &Each : Parses)
    Compiled.add(*Each.Parsed->Unit);
  auto Others = to_vector_of<StringRef>(make_first_range(Chosen.Included));
  append_range(Others, Failed.keys());

  std::optional<checkout::SourceText> Text;
  for (const SkippedCall &Call :
       Compiled.skippedCalls(Others, wrapperNames(Base.Checked), Files)) {
    if (Chosen.Excluded.covers(Call.Path))
      continue;
    const MissedCall Missed{Call.Path.str(), Call.Site.Offset,
                            Call.Site.Name.str()};
    if (!Call.SkippedFrom) {
      const auto Includer = Chosen.Included.find(Missed.Path);
      const auto Failure = Failed.find(
          Includer == Chosen.Included.end() ? Call.Path : Includer->second);
      (Failure != Failed.end() ? Causes[Failure->second].Calls
                               : Tally.LeftOut["an #include that is skipped"])
          .push_back(Missed);
      continue;
    }
    if (!Text || Text->Path != Call.Path)
      Text.emplace(Call.Path, *Files.read(Call.Path));
    const checkout::Branch *Deciding = Text->branchAt(Missed.Offset);
    while (Deciding && Deciding->Outer &&
           Deciding->Outer->Begin >= *Call.SkippedFrom)
      Deciding = Deciding->Outer;
    const checkout::Tokens Names =
        Deciding ? Deciding->macros() : checkout::Tokens();
    Tally.LeftOut[Names.empty() ? "#if 0" : join(Names, "/")].push_back(Missed);
    Tally.CouldCompileMore |= !all_of(Names, checkout::describesMachine);
  }
}

void Accountant::addHarmless() {
  auto AddHeaders = [&](ArrayRef<std::string> Absent) {
    for (const std::string &Header : Absent)
      if (!Causes.count(Header))
        Tally.HarmlessHeaders.insert(Header);
  };
  for (const ScannedFile &File : Base.Scanned)
    AddHeaders(File.AbsentHeaders);
  for (const auto &[J, Parsed, Blamed] : Parses) {
    AddHeaders(Parsed->Unit->Read.AbsentHeaders);
    if (!Parsed->Unit->Read.AbsentHeaders.empty() && Tally.Advice.empty())
      Tally.Advice = adviceIn(Parsed->Errors);
    if (const std::string First = firstLine(Parsed->Errors).str();
        Blamed.empty() && !First.empty() && !Causes.count(First) &&
        Parsed->Unit->Read.AbsentHeaders.empty())
      Tally.HarmlessErrors.insert(First);
  }
}

Account Accountant::take() && {
  for (const auto &[J, File] : zip_equal(Chosen.Jobs, Base.Scanned))
    if (File.Unit)
      Parses.push_back({&J, &File});
  for (const VariantRuns::Build *Each : Varied.Accepted)
    if (!Each->Parsed.Unit->IsExcluded) {
      const ir::Unit *Old = Base.Scanned[Each->Position].Unit.get();
      const bool LacksMore =
          any_of(Each->Parsed.Unit->Read.AbsentHeaders, [&](StringRef Name) {
            return !Old || !is_contained(Old->Read.AbsentHeaders, Name);
          });
      Parses.push_back(
          {&Each->Job, &Each->Parsed,
           LacksMore ? "" : join(make_first_range(Each->Changes), "/")});
    }
  addFailures();
  addReadCalls();
  addSkippedCalls();
  addHarmless();
  for (Cause &Each : make_second_range(Causes))
    Tally.Causes.push_back(std::move(Each));
  return std::move(Tally);
}

Account scan::takeAccount(const inputs::Inputs &Chosen, const Analysis &Base,
                          const Variation &Varied, FileStore &Files) {
  return Accountant(Chosen, Base, Varied, Files).take();
}
