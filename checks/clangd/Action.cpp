// The frontend plugin. Clang adds it to every parse in the process, and it
// takes part in the two that lead to diagnostics: that of a file's preamble,
// and that of the rest after each edit.

#include "Analysis.h"
#include "Preamble.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace mpitc::editor;

namespace {

class Action : public PluginASTAction {
public:
  /// A preamble must be finished before the main action stores it.
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Instance,
                 const std::vector<std::string> &) override {
    // The indexer skips bodies, and Clang runs no plugin for a completion.
    const FrontendOptions &Options = Instance.getFrontendOpts();
    return Instance.getPreprocessorOpts().GeneratePreamble ||
           (Options.ProgramAction == frontend::ParseSyntaxOnly &&
            !Options.SkipFunctionBodies);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Instance,
                                                 StringRef) override {
    if (!Instance.getPreprocessorOpts().GeneratePreamble)
      return analyseAfterParse(Instance.getPreprocessor());
    // What the kept bodies use would otherwise be instantiated after each edit.
    Instance.getLangOpts().PCHInstantiateTemplates = true;
    return keepHeaderBodies(Instance.getPreprocessor());
  }
};

} // namespace

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): built without them
static const FrontendPluginRegistry::Add<Action>
    Registration("mpi-typecheck", "Checks MPI datatypes against memory.");
