// One whole scan of the editor's project, kept in memory. An edit is then
// checked with the units that are there, and only its own is parsed again.

#ifndef MPITC_SERVER_WORKSPACE_H
#define MPITC_SERVER_WORKSPACE_H

#include "report/Baseline.h"
#include "server/View.h"

namespace mpitc::server {

/// What the command line says.
struct Settings {
  inputs::Request Asked;
  bool Strict = false;
  std::string Checks, Baseline;
  scan::ScanOptions Scanning;
};

/// By resolved path, the texts that the editor has open.
using Texts = std::map<std::string, std::string>;

class Workspace {
public:
  /// Scans as the command does.
  Workspace(const Settings &Given, const Texts &Open);

  View view();
  /// Links the units anew, so it belongs in a fork.
  View viewAfterEdits(const Texts &Open);

private:
  /// The positions of the jobs that show what an edit of \p Path does: its own,
  /// or else one that includes it.
  std::vector<size_t> jobsFor(llvm::StringRef Path, const Texts &Open) const;
  /// \p Units are those that \p Checked points into.
  View show(diagnostics::Results Checked, llvm::ArrayRef<ir::Unit *> Units,
            FileStore &Current);
  /// With those of the calls that went unread.
  void addFailures(View &Shown);

  const Settings &Given;
  inputs::Request Asked;
  inputs::Settings Configured;
  inputs::Inputs Chosen;
  std::optional<report::Baseline> Accepted;
  FileStore Files;
  scan::ScanOptions Options;
  scan::Analysis Base;
  scan::Variation Varied;
  scan::Account Taken;
};

} // namespace mpitc::server

#endif // MPITC_SERVER_WORKSPACE_H
