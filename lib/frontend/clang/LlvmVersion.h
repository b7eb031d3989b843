// All that differs between LLVM 19 and 22. No other file asks for the version.
// Templates stand in for the classes whose headers few files need.

#ifndef MPITC_FRONTEND_CLANG_LLVMVERSION_H
#define MPITC_FRONTEND_CLANG_LLVMVERSION_H

#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Config/llvm-config.h"

// These declare createInvocation, the driver's options and
// ClangTidyModuleRegistry.
#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Options/Options.h"
#else
#include "clang-tidy/ClangTidyModuleRegistry.h"
#include "clang/Driver/Options.h"
#include "clang/Frontend/Utils.h"
#endif

namespace mpitc::compat {

#if LLVM_VERSION_MAJOR >= 22
namespace options = clang::options;
using clang::getDriverOptTable;
#else
namespace options = clang::driver::options;
using clang::driver::getDriverOptTable;
#endif

/// ArrayRef::consume_front, which LLVM 19 lacks.
template <typename T> const T &consumeFront(llvm::ArrayRef<T> &Items) {
  const T &First = Items.front();
  Items = Items.drop_front();
  return First;
}

/// The canonical type that \p Tag declares.
inline clang::QualType typeOf(const clang::TagDecl &Tag) {
#if LLVM_VERSION_MAJOR >= 22
  return Tag.getASTContext().getCanonicalTagType(&Tag);
#else
  return Tag.getASTContext().getTagDeclType(&Tag).getCanonicalType();
#endif
}

/// A DiagnosticsEngine with default options, which reports to a consumer that
/// it does not own.
class Diagnostics {
public:
  explicit Diagnostics(clang::DiagnosticConsumer &Consumer)
      : Engine(llvm::makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
            llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), Options,
            &Consumer, /*ShouldOwnClient=*/false)) {}
  Diagnostics(const Diagnostics &) = delete;
  Diagnostics &operator=(const Diagnostics &) = delete;

  /// Makes a ClangTidyContext report through the engine.
  template <typename TidyContext> void serve(TidyContext &Context) {
#if LLVM_VERSION_MAJOR >= 22
    Context.setDiagnosticsEngine(std::make_unique<clang::DiagnosticOptions>(),
                                 Engine.get());
#else
    Context.setDiagnosticsEngine(Engine.get());
#endif
  }

  clang::DiagnosticsEngine &engine() { return *Engine; }

private:
#if LLVM_VERSION_MAJOR >= 22
  clang::DiagnosticOptions Options;
#else
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> Options =
      llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
#endif
  llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> Engine;
};

/// The RemovedArgs of a ClangTidyOptions. clang-tidy 19 has no such setting.
template <typename TidyOptions>
std::vector<std::string> removedArgs(const TidyOptions &Options) {
#if LLVM_VERSION_MAJOR >= 22
  return Options.RemovedArgs.value_or(std::vector<std::string>());
#else
  return {};
#endif
}

/// A compiler that reads \p Files and reports to \p Consumer.
inline std::unique_ptr<clang::CompilerInstance>
makeCompiler(std::shared_ptr<clang::CompilerInvocation> Invocation,
             llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
             std::unique_ptr<clang::DiagnosticConsumer> Consumer) {
#if LLVM_VERSION_MAJOR >= 22
  auto Made = std::make_unique<clang::CompilerInstance>(std::move(Invocation));
  Made->setVirtualFileSystem(std::move(Files));
  Made->createDiagnostics(Consumer.release());
#else
  auto Made = std::make_unique<clang::CompilerInstance>();
  Made->setInvocation(std::move(Invocation));
  Made->createDiagnostics(Consumer.release());
  Made->createFileManager(std::move(Files));
#endif
  return Made;
}

/// A PCHGenerator that writes to a PCHBuffer.
template <typename Generator, typename Buffer>
std::unique_ptr<Generator> makePchGenerator(clang::CompilerInstance &Instance,
                                            llvm::StringRef Path,
                                            std::shared_ptr<Buffer> Output) {
  return std::make_unique<Generator>(
      Instance.getPreprocessor(), Instance.getModuleCache(), Path,
      /*isysroot=*/"", std::move(Output),
#if LLVM_VERSION_MAJOR >= 22
      Instance.getCodeGenOpts(),
#endif
      llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>());
}

} // namespace mpitc::compat

#endif // MPITC_FRONTEND_CLANG_LLVMVERSION_H
