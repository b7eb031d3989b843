// Tells from their text which of the program's headers are about MPI.

#ifndef MPITC_FRONTEND_CLANG_MPIMENTIONS_H
#define MPITC_FRONTEND_CLANG_MPIMENTIONS_H

#include "clang/Basic/SourceManager.h"

namespace mpitc::frontend {

class MpiMentions {
public:
  explicit MpiMentions(const clang::SourceManager &Sources)
      : Sources(Sources) {}

  /// Whether \p File has a longer name with MPI in it, other than that of a
  /// communicator.
  bool in(clang::FileID File);

private:
  const clang::SourceManager &Sources;
  llvm::DenseMap<clang::FileID, bool> Known;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_MPIMENTIONS_H
