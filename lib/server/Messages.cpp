// LLVM's own classes have no field for a diagnostic's code.

#include "server/Messages.h"
#include "support/Escapes.h"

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

Position server::positionIn(const Object *Given) {
  if (!Given)
    return {};
  return {int(Given->getInteger("line").value_or(0)),
          int(Given->getInteger("character").value_or(0))};
}
