// Precompiles the headers that many units begin with, in memory. A unit uses
// one only if that cannot change what its code means (see Precondition).

#ifndef MPITC_FRONTEND_CLANG_DRIVER_SHAREDHEADERS_H
#define MPITC_FRONTEND_CLANG_DRIVER_SHAREDHEADERS_H

#include "frontend/clang/driver/HeaderPlan.h"
#include "ir/Unit.h"
#include "support/Workers.h"
#include <deque>
#include <map>
#include <set>

namespace mpitc::frontend {

struct SharedHeader {
  const Configuration *Config = nullptr;
  std::string Text;
  /// One of its users, all of which find the same files in the tree.
  std::string User;

  // The rest is filled in by SharedHeaders::precompile.
  bool IsTried = false;
  /// Empty if the headers do not compile on their own.
  std::string Bytes;
  /// Holds the text and the bytes. It is made once, as adding a file hashes it.
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> InMemory;
  std::vector<std::string> Consulted;
  std::set<llvm::sys::fs::UniqueID> Included;
  ir::Reading Read;
  /// Each identifier in the headers; for a macro, its definitionOf() at the
  /// end.
  llvm::StringMap<std::string> Identifiers;
  /// The numbers that the header gives to its Entries.
  std::vector<uint64_t> Entries;

  void addTo(Compiler &Clang) const;
  /// \p Parsing has loaded this header.
  std::vector<const clang::Decl *>
  entriesIn(clang::CompilerInstance &Parsing) const;
};

/// Keeps precompiled headers from one scan to the next, as plain bytes.
class HeaderStore {
public:
  virtual ~HeaderStore() = default;
  /// Nothing unless what was stored for \p Planned still holds.
  virtual std::optional<std::string> load(const SharedHeader &Planned) = 0;
  virtual void store(const SharedHeader &Made, llvm::StringRef Bytes) = 0;
};

class SharedHeaders {
public:
  /// \p Kept may be null.
  SharedHeaders(FileStore &Files, std::unique_ptr<HeaderStore> Kept)
      : Files(Files), Kept(std::move(Kept)) {}
  void plan(llvm::ArrayRef<HeaderCandidate> Candidates);
  /// Makes the headers that the \p Jobs are the first to need. Workers that
  /// start later share them with this process.
  void precompile(llvm::ArrayRef<size_t> Jobs, const Workers &Pool);
  /// Null if the job has none, or may not use it.
  const SharedHeader *find(size_t Job);

  /// Fewer units do not repay the cost of writing a header, unless it is kept.
  size_t fewestUsers() const { return Kept ? 1 : 4; }

private:
  struct Use {
    size_t Header = 0;
    std::vector<Precondition> Needs;
  };

  /// The first use of \p Job that is not known to fail; or null.
  const Use *bestUse(size_t Job);
  void make(std::vector<size_t> Wanted, const Workers &Pool);
  bool allows(const SharedHeader &Header, const Precondition &Need);
  /// Whether a macro with parameters that is called \p Name may bear on \p
  /// Header.
  bool mayUseAsMacro(const SharedHeader &Header, llvm::StringRef Name);
  /// \p Reply is that of the worker which made \p Header.
  void take(SharedHeader &Header, llvm::StringRef Reply);

  FileStore &Files;
  const std::unique_ptr<HeaderStore> Kept;
  std::deque<SharedHeader> Headers;
  std::map<std::pair<const SharedHeader *, std::string>, bool> MacroUses;
  /// For each job, the best first.
  llvm::DenseMap<size_t, std::vector<Use>> Uses;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_SHAREDHEADERS_H
