#include "scan/FortranOutlines.h"
#include "frontend/flang/translate/Sources.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;

void ModuleOutline::read(Part &Into) {
  Into.Modules = fortran::importsOf(Into.Text).Modules;
  std::set<StringRef> Names;
  StringRef Generic;
  for (const StringRef Line : split(Into.Text, '\n')) {
    const SmallVector<StringRef, 8> Words = fortran::namesIn(Line);
    if (Words.empty() || Words[0] == "public" || Words[0] == "private" ||
        (Words[0] == "use" && !Line.contains("=>")))
      continue;
    if (&Into == &Head && Words[0] == "interface" && Words.size() == 2 &&
        !Line.contains('('))
      Generic = Words[1];
    else if (Line.ltrim().starts_with("end interface"))
      Generic = {};
    else if (!Generic.empty() &&
             (Words[0] == "module" || Words[0] == "procedure"))
      append_range(Parts[Generic].Names,
                   map_range(Words, std::mem_fn(&StringRef::str)));
    else
      Names.insert(Words.begin(), Words.end());
  }
  append_range(Into.Names, map_range(Names, std::mem_fn(&StringRef::str)));
}

ModuleOutline::ModuleOutline(fortran::Outline Whole) {
  Head.Text = std::move(Whole.Text);
  read(Head);
  for (auto &[Name, Text] : Whole.Procedures) {
    Parts[Name].Text = std::move(Text);
    read(Parts[Name]);
  }
}

bool ModuleOutline::extend(Needs &Known,
                           function_ref<void(StringRef)> Uses) const {
  const size_t Before = Known.Parts.size();
  auto Add = [&](const Part &Each) {
    if (!Known.Parts.insert(&Each).second)
      return;
    Known.Names.insert(Each.Names.begin(), Each.Names.end());
    for (const StringRef Module : Each.Modules)
      Uses(Module);
  };
  Add(Head);
  for (const auto &[Name, Each] : Parts)
    if (Known.Names.contains(Name))
      Add(Each);
  return Known.Parts.size() > Before;
}

std::string ModuleOutline::textFor(const Needs &Known) const {
  const auto [Before, Last] = StringRef(Head.Text).rtrim().rsplit('\n');
  std::vector<StringRef> Names(Parts.keys().begin(), Parts.keys().end());
  sort(Names);
  std::string Text = Before.str() + '\n';
  for (const StringRef Name : Names)
    if (const Part &Each = Parts.at(Name); Known.Parts.contains(&Each))
      Text += Each.Text;
    else if (!Each.Text.empty())
      Text += ("subroutine " + Name + "\nend\n").str();
  return Text + Last.str() + '\n';
}
