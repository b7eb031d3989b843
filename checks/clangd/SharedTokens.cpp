#include "SharedTokens.h"

using namespace clang;
using namespace mpitc::editor;

// The watcher has no getter, but an explicit instantiation may name a private
// member.
static TokenWatcher takeWatcher(Preprocessor &PP);
template <TokenWatcher Preprocessor::*Member> struct WatcherAccess {
  friend TokenWatcher takeWatcher(Preprocessor &PP) {
    return std::exchange(PP.*Member, nullptr);
  }
};
template struct WatcherAccess<&Preprocessor::OnToken>;

namespace {

class SetAsideOnEntry : public PPCallbacks {
public:
  SetAsideOnEntry(Preprocessor &PP, std::shared_ptr<TokenWatcher> Aside)
      : PP(PP), Aside(std::move(Aside)) {}

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind,
                   FileID) override {
    if (const std::shared_ptr<TokenWatcher> Once = std::exchange(Aside, {}))
      *Once = takeWatcher(PP);
  }

private:
  Preprocessor &PP;
  std::shared_ptr<TokenWatcher> Aside;
};

} // namespace

SharedTokens::SharedTokens(Preprocessor &PP)
    : PP(PP), Clangds(std::make_shared<TokenWatcher>()) {
  PP.addPPCallbacks(std::make_unique<SetAsideOnEntry>(PP, Clangds));
}

void SharedTokens::share() {
  PP.setTokenWatcher([First = std::move(*Clangds),
                      Second = takeWatcher(PP)](const Token &Next) mutable {
    if (First)
      First(Next);
    if (Second)
      Second(Next);
  });
}
