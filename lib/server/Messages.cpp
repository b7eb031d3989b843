// LLVM's own classes have no field for a diagnostic's code.

#include "server/Messages.h"
#include "support/Escapes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::server;
using json::Array;
using json::Object;

static Object rangeOf(const Remark &At) {
  auto Write = [](Position Where) {
    return Object{{"line", Where.Line}, {"character", Where.Column}};
  };
  return Object{{"start", Write(At.Begin)}, {"end", Write(At.End)}};
}

json::Value server::toMessage(const Diagnostic &Shown, const Documents &Known) {
  Array Notes;
  for (const Remark &Note : Shown.Notes)
    Notes.push_back(Object{{"location", Object{{"uri", Known.uriOf(Note.Path)},
                                               {"range", rangeOf(Note)}}},
                           {"message", asUnicode(Note.Text)}});
  return Object{{"range", rangeOf(Shown.Message)},
                {"severity", int(Shown.Severity)},
                {"code", Shown.Code},
                {"source", "mpi-typecheck"},
                {"message", asUnicode(Shown.Message.Text)},
                {"relatedInformation", std::move(Notes)}};
}

json::Value server::toAction(const Diagnostic &Shown, const Documents &Known) {
  Object Changes;
  for (const Remark &Edit : Shown.Fix->Edits)
    Changes.try_emplace(Known.uriOf(Edit.Path), Array())
        .first->second.getAsArray()
        ->push_back(Object{{"range", rangeOf(Edit)},
                           {"newText", asUnicode(Edit.Text)}});
  return Object{{"title", asUnicode(Shown.Fix->Title)},
                {"kind", "quickfix"},
                {"isPreferred", Shown.Fix->IsSafe},
                {"diagnostics", Array{toMessage(Shown, Known)}},
                {"edit", Object{{"changes", std::move(Changes)}}}};
}

const json::Value &Parameters::at(StringRef Path) const {
  static const json::Value Nothing = nullptr;
  const json::Value *Inner = &All;
  for (const StringRef Key : split(Path, '.')) {
    const Object *Outer = Inner->getAsObject();
    Inner = Outer ? Outer->get(Key) : nullptr;
    if (!Inner)
      return Nothing;
  }
  return *Inner;
}

StringRef Parameters::text(StringRef Path) const {
  return at(Path).getAsString().value_or("");
}

std::vector<Parameters> Parameters::list(StringRef Path) const {
  std::vector<Parameters> Items;
  if (const Array *Given = at(Path).getAsArray())
    for (const json::Value &Each : *Given)
      Items.push_back({Each});
  return Items;
}

Position Parameters::position(StringRef Path) const {
  auto Number = [&](StringRef Key) {
    return int(at((Path + "." + Key).str()).getAsInteger().value_or(0));
  };
  return {Number("line"), Number("character")};
}

bool server::fromJSON(const json::Value &Given, Parameters &Into, json::Path) {
  Into.All = Given;
  return true;
}
