#include "flang/Parser/tools.h"
#include "frontend/flang/translate/Translator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitc;
using namespace mpitc::fortran;

/// Null if the names were not resolved.
template <typename T>
static const semantics::Scope *scopeOf(const semantics::Scope &Global,
                                       const T &Begin, parser::CharBlock End) {
  if constexpr (std::is_same_v<
                    T, std::optional<parser::Statement<parser::ProgramStmt>>>) {
    for (const semantics::Scope &Each : Global.children())
      if (Each.kind() == semantics::Scope::Kind::MainProgram &&
          Each.sourceRange().Contains(End))
        return &Each;
    return nullptr;
  } else {
    const parser::Name *Name = nullptr;
    if constexpr (TupleTrait<decltype(Begin.statement)>)
      Name = &std::get<parser::Name>(Begin.statement.t);
    else
      Name = &Begin.statement.v;
    return Name->symbol ? Name->symbol->scope() : nullptr;
  }
}

/// "module::host::name", in lower case.
static std::string signatureOf(const semantics::Scope &Enclosing) {
  const std::string Name =
      Enclosing.kind() == semantics::Scope::Kind::MainProgram ||
              !Enclosing.GetName()
          ? "program"
          : Enclosing.GetName()->ToString();
  return Enclosing.parent().IsTopLevel()
             ? Name
             : signatureOf(Enclosing.parent()) + "::" + Name;
}

void Translator::noteBindings(const semantics::Scope &Type) {
  for (const Symbol &Each : Type.GetSymbols())
    if (const auto *Binding = Each.detailsIf<semantics::ProcBindingDetails>())
      if (Procedure *Bound = procedure(Binding->symbol()))
        Bound->Method = familyOf(Each);
}

void Translator::define(Procedure &P, const Symbol *Name,
                        const parser::Block &Body, std::optional<Label> End,
                        const parser::EntryStmt *Entry) {
  P.IsDefined = true;
  P.Signature = signatureOf(*CurrentScope);
  if (Name && !Name->name().empty())
    P.Where = Places.place(Name->name().begin());
  const llvm::SaveAndRestore InProcedure(Current, &P);
  if (const auto *Details =
          Name ? Name->detailsIf<semantics::SubprogramDetails>() : nullptr;
      Details && Details->isFunction())
    P.Result = &entity(Details->result());
  P.Body = body(Body, End, Entry);
}

template <typename T> void Translator::unit(const T &X) {
  if constexpr (llvm::is_one_of<T, parser::ProgramUnit,
                                parser::ModuleSubprogram,
                                parser::InternalSubprogram>::value) {
    std::visit([&](const auto &Held) { unit(Held.value()); }, X.u);
  } else if constexpr (llvm::is_one_of<T, parser::Module,
                                       parser::Submodule>::value) {
    const auto &[Begin, Declarations, Contained, End] = X.t;
    if (!Places.isOwn(End.source.begin()))
      return;
    // Other files may be the only ones to use a variable.
    if (const semantics::Scope *Enclosing =
            scopeOf(Context.globalScope(), Begin, End.source))
      for (const Symbol &Each : Enclosing->GetSymbols()) {
        if (isVariable(Each))
          entity(Each);
        else if (Each.has<semantics::DerivedTypeDetails>() && Each.scope())
          noteBindings(*Each.scope());
      }
    if (Contained)
      for (const parser::ModuleSubprogram &Each : std::get<1>(Contained->t))
        unit(Each);
  } else if constexpr (llvm::is_one_of<
                           T, parser::MainProgram, parser::SubroutineSubprogram,
                           parser::FunctionSubprogram,
                           parser::SeparateModuleSubprogram>::value) {
    const auto &[Begin, Declarations, Body, Contained, End] = X.t;
    constexpr bool IsMain = std::is_same_v<T, parser::MainProgram>;
    const semantics::Scope *Enclosing =
        scopeOf(Context.globalScope(), Begin, End.source);
    if (!Enclosing)
      return;
    Procedure *P = IsMain ? &Translated.Procedures.emplace_back(Procedure{
                                .Name = "the main program", .IsMain = true})
                          : procedure(*Enclosing->symbol());
    if (!P || P->IsDefined)
      return;
    if (llvm::any_of(SkippedEnds, [&](llvm::StringRef Skipped) {
          return End.source.Contains({Skipped.begin(), 1});
        })) {
      P->IsDefined = P->IsSkipped = true;
      return;
    }
    P->Where = Places.place(End.source.begin());
    Hosts[Enclosing] = P;
    {
      const llvm::SaveAndRestore InScope(CurrentScope, Enclosing);
      define(*P, Enclosing->symbol(), Body.v, End.label, nullptr);
      for (const parser::ExecutionPartConstruct &Each : Body.v)
        if (const auto *Entry = parser::Unwrap<parser::EntryStmt>(Each))
          if (const Symbol *Name = std::get<parser::Name>(Entry->t).symbol)
            if (Procedure *Other = procedure(*Name); Other && !Other->IsDefined)
              define(*Other, Name, Body.v, End.label, Entry);
    }
    if (Contained)
      for (const parser::InternalSubprogram &Each : std::get<1>(Contained->t))
        unit(Each);
  }
}

void Translator::program(const parser::Program &Whole) {
  for (const parser::ProgramUnit &Each : Whole.v)
    unit(Each);
  widenHolders();
  noteRemovedCalls();
}
