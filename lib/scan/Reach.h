// Tells the units that cannot reach a datatype call, without parsing them.
//
// A name is hot if it is one of MPI's for datatypes, or that of a function that
// the units parsed so far show to reach one, or if a macro or a declaration
// lets it stand for a hot name. Code that uses no hot name can neither make a
// datatype call nor lead to one. Parsing more units makes more names hot, so
// the scan asks again until no further unit is needed. A unit is also needed if
// it defines a variable or an allocator that the others use.

#ifndef MPITC_SCAN_REACH_H
#define MPITC_SCAN_REACH_H

#include "inputs/Job.h"
#include "ir/Program.h"
#include "scan/Mentions.h"
#include "support/Files.h"

namespace mpitc::frontend {
struct Outline;
} // namespace mpitc::frontend

namespace mpitc::scan {

/// Not for use on several threads at once.
class Reach {
public:
  explicit Reach(FileStore &Files) : Files(Files) {}

  void learn(const ir::Program &Parsed);
  void addHot(llvm::StringRef Function) { HotFunctions.insert(Function); }
  /// Whether the text of the main file alone shows that the job is needed.
  bool isNeeded(const inputs::Job &J);
  bool isNeeded(const inputs::Job &J, const frontend::Outline &Includes);

private:
  /// Null if the file cannot be read.
  const Mentions *mentionsOf(llvm::StringRef Path, bool IsMain);
  bool isHot(llvm::StringRef Name) const;
  bool definesWanted(const Mentions &File) const;
  bool systemHeaderUsesMpi(llvm::StringRef Path);

  FileStore &Files;
  llvm::StringSet<> HotFunctions;
  /// The globals and members that lead to those.
  llvm::StringSet<> HotPointers;
  /// The globals of the parsed units, whose definitions give sizes and values.
  llvm::StringSet<> SharedVariables;
  /// What the parsed units call that may allocate their buffers.
  llvm::StringSet<> Allocators;
  llvm::StringMap<Mentions> MainFiles, Headers;
  llvm::StringMap<bool> SystemHeaders;
};

} // namespace mpitc::scan

#endif // MPITC_SCAN_REACH_H
