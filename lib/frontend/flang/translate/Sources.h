// Finds the text that Flang has cooked, which is in lower case and has one
// statement to a line, in the files as they are on disk.

#ifndef MPITC_FRONTEND_FLANG_TRANSLATE_SOURCES_H
#define MPITC_FRONTEND_FLANG_TRANSLATE_SOURCES_H

#include "frontend/flang/translate/Dialect.h"
#include "frontend/flang/translate/Environment.h"
#include "ir/Unit.h"
#include "support/Directives.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace Fortran::parser { // NOLINT: Flang's name
class AllCookedSources;
class Provenance;
class SourceFile;
} // namespace Fortran::parser

namespace mpitc::fortran {

class Sources {
public:
  /// \p Own is the cooked text of the main file and of all that it includes,
  /// and \p Paths are those files.
  Sources(const Fortran::parser::AllCookedSources &Cooked, llvm::StringRef Own,
          std::vector<std::string> Paths, const Environment &Around,
          const Dialect &Speaks, ir::Unit &Output)
      : Cooked(Cooked), Own(Own), Paths(std::move(Paths)), Around(Around),
        Speaks(Speaks), Output(Output) {}

  bool isOwn(const char *At) const {
    return std::less_equal()(Own.begin(), At) && std::less()(At, Own.end());
  }
  /// The statement that \p At lies in, without its label.
  llvm::StringRef statementAt(const char *At) const;
  /// The name before the parenthesis that encloses \p At; null if there is
  /// none.
  const char *nameAround(const char *At) const;

  /// Without a file if \p Text is not in one of the program's.
  ir::Span range(llvm::StringRef Text);
  ir::Span place(const char *At) { return range({At, 1}).begin(); }
  /// As it is on disk, if it lies on one line there.
  llvm::StringRef spelling(llvm::StringRef Text);
  /// The line end and the indentation before \p Statement; empty if anything
  /// else comes before it on its line.
  std::string lineBreakBefore(ir::Span Statement) const;

  /// All of the file that \p Place lies in, as it is on disk.
  llvm::StringRef textAround(ir::Span Place) const {
    return Around.Read(Place.File->Path);
  }
  /// The directives of the file at \p Path.
  const Directives &directivesOf(llvm::StringRef Path);
  /// Whether the flags, or any branch of the files, define the macro \p Name.
  bool mayBeMacro(llvm::StringRef Name);
  llvm::StringRef ownText() const { return Own; }
  const Dialect &dialect() const { return Speaks; }

  /// \p Statement up to the end of the comment that follows it, if any.
  ir::Span withComment(ir::Span Statement) const;

  /// The edits that give the \p Holders, which are names in one declaration,
  /// the kind of an address. Empty if that cannot be done.
  std::vector<ir::Edit> widen(llvm::ArrayRef<llvm::StringRef> Holders);

private:
  struct File {
    const ir::SourceFile *File = nullptr;
    llvm::StringRef Text;
    std::vector<uint32_t> LineStarts;
  };
  const File &fileOf(const Fortran::parser::SourceFile &Read);
  /// One character, which is editable unless a macro has produced it.
  ir::Span character(const char *At);

  const Fortran::parser::AllCookedSources &Cooked;
  const llvm::StringRef Own;
  const std::vector<std::string> Paths;
  const Environment &Around;
  const Dialect &Speaks;
  ir::Unit &Output;
  std::map<const void *, File> Files;
  llvm::StringMap<Directives> DirectivesByPath;
};

/// The names in cooked text, outside its strings.
llvm::SmallVector<llvm::StringRef, 8> namesIn(llvm::StringRef Text);
/// Whether a fix may use \p Name for a variable of its own or an intrinsic, and
/// so must know what the program means by it.
bool mayClashWithFix(llvm::StringRef Name);
/// Splits at the commas that no parenthesis encloses.
llvm::SmallVector<llvm::StringRef, 8> splitList(llvm::StringRef Text);

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_TRANSLATE_SOURCES_H
