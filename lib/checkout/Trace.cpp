#include "checkout/Trace.h"
#include "checkout/Conditions.h"
#include "support/FortranFlags.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using Form = Directive::Form;

Macros checkout::macrosAmong(ArrayRef<std::string> Flags) {
  Macros Found;
  for (size_t At = 0; At < Flags.size(); ++At) {
    StringRef Word = Flags[At];
    if (Word == "-fopenmp")
      Found["_OPENMP"] = "202011";
    if (changesKinds(Word))
      Found[Word.str()] = "1";
    const bool Defines = Word.consume_front("-D");
    if (!Defines && !Word.consume_front("-U"))
      continue;
    if (Word.empty() && At + 1 < Flags.size())
      Word = Flags[++At];
    const auto [Name, Value] = Word.split('=');
    Found[Name.str()] = !Defines
                            ? std::nullopt
                            : std::optional(Name == Word ? "1" : Value.str());
  }
  return Found;
}

std::vector<std::string> checkout::flagsOf(const Macros &Changes) {
  std::vector<std::string> Flags;
  for (const auto &[Name, Value] : Changes)
    Flags.push_back(
        Name.starts_with(ModulePrefix) ? displayed(Value.value_or(""))
        : Name.starts_with("-") ? (Value ? Name : "-fno-" + Name.substr(2))
        : !Value                ? "-U" + Name
        : Name == "_OPENMP"     ? "-fopenmp"
        : Value == "1"          ? "-D" + Name
                                : "-D" + Name + "=" + *Value);
  return Flags;
}

void Trace::define(StringRef Name, StringRef Value) {
  Defined[Name] = {&Values.emplace_back(tokensOf(Value))};
}

const Tokens *Trace::valueOf(StringRef Name) const {
  return Defined.lookup(Name).Value;
}

Trace::Trace(const Checkout &Project, StringRef Source, Macros Given)
    : Source(Source), Flags(std::move(Given)), Project(Project) {
  static constexpr std::pair<StringRef, StringRef> Predefined[] = {
      {"__GNUC__", "4"},           {"__GNUC_MINOR__", "2"},
      {"__clang__", "1"},          {"__STDC__", "1"},
      {"__linux__", "1"},          {"__linux", "1"},
      {"__unix__", "1"},           {"__x86_64__", "1"},
      {"__LP64__", "1"},           {"__SIZEOF_SHORT__", "2"},
      {"__SIZEOF_INT__", "4"},     {"__SIZEOF_FLOAT__", "4"},
      {"__SIZEOF_LONG__", "8"},    {"__SIZEOF_LONG_LONG__", "8"},
      {"__SIZEOF_DOUBLE__", "8"},  {"__SIZEOF_SIZE_T__", "8"},
      {"__SIZEOF_POINTER__", "8"}, {"__SIZEOF_PTRDIFF_T__", "8"},
      {"__has_include", "1"}};
  for (const auto &[Name, Value] : Predefined)
    define(Name, Value);
  if (Project.source(Source).IsFortran)
    define("__GFORTRAN__", "1");
  else if (Source.ends_with(".c"))
    define("__STDC_VERSION__", "201710");
  else
    define("__cplusplus", "201703");
  for (const auto &[Name, Value] : Flags)
    if (Value)
      define(Name, *Value);
  if (Project.source(Source).IsFortran)
    Initial = Defined;
  read(Project.source(Source), 0);
}

void Trace::use(const SourceText &Module, unsigned Depth) {
  if (Files.contains(&Module))
    return;
  auto OuterMacros = std::exchange(Defined, Initial);
  auto OuterPasses = std::exchange(Passes, decltype(Passes)());
  read(Module, Depth + 1);
  Defined = std::move(OuterMacros);
  Passes = std::move(OuterPasses);
}

void Trace::include(const Directive &Include, const SourceText &In,
                    unsigned Depth) {
  StringRef Name = Include.Name;
  if (const Tokens *Value =
          Include.Value.size() == 1 ? valueOf(Include.Value[0]) : nullptr;
      Value && Value->size() == 1)
    Name = Value->front().trim('"');
  if (Name.empty())
    return;
  if (const SourceText *Next = Project.included(
          Name, Include.IsQuoted || Include.Name.empty(), In, Source)) {
    read(*Next, Depth + 1);
  } else if (Name == "mpif.h") {
    IncludesMpi = true;
  } else if (Name == "mpi.h") {
    IncludesMpi = true;
    define("MPI_VERSION", "3");
    define("MPI_SUBVERSION", "1");
  }
}

void Trace::read(const SourceText &File, unsigned Depth) {
  // Headers without guards may include each other for ever.
  constexpr unsigned MostDepth = 100, MostPasses = 16;
  if (Depth > MostDepth || ++Passes[&File] > (File.IsReadOnce ? 1 : MostPasses))
    return;
  Files.insert(&File);
  auto Find = [&](StringRef Name) { return valueOf(Name); };
  for (size_t At = 0; At < File.Directives.size(); ++At) {
    const Directive &Next = File.Directives[At];
    if (Next.Kind == Form::Define || Next.Kind == Form::Undefine) {
      Defined[Next.Name] = {Next.Kind == Form::Define ? &Next.Value : nullptr,
                            &Next};
    } else if (Next.Kind == Form::Include) {
      include(Next, File, Depth);
    } else if (Next.Kind == Form::Use) {
      IncludesMpi |= Next.bringsMpi();
      if (const SourceText *Module = Project.module(Next.Name, File, Source))
        use(*Module, Depth);
    } else if (Next.Kind == Form::Error) {
      Errors.push_back(&Next);
    } else if (Next.Kind == Form::Branch) {
      // A later branch is only met here at the end of the one that was taken.
      const Branch *Each = Next.In;
      while (Each && (Next.In->Previous || !holds(Each->Condition, Find))) {
        At = Each->EndsAt;
        Each = Each->Next;
      }
      if (Each)
        Taken.insert(Each);
    }
  }
}
