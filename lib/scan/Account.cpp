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
  Account Made;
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
  if (is_contained(Absent, "mpi.h"))
    return "mpi.h";
  for (const StringRef Header : Absent)
    if (const StringRef Stem = sys::path::stem(Header).take_front(4);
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
  // The advice on another target's headers.
  if (const size_t Note = Where.Parsed->Errors.find("note: the system");
      Note != std::string::npos)
    Found.Errors = StringRef(Where.Parsed->Errors).substr(Note).rtrim();
  return Found;
}

void Accountant::addFailures() {
  for (const auto &[J, File] : zip_equal(Chosen.Jobs, Base.Scanned)) {
    // Nothing tells which calls an error in Fortran has cost.
    std::string Errors = !File.Unit || J.IsFortran ? File.Errors : "";
    for (const diagnostics::UnfinishedFunction &F : Base.Checked.Unfinished)
      if (F.Of->Owner == File.Unit.get())
        Errors += errorIn(J.File, F.Message);
    if (Errors.empty() &&
        (File.Unit || File.From == ScannedFile::Source::Skipped))
      continue;
    Causes.insert(
        {J.File + '\0' + Errors,
         {.Errors = StringRef(Errors).rtrim().str(), .File = J.File}});
    if (!File.Unit && !J.IsFortran)
      Failed[J.File] = J.File + '\0' + Errors;
  }
}

void Accountant::addReadCalls() {
  DenseMap<const ir::SourceFile *, const Parse *> Owners;
  for (const Parse &Each : Parses)
    for (const ir::SourceFile &File : Each.Parsed->Unit->Files)
      Owners[&File] = &Each;
  for (const CallCoverage &Call : Varied.Checked.Calls) {
    const Parse *Owner = Owners.lookup(Call.Where.File);
    if (Call.IsUnread && Owner && !Owner->Job->IsFortran) {
      causeIn(*Owner, Call)
          .Calls.push_back({Call.Where.File->Path, Call.Where.Offset,
                            Call.Through ? Call.Through->identifier().str()
                                         : Call.Routine->Name});
    } else {
      ++Made.Calls;
      Made.Resolved += Call.Unresolved.empty();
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
                               : Made.LeftOut["an #include that is skipped"])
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
    Made.LeftOut[Names.empty() ? "#if 0" : join(Names, "/")].push_back(Missed);
    Made.CouldCompileMore |= !all_of(Names, checkout::describesMachine);
  }
}

void Accountant::addHarmless() {
  for (const auto &[J, Parsed] : Parses) {
    for (const std::string &Header : Parsed->Unit->Read.AbsentHeaders)
      if (!Causes.count(Header))
        Made.HarmlessHeaders.insert(Header);
    if (const std::string First = firstLine(Parsed->Errors).str();
        !J->IsFortran && !First.empty() && !Causes.count(First) &&
        Parsed->Unit->Read.AbsentHeaders.empty())
      Made.HarmlessErrors.insert(First);
  }
}

Account Accountant::take() && {
  for (const auto &[J, File] : zip_equal(Chosen.Jobs, Base.Scanned))
    if (File.Unit)
      Parses.push_back({&J, &File});
  for (const VariantRuns::Build *Each : Varied.Accepted)
    if (!Each->Parsed.Unit->IsExcluded)
      Parses.push_back({&Each->Job, &Each->Parsed});
  addFailures();
  addReadCalls();
  addSkippedCalls();
  addHarmless();
  for (Cause &Each : make_second_range(Causes))
    Made.Causes.push_back(std::move(Each));
  return std::move(Made);
}

Account scan::takeAccount(const inputs::Inputs &Chosen, const Analysis &Base,
                          const Variation &Varied, FileStore &Files) {
  return Accountant(Chosen, Base, Varied, Files).take();
}
