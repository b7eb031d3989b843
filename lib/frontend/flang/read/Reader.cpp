#include "frontend/flang/read/Reader.h"
#include "flang/Parser/parsing.h"
#include "flang/Parser/unparse.h"
#include "frontend/flang/lower/Bindings.h"
#include "frontend/flang/read/Bodies.h"
#include "frontend/flang/read/Chains.h"
#include "frontend/flang/read/Kinds.h"
#include "frontend/flang/read/LargeData.h"
#include "frontend/flang/read/Passes.h"
#include "frontend/flang/read/UnusedDeclarations.h"
#include "frontend/flang/translate/Translator.h"
#include "support/Watchdog.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>
#include <sys/mman.h>

using namespace mpitc;
using namespace mpitc::fortran;
using Fortran::common::Indirection;
using Fortran::common::LanguageFeature;
using llvm::StringRef;

static std::string intrinsicModules() {
  // Conda rewrites the path in the binary, so its length must not be compiled
  // in.
  const char *volatile Folder = MPITC_FLANG_MODULES;
  return Folder;
}

struct Reader::State {
  State(StringRef Path, const Dialect &Speaks, const Environment &Around)
      : Path(Around.original(Path)), Speaks(Speaks), Around(Around) {}
  parser::Options options() const;
  parser::Parsing &parse(StringRef File, parser::Options With,
                         Skipping Skips = {});
  /// In the cooked text; null if it is in none of ours.
  const char *locationOf(const parser::Message &Said);
  Problem problemAt(std::optional<parser::ProvenanceRange> From,
                    std::string Text) const;
  Problem problemOf(const parser::Message &Said) const {
    return problemAt(Said.GetProvenanceRange(Cooked), Said.ToString());
  }
  size_t cookedBytes() const;
  /// Moves an outline from Added to Outlines, after those that it uses.
  void place(const std::string &Module);
  std::list<parser::ProgramUnit> &units() {
    return Parses.front().parseTree()->v;
  }

  const std::string Path;
  const Dialect Speaks;
  const Environment Around;
  parser::AllSources All;
  parser::AllCookedSources Cooked{All};
  /// The file itself, then the outlines.
  std::list<parser::Parsing> Parses;
  llvm::StringMap<std::string> Origins;
  struct AddedOutline {
    parser::Program *Parsed;
    std::vector<std::string> Uses;
  };
  std::map<std::string, AddedOutline> Added;
  /// Of the file and the outlines.
  Imports Wanted;
  parser::Program Outlines{std::list<parser::ProgramUnit>()};
  /// Of the procedures whose bodies are left out.
  std::vector<StringRef> SkippedEnds;
  /// An outline uses a module of the file itself.
  bool IsEntangled = false;
  bool IsMappedBack = false;
};

/// With gfortran's extensions. To copy them takes far less time than to make
/// them.
static const parser::Options &plainOptions() {
  static const parser::Options Plain = [] {
    parser::Options Result;
    Result.features.DisableAllWarnings();
    for (const LanguageFeature Each :
         {LanguageFeature::XOROperator, LanguageFeature::OldStyleParameter,
          LanguageFeature::LogicalIntegerAssignment})
      Result.features.Enable(Each);
    return Result;
  }();
  return Plain;
}

parser::Options Reader::State::options() const {
  parser::Options Result = plainOptions();
  Result.isFixedForm = Speaks.IsFixedForm;
  Result.fixedFormColumns = Speaks.Columns;
  Result.predefinitions = Speaks.Macros;
  Result.features.Enable(LanguageFeature::OpenMP, Speaks.HasOpenMP);
  Result.features.Enable(LanguageFeature::OldDebugLines, Speaks.HasDebugLines);
  Result.features.Enable(LanguageFeature::BackslashEscapes,
                         Speaks.HasBackslashes);
  Result.features.Enable(LanguageFeature::DefaultSave, Speaks.SavesAll);
  Result.features.Enable(LanguageFeature::CUDA, Speaks.HasCuda);
  Result.searchDirectories.push_back(Around.Generated);
  llvm::append_range(Result.searchDirectories, Speaks.IncludeFolders);
  Result.searchDirectories.emplace_back(intrinsicModules());
  return Result;
}

parser::Parsing &Reader::State::parse(StringRef File, parser::Options With,
                                      Skipping Skips) {
  parser::Parsing &Result = Parses.emplace_back(Cooked);
  beginStep(Around.isGenerated(File) ? 0 : Around.Read(File).size());
  const bool IsFixedForm = With.isFixedForm;
  if (const parser::SourceFile *Main =
          Result.Prescan(File.str(), std::move(With))) {
    const parser::CharBlock Text = Result.cooked().AsCharBlock();
    beginStep(Text.size());
    // Flang lends the text only for reading.
    const llvm::MutableArrayRef Editable(const_cast<char *>(Text.begin()),
                                         Text.size());
    if (Skips.All)
      blankBodies(Editable);
    else if (Skips.UnlessCalling)
      SkippedEnds = blankIdleBodies(Editable, *Skips.UnlessCalling);
    if (Parses.size() == 1)
      blankUnusedDeclarations(Editable, IsFixedForm, [&](const char *At) {
        const auto From = Result.cooked().GetProvenanceRange({At, 1});
        return From && All.GetSourceFile(From->start()) != Main;
      });
    Result.Parse(llvm::nulls());
  }
  if (!Result.parseTree())
    Result.parseTree().emplace(std::list<parser::ProgramUnit>());
  return Result;
}

size_t Reader::State::cookedBytes() const {
  size_t Bytes = 0;
  for (const parser::Parsing &Each : Parses)
    Bytes += Each.cooked().AsCharBlock().size();
  return Bytes;
}

const char *Reader::State::locationOf(const parser::Message &Said) {
  // The map takes time, and few files have errors. Flang offers no other way
  // to make it this late.
  if (!std::exchange(IsMappedBack, true))
    for (parser::Parsing &Each : Parses)
      const_cast<parser::CookedSource &>(Each.cooked())
          .CompileProvenanceRangeToOffsetMappings(All);
  if (const std::optional<parser::ProvenanceRange> From =
          Said.GetProvenanceRange(Cooked))
    for (parser::Parsing &Each : Parses)
      if (const std::optional<parser::CharBlock> Text =
              Each.cooked().AsCharBlock().empty()
                  ? std::nullopt
                  : Each.cooked().GetCharBlock({From->start(), 1}))
        return Text->begin();
  return nullptr;
}

Problem Reader::State::problemAt(std::optional<parser::ProvenanceRange> From,
                                 std::string Text) const {
  if (const std::optional<parser::SourcePosition> At =
          From ? All.GetSourcePosition(From->start()) : std::nullopt)
    return {Around.original(At->sourceFile->path()).str(), At->trueLineNumber,
            At->column, std::move(Text)};
  return {.Text = std::move(Text)};
}

Reader::Reader(StringRef Path, const Dialect &Speaks, const Environment &Around,
               Skipping Skips)
    : Own(std::make_unique<State>(Path, Speaks, Around)) {
  parser::Parsing &Main = Own->parse(Path, Own->options(), Skips);
  for (const parser::Message &Said : Main.messages().messages())
    // The preprocessors of compilers pass over a pragma.
    if (Said.IsFatal() && !StringRef(Said.ToString()).starts_with("#pragma"))
      Problems.push_back(Own->problemOf(Said));
  if (Problems.empty() && !Main.consumedWholeFile())
    Problems.push_back(
        Own->problemAt(Own->Cooked.GetProvenanceRange(
                           parser::CharBlock(Main.finalRestingPlace())),
                       "the syntax is not understood"));
  for (Problem &Each : Problems)
    if (const StringRef Text = Each.Text;
        Text.contains("Source file '") && Text.ends_with("not found"))
      Each.Absent = Text.split('\'').second.rsplit('\'').first;
  IsIncomplete = HasUnmarkedLoss = !Problems.empty();
}

Reader::~Reader() = default;

bool Reader::isWhole() const { return Own->Parses.front().consumedWholeFile(); }

bool Reader::isFixedForm() const { return Own->Speaks.IsFixedForm; }

bool Reader::hasSkippedIdleBodies() const { return !Own->SkippedEnds.empty(); }

StringRef Reader::cookedText() const {
  return textOf(Own->Parses.front().cooked().AsCharBlock());
}

static StringRef moduleNameOf(const parser::ProgramUnit &Unit) {
  if (const auto *Module = std::get_if<Indirection<parser::Module>>(&Unit.u))
    return textOf(std::get<0>(Module->value().t).statement.v.source);
  if (const auto *Submodule =
          std::get_if<Indirection<parser::Submodule>>(&Unit.u))
    return textOf(
        std::get<parser::Name>(std::get<0>(Submodule->value().t).statement.t)
            .source);
  return {};
}

std::vector<std::string> Reader::definedModules() const {
  std::vector<std::string> Names;
  for (const parser::ProgramUnit &Unit : Own->units())
    if (const StringRef Name = moduleNameOf(Unit); !Name.empty())
      Names.push_back(Name.str());
  return Names;
}

std::vector<std::string> Reader::files() const {
  std::vector<std::string> Paths = openedFiles();
  for (std::string &Path : Paths)
    Path = Own->Around.original(Path).str();
  return Paths;
}

std::vector<std::string> Reader::openedFiles() const {
  std::vector<std::string> Paths;
  const parser::AllSources &All = Own->All;
  // The texts of the files lie one after another, with macros in between.
  for (parser::Provenance At(1); All.IsValid(At);) {
    size_t Offset = 0;
    const parser::SourceFile *In = All.GetSourceFile(At, &Offset);
    const bool IsText =
        In && Offset < In->bytes() && &All[At] == &In->content()[Offset];
    if (IsText && !Own->Around.isGenerated(In->path()))
      Paths.push_back(In->path());
    At = At + (IsText ? In->bytes() - Offset : 1);
  }
  llvm::sort(Paths);
  Paths.erase(llvm::unique(Paths), Paths.end());
  return Paths;
}

std::vector<std::string> Reader::shadowingPaths() const {
  // Flang does not tell how an include was spelt, so each way is taken.
  const std::vector<std::string> Read = files();
  std::set<StringRef> Folders;
  for (const StringRef Path : Read)
    Folders.insert(llvm::sys::path::parent_path(Path));
  for (const StringRef Folder : Own->Speaks.IncludeFolders)
    if (!Own->Around.isGenerated(Folder))
      Folders.insert(Own->Around.original(Folder).rtrim('/'));
  std::set<StringRef> Names{"mpif.h"};
  for (const StringRef Name : Absent)
    Names.insert(Name);
  for (const StringRef Path : Read)
    for (const StringRef Folder : Folders)
      if (StringRef Name = Path; Path != Own->Path &&
                                 Name.consume_front(Folder) &&
                                 Name.consume_front("/"))
        Names.insert(Name);
  std::vector<std::string> Paths;
  for (const StringRef Folder : Folders)
    for (const StringRef Name : Names)
      Paths.push_back((Folder + "/" + Name).str());
  return Paths;
}

std::map<std::string, std::set<int>> Reader::keptLines() const {
  std::map<std::string, std::set<int>> Kept;
  // A statement may have conditionals between its lines.
  constexpr size_t Stride = 16;
  for (const StringRef Line :
       llvm::split(textOf(Own->Parses.front().cooked().AsCharBlock()), '\n'))
    for (size_t At = 0; At < Line.size(); At += Stride)
      if (const Problem Where = Own->problemAt(
              Own->Cooked.GetProvenanceRange({Line.begin() + At, 1}), "");
          !Where.Path.empty())
        Kept[Where.Path].insert(Where.Line);
  return Kept;
}

static void
removeBodies(std::optional<parser::ModuleSubprogramPart> &Contained) {
  if (!Contained)
    return;
  for (parser::ModuleSubprogram &Each : std::get<1>(Contained->t))
    std::visit(
        [](auto &Held) {
          if constexpr (!std::is_same_v<decltype(Held.value()),
                                        parser::CompilerDirective &>) {
            std::get<parser::ExecutionPart>(Held.value().t).v.clear();
            std::get<std::optional<parser::InternalSubprogramPart>>(
                Held.value().t)
                .reset();
          }
        },
        Each.u);
}

static std::string unparse(parser::ProgramUnit Unit) {
  parser::Program Alone{std::list<parser::ProgramUnit>()};
  Alone.v.push_back(std::move(Unit));
  std::string Text, Joined;
  llvm::raw_string_ostream Out(Text);
  parser::Unparse(Out, Alone, {}, parser::Encoding::UTF_8,
                  /*capitalizeKeywords=*/false, /*backslashEscapes=*/false);
  bool IsContinued = false;
  for (StringRef Line : llvm::split(StringRef(Text).trim(), '\n')) {
    if (IsContinued)
      Line = Line.split('&').second;
    IsContinued = Line.consume_back("&");
    Joined += Line.str() + (IsContinued ? "" : "\n");
  }
  return Joined;
}

/// Moves \p From into the \p Outline if it is a \p T.
template <typename T>
static bool takeProcedure(parser::ModuleSubprogram &From, Outline &Into) {
  auto *Held = std::get_if<Indirection<T>>(&From.u);
  if (Held) {
    const std::string Name =
        std::get<parser::Name>(std::get<0>(Held->value().t).statement.t)
            .ToString();
    Into.Procedures[Name] = unparse(parser::ProgramUnit(std::move(*Held)));
  }
  return Held;
}

std::vector<Outline> Reader::takeOutlines() {
  std::vector<Outline> Result;
  for (parser::ProgramUnit &Unit : Own->units()) {
    Outline Next{moduleNameOf(Unit).str()};
    if (Next.Name.empty())
      continue;
    auto *Module = std::get_if<Indirection<parser::Module>>(&Unit.u);
    std::optional<parser::ModuleSubprogramPart> &Contained =
        Module
            ? std::get<2>(Module->value().t)
            : std::get<2>(
                  std::get<Indirection<parser::Submodule>>(Unit.u).value().t);
    removeBodies(Contained);
    if (Module && Contained)
      std::get<1>(Contained->t).remove_if([&](parser::ModuleSubprogram &Each) {
        return takeProcedure<parser::SubroutineSubprogram>(Each, Next) ||
               takeProcedure<parser::FunctionSubprogram>(Each, Next);
      });
    Next.Text = unparse(std::move(Unit));
    Result.push_back(std::move(Next));
  }
  return Result;
}

Imports Reader::addModule(StringRef Name, StringRef Text, StringRef Origin) {
  parser::Options Plain = plainOptions();
  Plain.searchDirectories = Own->Speaks.IncludeFolders;
  Plain.features.Enable(LanguageFeature::CUDA);
  // Flang takes nothing but a path.
  const int Memory = memfd_create("outline", 0);
  llvm::raw_fd_ostream File(Memory, /*shouldClose=*/true, /*unbuffered=*/true);
  File << Text;
  parser::Parsing &Added = Own->parse(
      (Environment::MemoryFiles + llvm::Twine(Memory)).str(), std::move(Plain));
  Own->Origins[Name] = Origin;
  Imports Needed = importsOf(textOf(Added.cooked().AsCharBlock()));
  Own->Wanted.add(Needed);
  Own->Added[Name.str()] = {&*Added.parseTree(), Needed.Modules};
  for (const std::string &Defined : definedModules())
    Own->IsEntangled |= llvm::is_contained(Needed.Modules, Defined);
  return Needed;
}

// Flang orders modules too, but overlooks the USEs in their procedures.
void Reader::State::place(const std::string &Module) {
  const auto Taken = Added.extract(Module);
  if (!Taken)
    return;
  for (const std::string &Used : Taken.mapped().Uses)
    place(Used);
  Outlines.v.splice(Outlines.v.end(), Taken.mapped().Parsed->v);
}

static bool isIntrinsicModule(StringRef Name) {
  return llvm::sys::fs::exists(llvm::Twine(intrinsicModules()) + "/" + Name +
                               ".mod");
}

/// Flang looks only so far for the declaration of a name that modules pass on,
/// and beyond that takes a constant for something else.
static std::optional<Problem>
findLongModuleChain(const semantics::Scope &Global) {
  constexpr unsigned Longest = 90;
  if (Global.children().size() <= Longest)
    return std::nullopt;
  for (const semantics::Scope &Module : Global.children())
    for (const auto &[Name, Symbol] : Module) {
      unsigned Links = 0;
      for (const auto *Use = Symbol->detailsIf<semantics::UseDetails>(); Use;
           Use = Use->symbol().detailsIf<semantics::UseDetails>())
        if (++Links > Longest)
          return Problem{
              .Text = llvm::formatv(
                  "'{0}' is passed on through more than the limit of {1} "
                  "modules; use the module that declares it",
                  textOf(Name), Longest)};
    }
  return std::nullopt;
}

void Reader::resolve(const models::Models &UserModels, Tree &Translated,
                     ir::Unit &Output, DerivedTypes *Declared) {
  const Dialect &Speaks = Own->Speaks;
  // The outlines may soon be among the units.
  const std::vector<std::string> OwnModules = definedModules();
  Own->Wanted.add(importsOf(cookedText()));
  bool HidesDeclarations = IsIncomplete;
  for (const auto &[Name, Listed] : Own->Wanted.Only)
    if (!Own->Added.count(Name) && !llvm::is_contained(OwnModules, Name) &&
        !isIntrinsicModule(Name)) {
      IsIncomplete = true;
      HidesDeclarations |= Listed.count(Imports::All);
      LostNames.insert(Listed.begin(), Listed.end());
      Absent.push_back("module " + Name);
    }
  Fortran::common::IntrinsicTypeDefaultKinds Kinds;
  Kinds.set_defaultIntegerKind(Speaks.IntegerKind)
      .set_subscriptIntegerKind(Output.Machine.Pointer.Size)
      .set_sizeIntegerKind(Speaks.IntegerKind)
      .set_defaultLogicalKind(Speaks.IntegerKind)
      .set_defaultRealKind(Speaks.RealKind)
      .set_doublePrecisionKind(Speaks.DoubleKind);
  const parser::Options Options = Own->options();
  Fortran::common::LangOptions Language;
  Language.OpenMPVersion = 52;
  semantics::SemanticsContext Context(Kinds, Options.features, Language,
                                      Own->Cooked);

  // No module file is wanted, and none can be made here.
  Context.set_intrinsicModuleDirectories({intrinsicModules()})
      .set_moduleDirectory("/dev/null");
  auto Mentions = [&](StringRef Name) {
    return llvm::any_of(Own->Parses, [&](const parser::Parsing &Each) {
      return textOf(Each.cooked().AsCharBlock()).contains(Name);
    });
  };
  adoptKinds(Context, Speaks, Output.Machine, Mentions);
  parser::Parsing &Main = Own->Parses.front();
  while (!Own->Added.empty())
    Own->place(Own->Added.begin()->first);
  LargeData Tables;
  for (parser::Program *Each : {&Own->Outlines, &*Main.parseTree()}) {
    balanceDeepExpressions(*Each);
    Tables.prune(*Each);
    if (IsIncomplete)
      removeEquivalences(*Each, LostNames);
  }
  beginStep(Own->cookedBytes());
  if (Own->IsEntangled)
    Own->units().splice(Own->units().begin(), Own->Outlines.v);
  else
    resolveAsModuleFiles(Context, Own->Outlines);
  resolveProgram(Context, *Main.parseTree(), IsIncomplete);
  if (std::optional<Problem> TooLong =
          findLongModuleChain(Context.globalScope())) {
    Problems = {std::move(*TooLong)};
    HasFailed = true;
    return;
  }
  Tables.markInitialized(Context);
  beginStep(Own->cookedBytes());

  Sources Places(Own->Cooked, textOf(Main.cooked().AsCharBlock()), files(),
                 Own->Around, Speaks, Output);
  Damage Damaged(Context, Places);
  std::vector<std::pair<const char *, const parser::Message *>> Errors;
  for (const parser::Message &Said : Context.messages().messages()) {
    const std::string Text = Said.IsFatal() ? Said.ToString() : "";
    if (Text.empty() || StringRef(Text).starts_with("Error writing"))
      continue;
    const char *At = Own->locationOf(Said);
    const char *Statement = At ? Places.statementAt(At).begin() : nullptr;
    Damaged.Statements.insert(Statement);
    Errors.emplace_back(Statement, &Said);
  }

  Damaged.IsIncomplete = HidesDeclarations;
  Damaged.HasUnmarkedLoss = HasUnmarkedLoss;
  Damaged.LostNames = LostNames;
  Translated.TakesSections = Speaks.TakesSections;
  Own->Origins[""] = Own->Path;
  Output.IntegerSize = Output.HandleSize = Speaks.IntegerKind;
  Output.StatusSize = StatusIntegers * Output.IntegerSize;
  Output.Library = mpiLibrary();
  // A project may bring an mpif.h of its own for serial builds.
  Output.Library.IsStub = llvm::any_of(files(), [](StringRef Path) {
    return llvm::sys::path::filename(Path) == "mpif.h";
  });
  Translator Translate(Context, Places, Damaged, Own->Origins, UserModels,
                       Translated, Output);
  Translate.SkippedEnds = Own->SkippedEnds;
  Translate.program(*Main.parseTree());
  if (Declared)
    describeTypes(Context, OwnModules, *Declared);

  // Where text is missing, the other errors follow from that.
  for (const auto &[Statement, Said] : Errors)
    if (!IsIncomplete && !Translate.understood(Statement))
      Problems.push_back(Own->problemOf(*Said));
  // Flang's own modules name the two-byte reals that gfortran lacks.
  llvm::erase_if(Problems, [](const Problem &Each) {
    return StringRef(Each.Path).starts_with(intrinsicModules());
  });
  // The text of an outline is no place that a user could look at.
  for (Problem &Each : Problems)
    if (Own->Around.isGenerated(Each.Path))
      Each = {.Text = "in a module: " + Each.Text};
}
