// What the rules conclude. Findings are plain data with places in the analysed
// units; the plugin and the command each print them in their own way.

#ifndef MPITC_DIAGNOSTICS_FINDING_H
#define MPITC_DIAGNOSTICS_FINDING_H

#include "diagnostics/Checks.h"
#include "diagnostics/Picture.h"
#include "ir/Source.h"
#include "layout/Type.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>

namespace mpitc::diagnostics {

struct Note {
  ir::Span Where;
  std::string Text;

  auto members() { return std::tie(Where, Text); }
};

struct Fix {
  /// An imperative: "use MPI_DOUBLE".
  std::string Description;
  /// It has been shown to keep a correct program building and doing the same.
  bool IsSafe = false;
  std::vector<ir::Edit> Edits;

  // FixReview holds these against the rest of the program.
  /// The constructor whose datatype it fits to one buffer, or adds statements
  /// to.
  ir::Span Refits, Follows;
  /// By how much it multiplies the bytes of each element that is moved.
  double Growth = 1;
  /// The scalar whose predefined type the one edit writes, or null.
  const layout::Type *Describes = nullptr;

  /// Where a note that offers the fix belongs.
  ir::Span place() const { return Edits.front().Replaced; }
  auto members() {
    return std::tie(Description, IsSafe, Edits, Refits, Follows, Growth,
                    Describes);
  }
};

/// Something that two findings can both concern, so that one may explain the
/// other; see Subsumption.h.
struct Topic {
  enum class Form : uint8_t {
    /// An MPI call, as one chain of calls reaches it with one set of datatypes.
    Call,
    /// An MPI call, however it is reached.
    Site,
    /// One of its buffers, with its count and its datatype.
    Side,
    /// The distance between the copies of that datatype.
    Stride,
    /// One piece of the memory that the side describes.
    Memory,
    /// A pointer that the side carries as data.
    Address,
    /// The blocks of a derived type, where it is built.
    Blocks,
    /// One slip that shows in several arguments or members.
    Slip,
  };

  Form Kind = Form::Call;
  size_t Key = 0;
  /// Of a slip: the finding with the lowest one speaks for the others.
  size_t Order = 0;

  auto members() { return std::tie(Kind, Key, Order); }
};

/// The call of MPI that a finding is about, which may lie inside the function
/// that the finding's own call leads to.
struct MpiSite {
  ir::Span Where;
  /// The ir::Function::Name of what holds it.
  std::string Function;
  /// Where its predefined datatype is written, if that is at fault.
  ir::Span Datatype;

  auto members() { return std::tie(Where, Function, Datatype); }
};

struct Finding {
  diagnostics::Check Check = Check::BufferType;
  Level Severity = Level::Default;
  ir::Span Where;
  std::string Message;
  std::vector<Note> Notes;
  std::optional<Fix> Remedy;
  std::optional<Picture> Shows;

  // Baselines hold these three, so how they are made must not change.
  /// The ir::Function::Signature of what holds Where.
  std::string Function;
  /// The argument, and the block or member of it, that is wrong.
  std::string Subject;
  /// What is taken for what: "long as MPI_INT"; or empty.
  std::string Mismatch;

  MpiSite Mpi;
  /// Of a finding in a template: the call that gave it a buffer of this type.
  ir::Span SuppliedAt;
  /// The function whose run found it; in no file if it took no run.
  ir::Span Root;
  /// Findings of one check with the same cause, unless it is empty, are one
  /// problem to the reader.
  std::string Cause;
  /// What it shows to be wrong, and what it takes to be right.
  std::vector<Topic> About, RestsOn;

  /// The flags that it needs, beyond those that the user has given.
  std::vector<std::string> Configuration;
  /// Set by whoever applies the WarningsAsErrors of the user's settings.
  bool IsError = false;
  /// It rests on the size that other functions give to the buffer.
  bool PresumesSize = false;
  /// It rests on the handles that other functions store.
  bool PresumesHandle = false;

  Finding &note(ir::Span At, std::string Text) {
    if (At.File)
      Notes.push_back({At, std::move(Text)});
    return *this;
  }
  void forEachPlace(llvm::function_ref<void(ir::Span &)> Visit) {
    for (ir::Span *Place :
         {&Where, &Mpi.Where, &Mpi.Datatype, &SuppliedAt, &Root})
      Visit(*Place);
    for (Note &Each : Notes)
      Visit(Each.Where);
    if (Remedy)
      for (ir::Edit &Each : Remedy->Edits)
        Visit(Each.Replaced);
  }
  /// All but the remedy, which holds for one configuration alone.
  auto members() {
    return std::tie(Check, Severity, Where, Message, Notes, Shows, Function,
                    Subject, Mismatch, Mpi, SuppliedAt, Root, Cause, About,
                    RestsOn, Configuration, IsError, PresumesSize,
                    PresumesHandle);
  }
};

} // namespace mpitc::diagnostics

#endif // MPITC_DIAGNOSTICS_FINDING_H
