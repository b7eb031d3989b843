// Registers the checks with the clang-tidy that loads this plugin.

#include "DatatypeCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "frontend/clang/LlvmVersion.h"

using namespace clang::tidy;
using namespace mpitc;

namespace {

class Module : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    // clang-tidy destroys the checks of one unit before it makes the next
    // one's.
    auto Current = std::make_shared<std::weak_ptr<checks::SharedAnalysis>>();
    auto Make = [Current](llvm::StringRef Name, ClangTidyContext *Context) {
      std::shared_ptr<checks::SharedAnalysis> Shared = Current->lock();
      if (!Shared)
        *Current = Shared = std::make_shared<checks::SharedAnalysis>(*Context);
      return std::make_unique<checks::DatatypeCheck>(Name, Context, Shared);
    };
    for (const std::string &Name : diagnostics::allCheckNames())
      Factories.registerCheckFactory(Name, Make);
  }
};

} // namespace

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): built without them
static const ClangTidyModuleRegistry::Add<Module>
    Registration("mpi-typecheck", "Checks MPI datatypes against memory.");
