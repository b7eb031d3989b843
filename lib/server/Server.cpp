#include "server/Server.h"
#include "server/Hover.h"
#include "server/Messages.h"
#include "server/Positions.h"
#include "server/Scheduler.h"
#include "support/Escapes.h"
#include "support/Paths.h"
#include "llvm/Support/LSP/Transport.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;
using json::Array;
using json::Object;
using Reply = lsp::Callback<json::Value>;

namespace {

/// Lets the scheduler work while there is no message. With a thread for that,
/// forking would not be safe.
class Input : public lsp::JSONTransportInput {
public:
  explicit Input(Scheduler &Work) : Work(Work), Stream(stdin) {
    // poll() cannot see what waits in a buffer.
    setvbuf(stdin, nullptr, _IONBF, 0);
  }
  bool hasError() const override { return Stream.hasError(); }
  bool isEndOfInput() const override { return Stream.isEndOfInput(); }
  LogicalResult readDelimitedMessage(std::string &) override {
    return failure();
  }
  LogicalResult readStandardMessage(std::string &Json) override {
    Work.runUntilReadable(STDIN_FILENO);
    return Stream.readStandardMessage(Json);
  }

private:
  Scheduler &Work;
  lsp::JSONTransportInputOverFile Stream;
};

class Server : Scheduler::Listener {
public:
  explicit Server(Settings Own) : Given(std::move(Own)) {}
  bool run();

private:
  void initialize(const Parameters &With, Reply Answer);
  void begin(const Parameters &);
  void shutDown(const Parameters &, Reply Answer);
  void setText(const Parameters &With);
  void close(const Parameters &With);
  void save(const Parameters &) { Work.noteChangeOnDisk(); }
  void changeFiles(const Parameters &With);
  void hover(const Parameters &With, Reply Answer);
  void listFixes(const Parameters &With, Reply Answer);

  void show(View Next) override;
  void setBusy(bool Is) override;
  void publish(const std::string &Path, Array Diagnostics);
  /// \p Then runs if the editor agrees.
  void ask(StringLiteral Method, Object With, std::function<void()> Then);
  void reportProgress();
  /// Whether the files that \p Fix edits are as they were when it was made.
  bool stillFits(const QuickFix &Fix) const;

  Settings Given;
  Documents Known;
  Scheduler Work{Given, Known.texts(), *this};
  lsp::JSONTransport Transport{std::make_unique<Input>(Work), outs()};
  lsp::MessageHandler Handlers{Transport};
  View Shown;
  /// By path, what the editor was last told; but not of closed files without
  /// diagnostics.
  std::map<std::string, json::Value> Published;
  bool WatchesFiles = false, ShowsProgress = false, IsShutDown = false;
  int Requests = 0;

  bool IsBusy = false;
  /// Of the progress that the editor shows, or has been asked to; or zero.
  int Token = 0;
  bool HasBegun = false;
};

} // namespace

void Server::ask(StringLiteral Method, Object With,
                 std::function<void()> Then) {
  Handlers.outgoingRequest<json::Value, Parameters>(
      Method, [Then = std::move(Then)](const json::Value &,
                                       Expected<Parameters> Answer) {
        if (!errorToBool(Answer.takeError()))
          Then();
      })(std::move(With), ++Requests);
}

void Server::initialize(const Parameters &With, Reply Answer) {
  std::vector<std::string> Folders;
  for (const Parameters &Folder : With.list("workspaceFolders"))
    Folders.push_back(Known.addFolder(Folder.text("uri")));
  if (Folders.empty())
    Folders.push_back(Known.addFolder(With.text("rootUri")));
  erase(Folders, "");
  if (Given.Asked.Paths.empty() && Given.Asked.Build.empty())
    Given.Asked.Paths = std::move(Folders);
  ShowsProgress = With.at("capabilities.window.workDoneProgress") == true;
  WatchesFiles =
      With.at(
          "capabilities.workspace.didChangeWatchedFiles.dynamicRegistration") ==
      true;
  Answer(
      Object{{"serverInfo",
              Object{{"name", "mpi-typecheck"}, {"version", MPITC_VERSION}}},
             {"capabilities",
              Object{{"textDocumentSync",
                      Object{{"openClose", true},
                             {"change", int(lsp::TextDocumentSyncKind::Full)},
                             {"save", true}}},
                     {"hoverProvider", true},
                     {"codeActionProvider",
                      Object{{"codeActionKinds", Array{"quickfix"}}}}}}});
}

void Server::begin(const Parameters &) {
  Work.noteEdit();
  if (!WatchesFiles)
    return;
  Object Watch{{"id", "files"},
               {"method", "workspace/didChangeWatchedFiles"},
               {"registerOptions",
                Object{{"watchers", Array{Object{{"globPattern", "**/*"}}}}}}};
  ask("client/registerCapability",
      Object{{"registrations", Array{std::move(Watch)}}}, [] {});
}

void Server::shutDown(const Parameters &, Reply Answer) {
  IsShutDown = true;
  Answer(nullptr);
}

void Server::setText(const Parameters &With) {
  const std::vector<Parameters> Changes = With.list("contentChanges");
  if (Known.set(With.uri(),
                Changes.empty() ? With.text("textDocument.text")
                                : Changes.back().text("text"),
                With.at("textDocument.version").getAsInteger().value_or(0)))
    Work.noteEdit();
}

void Server::close(const Parameters &With) {
  if (Known.close(With.uri()))
    Work.noteEdit();
}

/// A build or a run writes many files that no scan reads.
static bool mayBeRead(StringRef Path) {
  const StringRef Name = sys::path::filename(Path);
  return !Path.contains("/CMakeFiles/") &&
         (kindOf(Path) != FileKind::Other ||
          Name.contains_insensitive("make") ||
          is_contained({".clang-tidy", "compile_commands.json", "configure.ac",
                        "fpm.toml", "meson.build"},
                       Name));
}

void Server::changeFiles(const Parameters &With) {
  if (any_of(With.list("changes"), [](const Parameters &Change) {
        return mayBeRead(Documents::pathOf(Change.text("uri")));
      }))
    Work.noteChangeOnDisk();
}

void Server::hover(const Parameters &With, Reply Answer) {
  const auto Open = Known.texts().find(Documents::pathOf(With.uri()));
  if (Open == Known.texts().end())
    return Answer(nullptr);
  const Position Where = With.position("position");
  const StringRef Text =
      findHover(Shown.Handles, Open->first, Where, nameAt(Open->second, Where));
  if (Text.empty())
    return Answer(nullptr);
  Answer(Object{{"contents", Object{{"kind", "markdown"}, {"value", Text}}}});
}

bool Server::stillFits(const QuickFix &Fix) const {
  FileStore Files;
  return all_of(Fix.Fingerprints, [&](const auto &Each) {
    const std::string Path = Each.first().str();
    if (Known.texts().contains(Path))
      Files.overlay(Path, Known.texts().at(Path));
    return Files.fingerprint(Path) == Each.second;
  });
}

void Server::listFixes(const Parameters &With, Reply Answer) {
  const std::string Path = Documents::pathOf(With.uri());
  Array Actions;
  // Editors ask with the cursor, which may be anywhere on the line.
  for (const Diagnostic &Each : Shown.Diagnostics)
    if (Each.Fix && Each.Message.Path == Path &&
        Each.Message.Begin.Line <= With.position("range.end").Line &&
        With.position("range.start").Line <= Each.Message.End.Line &&
        stillFits(*Each.Fix))
      Actions.push_back(toAction(Each, Known));
  Answer(std::move(Actions));
}

void Server::publish(const std::string &Path, Array Diagnostics) {
  const std::optional<int64_t> Version = Known.versionOf(Path);
  const bool IsWorthKeeping = Version || !Diagnostics.empty();
  Object Own{{"uri", Known.uriOf(Path)},
             {"diagnostics", std::move(Diagnostics)}};
  if (Version)
    Own["version"] = *Version;
  const json::Value Message = std::move(Own);
  if (json::Value &Last = Published.try_emplace(Path, nullptr).first->second;
      std::exchange(Last, Message) != Message)
    Transport.notify("textDocument/publishDiagnostics", Message);
  if (!IsWorthKeeping)
    Published.erase(Path);
}

void Server::show(View Next) {
  for (const std::string &Cause : Next.Errors)
    if (!is_contained(Shown.Errors, Cause))
      Transport.notify(
          "window/showMessage",
          Object{{"type", int(lsp::MessageType::Error)},
                 {"message", "mpi-typecheck: " + asUnicode(Cause)}});
  Shown = std::move(Next);
  std::map<std::string, Array> ByPath;
  for (const std::string &Path : concat<const std::string>(
           make_first_range(Published), make_first_range(Known.texts())))
    ByPath[Path];
  for (const Diagnostic &Each : Shown.Diagnostics)
    ByPath[Each.Message.Path].push_back(toMessage(Each, Known));
  for (auto &[Path, Diagnostics] : ByPath)
    publish(Path, std::move(Diagnostics));
}

void Server::reportProgress() {
  auto Say = [&](Object Value) {
    Transport.notify("$/progress",
                     Object{{"token", Token}, {"value", std::move(Value)}});
  };
  if (!std::exchange(HasBegun, true))
    Say(Object{{"kind", "begin"}, {"title", "Checking MPI datatypes"}});
  if (!IsBusy) {
    Say(Object{{"kind", "end"}});
    Token = 0;
    HasBegun = false;
  }
}

void Server::setBusy(bool Is) {
  IsBusy = Is;
  if (HasBegun) {
    reportProgress();
  } else if (IsBusy && ShowsProgress && !Token) {
    Token = Requests + 1;
    ask("window/workDoneProgress/create", Object{{"token", Token}},
        [this] { reportProgress(); });
  }
}

bool Server::run() {
  Handlers.method("initialize", this, &Server::initialize);
  Handlers.notification("initialized", this, &Server::begin);
  Handlers.method("shutdown", this, &Server::shutDown);
  Handlers.notification("textDocument/didOpen", this, &Server::setText);
  Handlers.notification("textDocument/didChange", this, &Server::setText);
  Handlers.notification("textDocument/didClose", this, &Server::close);
  Handlers.notification("textDocument/didSave", this, &Server::save);
  Handlers.notification("workspace/didChangeWatchedFiles", this,
                        &Server::changeFiles);
  Handlers.method("textDocument/hover", this, &Server::hover);
  Handlers.method("textDocument/codeAction", this, &Server::listFixes);
  return !errorToBool(Transport.run(Handlers)) && IsShutDown;
}

Expected<bool> server::serve(const Settings &Given) {
  return Server(Given).run();
}
