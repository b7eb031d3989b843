// All that differs between LLVM 19 and 22. No other file asks for the version.
// Templates stand in for the classes whose headers few files need.

#ifndef MPITC_FRONTEND_CLANG_LLVMVERSION_H
#define MPITC_FRONTEND_CLANG_LLVMVERSION_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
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

/// ASTContext::hasSameUnqualifiedType, which LLVM 19 does not make static.
inline bool sameUnqualified(clang::QualType A, clang::QualType B) {
  return A->getCanonicalTypeUnqualified() == B->getCanonicalTypeUnqualified();
}

inline unsigned bitWidth(const clang::FieldDecl &Field) {
#if LLVM_VERSION_MAJOR >= 22
  return Field.getBitWidthValue();
#else
  return Field.getBitWidthValue(Field.getASTContext());
#endif
}

/// The names of a structured binding, with those of a pack one by one.
inline auto bindingsOf(const clang::DecompositionDecl &Parts) {
#if LLVM_VERSION_MAJOR >= 22
  return Parts.flat_bindings();
#else
  return Parts.bindings();
#endif
}

/// Whether \p Info is a warning at heart, even if it counts as an error.
inline bool isWarning(const clang::Diagnostic &Info) {
#if LLVM_VERSION_MAJOR >= 22
  return Info.getDiags()->getDiagnosticIDs()->isWarningOrExtension(
      Info.getID());
#else
  return clang::DiagnosticIDs::isBuiltinWarningOrExtension(Info.getID());
#endif
}

/// A DiagnosticsEngine with default options, which reports to a consumer that
/// it does not own.
class Diagnostics {
public:
  explicit Diagnostics(clang::DiagnosticConsumer &Consumer,
                       llvm::IntrusiveRefCntPtr<clang::DiagnosticIDs> Ids =
                           llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>())
      : Engine(llvm::makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
            std::move(Ids), Options, &Consumer, /*ShouldOwnClient=*/false)) {}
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
  /// The engine's options, in the form that TextDiagnostic takes.
#if LLVM_VERSION_MAJOR >= 22
  clang::DiagnosticOptions &rendererOptions() { return Options; }
#else
  clang::DiagnosticOptions *rendererOptions() { return Options.get(); }
#endif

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
  auto Result =
      std::make_unique<clang::CompilerInstance>(std::move(Invocation));
  Result->setVirtualFileSystem(std::move(Files));
  Result->createDiagnostics(Consumer.release());
#else
  auto Result = std::make_unique<clang::CompilerInstance>();
  Result->setInvocation(std::move(Invocation));
  Result->createDiagnostics(Consumer.release());
  Result->createFileManager(std::move(Files));
#endif
  return Result;
}

/// Lets a preprocessor read only the directives of some files. It must last
/// for as long as that lexes.
class DirectiveSource
#if LLVM_VERSION_MAJOR >= 22
    : clang::DependencyDirectivesGetter
#endif
{
public:
  using Directives = std::optional<
      llvm::ArrayRef<clang::dependency_directives_scan::Directive>>;

  /// \p Find gives nothing for a file that is to be read in full.
  DirectiveSource(clang::Preprocessor &PP,
                  std::function<Directives(clang::FileEntryRef)> Find)
#if LLVM_VERSION_MAJOR >= 22
      : Find(std::move(Find)) {
    PP.setDependencyDirectivesGetter(*this);
  }

private:
  std::unique_ptr<DependencyDirectivesGetter>
  cloneFor(clang::FileManager &) override {
    return nullptr;
  }
  Directives operator()(clang::FileEntryRef File) override {
    return Find(File);
  }

  std::function<Directives(clang::FileEntryRef)> Find;
#else
  {
    PP.getPreprocessorOpts().DependencyDirectivesForFile = std::move(Find);
  }
#endif
};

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
