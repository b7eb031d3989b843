#include "scan/FortranReading.h"
#include "checkout/CallSites.h"
#include "checkout/SourceText.h"
#include "support/Paths.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using Range = ir::Reading::Range;

/// Flang does not tell, so these are the outermost branches of which no line is
/// among the \p Kept ones.
static std::vector<Range> skippedIn(const checkout::SourceText &File,
                                    const std::set<int> &Kept,
                                    ArrayRef<size_t> LineStarts) {
  auto LineOf = [&](size_t Offset) {
    return upper_bound(LineStarts, Offset) - LineStarts.begin();
  };
  std::vector<Range> Skipped;
  for (const checkout::Branch &Each : File.Branches)
    if (const auto Next = Kept.upper_bound(LineOf(Each.Begin));
        (Skipped.empty() || Skipped.back().End <= Each.Begin) &&
        (Next == Kept.end() || *Next > LineOf(Each.End)))
      Skipped.push_back({Each.Begin, Each.End});
  return Skipped;
}

/// The calls in the text of \p Compiled that are not among the \p Known ones.
static void
noteLostCalls(const ir::Reading::Pass &Compiled, StringRef Text,
              const std::set<std::tuple<StringRef, uint32_t>> &Known,
              ir::Unit &Parsed) {
  const ir::SourceFile *File = nullptr;
  for (const ir::SourceFile &Each : Parsed.Files)
    if (Each.Path == Compiled.Path)
      File = &Each;
  for (const auto [Name, Offset] : checkout::findCallStatements(
           Text, File ? File->IsFixedForm : isFixedFormSource(Compiled.Path))) {
    if (Known.contains({Compiled.Path, Offset}) ||
        any_of(Compiled.Skipped, [&](Range Each) {
          return Each.Begin <= Offset && Offset < Each.End;
        }))
      continue;
    if (!File)
      File = &Parsed.Files.emplace_back(ir::SourceFile{Compiled.Path});
    if (const mpi::Routine *Row = checkout::findDatatypeRoutine(Name))
      Parsed.OmittedCalls.push_back(
          {ir::OmittedCall::Reason::CompileError, Row, {File, Offset}});
    else
      Parsed.LostCalls.push_back({Name.str(), {File, Offset}});
  }
}

void scan::noteReading(const fortran::Reader &Source,
                       const fortran::Tree &Translated, FileStore &Files,
                       ir::Unit &Parsed) {
  ir::Reading &Read = Parsed.Read;
  for (const std::string &Name : Source.Absent)
    if (!is_contained(Read.AbsentHeaders, Name))
      Read.AbsentHeaders.push_back(Name);
  auto Says = [&](StringRef Words) {
    return any_of(Source.Problems, [&](const fortran::Problem &Each) {
      return StringRef(Each.Text).starts_with(Words);
    });
  };
  Read.MeetsErrorDirective = Says("#error");
  // A piece of a routine that nothing includes also ends too soon. It has few
  // errors, and neither MPI's module nor mpif.h.
  constexpr size_t FewErrors = 8;
  const StringRef Code = Source.cookedText();
  const bool MayBePiece = Source.Problems.size() <= FewErrors &&
                          !Code.contains("use mpi") &&
                          !Code.contains("mpi_address_kind");
  Read.IsIncomplete =
      Says("bad character") ||
      (!MayBePiece && (!Source.isWhole() || Says("end of file")));

  std::set<std::tuple<StringRef, uint32_t>> Known;
  for (const fortran::Expression &Each : Translated.Expressions)
    if (Each.Kind == fortran::Expression::Form::Call && Each.Callee)
      Known.insert(Each.Written.key());
  std::optional<std::map<std::string, std::set<int>>> Kept;
  for (const std::string &Path : Source.files()) {
    const ErrorOr<StringRef> Text = Files.read(Path);
    if (!Text)
      continue;
    ir::Reading::Pass &Own =
        Read.Passes.emplace_back(ir::Reading::Pass{resolve(Path)});
    if (Text->contains('#')) {
      if (!Kept)
        Kept = Source.keptLines();
      Own.Skipped = skippedIn(checkout::SourceText(Path, *Text), (*Kept)[Path],
                              Files.lineStarts(Path));
    }
    if (Source.IsIncomplete || !Source.Problems.empty())
      noteLostCalls(Own, *Text, Known, Parsed);
  }
}
