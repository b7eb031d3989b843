#include "scan/FortranFiles.h"
#include "frontend/clang/LlvmVersion.h"
#include "frontend/clang/Machine.h"
#include "frontend/flang/Bindings.h"
#include "inputs/Targets.h"
#include "support/Paths.h"
#include "support/ReplaceFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

mpi::Target scan::machineOf(const inputs::Job &J) {
  clang::IgnoringDiagConsumer Ignored;
  compat::Diagnostics Reported(Ignored);
  clang::TargetOptions Options;
  Options.Triple = inputs::targetOf(J.Flags).str();
  const IntrusiveRefCntPtr<clang::TargetInfo> Target(
      clang::TargetInfo::CreateTargetInfo(Reported.engine(), Options));
  return Target ? mpitc::frontend::machineOf(*Target) : mpi::Target();
}

FortranFiles::FortranFiles(FileStore &Files)
    : Files(Files),
      Failure(sys::fs::createUniqueDirectory(temporaryPrefix(), Folder)) {
  OwnsFolder = !Failure;
  Around.Read = [&Files](StringRef Path) {
    const ErrorOr<StringRef> Text = Files.read(Path);
    return Text ? *Text : "";
  };
  Around.Generated = (Folder + "/include").str();
  Around.Copies = (Folder + "/copies").str();
  write(Around.Generated + "/mpif.h", fortran::mpiInclude());
  for (const int PointerSize : {2, 4, 8})
    write(
        formatv("{0}/{1}/mpif-target.h", Around.Generated, PointerSize).str(),
        formatv("      integer,parameter::MPI_ADDRESS_KIND={0}\n", PointerSize)
            .str());
}

FortranFiles::~FortranFiles() {
  if (OwnsFolder)
    std::ignore = sys::fs::remove_directories(Folder);
}

void FortranFiles::write(StringRef Path, StringRef Text) {
  if (Failure)
    return;
  std::ignore = sys::fs::create_directories(sys::path::parent_path(Path));
  sys::RemoveFileOnSignal(Path);
  Failure = errorToErrorCode(writePrivateFile(Path, Text));
}

std::string FortranFiles::copyOf(StringRef Path) const {
  // No `..` may lead out of the temporary folder.
  SmallString<256> Plain(absolute(Path, resolve(".")));
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return (Around.Copies + Plain).str();
}

std::unique_ptr<fortran::Reader> FortranFiles::open(const inputs::Job &J) {
  fortran::Dialect Speaks = fortran::dialectOf(J.File, J.Flags, J.Directory);
  Speaks.IncludeFolders.insert(
      Speaks.IncludeFolders.begin(),
      formatv("{0}/{1}", Around.Generated, machineOf(J).Pointer.Size));
  auto Source = std::make_unique<fortran::Reader>(J.File, Speaks, Around);
  auto IsOverlaid = [&](StringRef Path) { return Files.isOverlaid(Path); };

  if (const std::vector<std::string> Paths = Source->files();
      any_of(Paths, IsOverlaid)) {
    for (const std::string &Path : Paths)
      write(copyOf(Path), read(Path));
    for (std::string &Searched : drop_begin(Speaks.IncludeFolders))
      Searched = copyOf(Searched);
    Source = std::make_unique<fortran::Reader>(copyOf(J.File), Speaks, Around);
    for (const std::string &Path : Source->openedFiles())
      if (Around.original(Path) == Path && IsOverlaid(Path))
        Source->Problems.push_back(
            {.Text = "cannot check the new text of " + displayed(Path) +
                     ", which is included by its absolute path"});
  }
  if (Failure) {
    Source->Problems = {{.Text = "cannot write a temporary file as " +
                                 temporaryPrefix() + ": " + Failure.message()}};
    Source->IsIncomplete = true;
  }
  return Source;
}
