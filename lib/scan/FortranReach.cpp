#include "scan/FortranReach.h"
#include "checkout/FortranCode.h"
#include "flow/exec/Plan.h"
#include "mpi/FortranNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using checkout::takeName;
using inputs::Job;

/// Stands for a procedure that code can call without naming it.
static constexpr StringLiteral Operator = "operator";

static bool isHotInMpi(StringRef Name) {
  const std::string Routine = mpi::routineNameInC(Name);
  if (Routine.empty())
    return false;
  Name = Name.split('_').second;
  const std::string Constant = StringRef(Routine).upper();
  using enum mpi::Action;
  if (const mpi::Routine *Row = mpi::findRoutine(Routine))
    return Row->Kind == Complete
               ? Row->find(mpi::Role::Count) != mpi::Absent
               : !is_contained({Start, RequestFree, Probe, CommRank, CommSize,
                                Finalize, IsFinalized, Abort},
                               Row->Kind);
  return Name.empty() || Name == "datatype" || Name.starts_with("type") ||
         mpi::findPredefined(Constant) ||
         !mpi::successorOfRemovedConstant(Constant).empty() ||
         mpi::concernsIntercommunicators(Routine);
}

class FortranReach::Reader {
public:
  Reader(FortranReach &Reach, File &Output) : Reach(Reach), Output(Output) {}

  /// They live as long as the file's words do.
  std::vector<StringRef> namesIn(StringRef Text) {
    std::vector<StringRef> Names;
    while (!(Text = Text.drop_until(isAlpha)).empty())
      Names.push_back(Output.Words.insert(takeName(Text)).first->first());
    return Names;
  }
  void link(StringRef Name, ArrayRef<StringRef> Mentioned) {
    for (const StringRef Each : Mentioned)
      if (std::vector<std::string> &Known = Reach.StandsIn[Each];
          Known.empty() || Known.back() != Name)
        Known.emplace_back(Name);
  }
  void statement(StringRef Text);

private:
  void declaration(StringRef Text, ArrayRef<StringRef> Names);

  FortranReach &Reach;
  File &Output;
  /// The procedure that began last, and the interfaces that are open.
  StringRef Procedure;
  SmallVector<StringRef, 2> Interfaces;
};

void FortranReach::Reader::declaration(StringRef Text,
                                       ArrayRef<StringRef> Names) {
  const StringRef List = Text.contains("::") ? Text.split("::").second : Text;
  if (Names[0] == "data" || is_contained(Names, "mpi_datatype")) {
    for (const StringRef Name : namesIn(List))
      link(Name, Names);
    return;
  }
  for (const StringRef Item : split(List, ','))
    if (Item.contains('='))
      for (const StringRef Name : namesIn(Item.split('=').first))
        if (!is_contained({"kind", "len", "only", "parameter", "use"}, Name))
          link(Name == "assignment" ? Operator : Name, Names);
}

void FortranReach::Reader::statement(StringRef Text) {
  const std::vector<StringRef> Names = namesIn(Text);
  if (Names.empty())
    return;
  const StringRef First = Names[0];
  const auto Keyword = find_if(Names, [](StringRef Name) {
    return is_contained({"subroutine", "function", "entry", "program"}, Name);
  });
  if (First == "endinterface" ||
      (First == "end" && is_contained(Names, "interface"))) {
    Interfaces.resize(Interfaces.size() - !Interfaces.empty());
  } else if (First == "interface" || First == "abstract") {
    Interfaces.push_back(Text.contains('(')                         ? Operator
                         : First == "interface" && Names.size() > 1 ? Names[1]
                                                                    : "");
  } else if (!Interfaces.empty()) {
    if (!Interfaces.back().empty())
      link(Interfaces.back(), Names);
  } else if (First != "end" && Names.end() - Keyword > 1) {
    Procedure = Keyword[1];
  } else if (First == "module" && Names.size() > 1) {
    Procedure = Names.size() > 2 ? Names[2] : "";
  } else if (!Procedure.empty() && First != "use") {
    link(Procedure, Names);
  }
  if (Text.contains("::") || is_contained({"data", "parameter", "use"}, First))
    declaration(Text, Names);
  if (is_contained(Names, "allocate"))
    Output.Allocated.insert(Names.begin(), Names.end());
  if (Text.contains('=') && !Text.contains("::") &&
      !is_contained(Names, "call"))
    for (const StringRef Name :
         Text.contains("=>") ? Names : namesIn(Text.rsplit('=').first))
      Output.Assigned.insert(Name);
  if (is_contained(Names, "call"))
    Output.Calls.push_back(Names);
  Output.HasCommon |= First == "common";
}

void FortranReach::read(StringRef Path, StringRef Text) {
  const auto [Entry, IsNew] = ByPath.try_emplace(Path);
  if (!IsNew)
    return;
  File &Record = Entry->second;
  Reader Read(*this, Record);
  const checkout::SourceText Source(Path, Text);
  const std::string Lower = Text.lower();
  // A header may hold nothing but macros, and a line for OpenMP is a comment
  // here.
  for (StringRef Line : split(Lower, '\n'))
    if (Line = Line.ltrim();
        Line.starts_with("#") || Line.substr(1).starts_with("$"))
      if (const std::vector<StringRef> Names = Read.namesIn(Line);
          Names.size() > 2 && Names[0] == "define")
        Read.link(Names[1], Names);
  // The statements come without their strings, and so without these names.
  static const Regex Binding(
      "(subroutine|function) +([a-z0-9_]+)[ &]*\\([^()]*\\)"
      "[^'\"!:=]*name *= *['\"]([a-z0-9_]+)");
  SmallVector<StringRef, 4> Groups;
  for (StringRef Rest = Lower;
       Rest.contains("bind") && Binding.match(Rest, &Groups);
       Rest = Rest.substr(Groups[0].end() - Rest.begin()))
    Read.link(Groups[2], Groups[3].rtrim('_'));
  checkout::forEachStatement(Source.Code,
                             [&](StringRef Each) { Read.statement(Each); });
  Record.HasIncludes =
      any_of(Source.Directives, [](const checkout::Directive &Each) {
        return Each.Kind == checkout::Directive::Form::Include &&
               !Each.bringsMpi();
      });
}

FortranReach::FortranReach(ArrayRef<Job> Jobs, ArrayRef<Job> Others,
                           FileStore &Files) {
  auto Read = [&](StringRef Path) {
    if (const ErrorOr<StringRef> Text = Files.read(Path))
      read(Path, *Text);
  };
  for (const Job &J : concat<const Job>(Jobs, Others))
    if (J.IsFortran) {
      Read(J.File);
      for (const std::string &Path : make_second_range(J.Includes))
        Read(Path);
    }
  for (const File &Each : make_second_range(ByPath))
    for (const StringRef Word : Each.Words.keys())
      if (isHotInMpi(Word))
        addHot(Word);
}

void FortranReach::addHot(StringRef Name) {
  for (std::vector<StringRef> Pending{Name}; !Pending.empty();) {
    const StringRef Next = Pending.back();
    Pending.pop_back();
    if (const auto Found = StandsIn.find(Next);
        Hot.insert(Next).second && Found != StandsIn.end())
      append_range(Pending, Found->second);
  }
}

void FortranReach::learn(const ir::Program &Parsed) {
  const flow::Planner Plans(Parsed);
  for (const StringRef Pointer : Plans.targets().pointerNames().keys())
    addHot(Pointer.lower());
  Handles = Plans.handleNames();
  for (const ir::Unit *U : Parsed.units()) {
    if (!U->IsFortran) {
      for (const ir::Callee &C : U->Callees)
        if (!C.Identifier.empty() && C.Identifier == C.LinkName &&
            Plans.reachesDatatype(C.Linked))
          addHot(StringRef(StringRef(C.Identifier).lower()).rtrim('_'));
      continue;
    }
    for (const ir::Callee &C : U->Callees)
      if (!C.Identifier.empty() && Plans.reachesDatatype(C.Linked))
        addHot(C.Identifier);
    for (const ir::Global &G : U->Globals) {
      UsesCommon |= G.IsCommon;
      Homes.insert(StringRef(G.LinkName).rsplit(':').first.rsplit(':').first);
    }
  }
  for (const File &Each : make_second_range(ByPath))
    for (const std::vector<StringRef> &Names : Each.Calls)
      if (any_of(Names, [&](StringRef Name) { return Hot.contains(Name); }))
        Passed.insert(Names.begin(), Names.end());
  Passed.erase("if");
}

bool FortranReach::isNeeded(StringRef Path) const {
  const auto Found = ByPath.find(Path);
  if (Found == ByPath.end())
    return !isInMemory(Path);
  const File &Entry = Found->second;
  return (Entry.HasCommon && UsesCommon) ||
         any_of(Entry.Words.keys(),
                [&](StringRef Word) { return Hot.contains(Word); }) ||
         any_of(
             Handles.keys(),
             [&](StringRef Name) { return Entry.Assigned.contains(Name); }) ||
         any_of(Entry.Allocated.keys(),
                [&](StringRef Word) { return Passed.contains(Word); });
}

bool FortranReach::isNeeded(const Job &J) const {
  if (J.IsNamed || !J.Models.empty() || Hot.contains(Operator) ||
      Homes.contains(J.File) || isNeeded(J.File) ||
      any_of(J.Flags, [&](StringRef Flag) {
        const std::string Value = Flag.split('=').second.lower();
        return StringRef(Value).contains("mpi_") || Hot.contains(Value);
      }))
    return true;
  // The flags may lead to other includes than those of the project.
  if (!J.IsUnlisted ||
      any_of(J.Flags, [](StringRef Flag) { return Flag.starts_with("-I"); }))
    return ByPath.at(J.File).HasIncludes;
  return any_of(make_second_range(J.Includes),
                [&](StringRef Path) { return isNeeded(Path); });
}
