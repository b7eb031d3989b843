#include "inputs/Commands.h"
#include "support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::inputs;

void inputs::spellResponseFiles(Words &Command) {
  Words Spelt;
  for (size_t At = 0; At < Command.size(); ++At) {
    StringRef Word = Command[At];
    if ((Word == "--options-file" || Word == "-optf") &&
        At + 1 < Command.size())
      Spelt.push_back("@" + Command[++At]);
    else if (Word.consume_front("--options-file="))
      Spelt.push_back("@" + Word.str());
    else if (!Word.starts_with("@") || !Word.ends_with(".modmap"))
      Spelt.emplace_back(Word);
  }
  Command = std::move(Spelt);
}

void inputs::forcePrecompiledHeaders(std::vector<DatabaseEntry> &Entries) {
  StringMap<std::string> ByOutput;
  for (const DatabaseEntry &Entry : Entries)
    if (const auto Flag = find(Entry.Command, "-o");
        kindOf(Entry.File) == FileKind::Header &&
        Entry.Command.end() - Flag > 1)
      ByOutput[resolve(Flag[1], Entry.Directory)] = Entry.File;
  if (ByOutput.empty())
    return;

  for (DatabaseEntry &Entry : Entries)
    for (auto Flag = Entry.Command.begin(); Flag + 1 != Entry.Command.end();
         ++Flag) {
      if (*Flag != "-include" && *Flag != "-include-pch")
        continue;
      // GCC looks for NAME.gch on the include path.
      Words Outputs{Flag[1]};
      for (StringRef Folder : Entry.Command)
        if (Folder.consume_front("-I"))
          Outputs.push_back((Folder + "/" + Flag[1] + ".gch").str());
      for (const std::string &Output : Outputs)
        if (const auto Found = ByOutput.find(resolve(Output, Entry.Directory));
            Found != ByOutput.end()) {
          *Flag = "-include";
          Flag[1] = Found->second;
          break;
        }
    }
}

static bool isGpuLanguage(StringRef Name) {
  return Name == "cu" || Name == "cuda" || Name == "hip";
}

bool inputs::compilesForGpu(ArrayRef<std::string> Command, StringRef File) {
  StringRef Previous;
  for (const StringRef Word : Command) {
    if (isGpuLanguage(Previous == "-x" || Previous == "--x" ? Word
                      : Word.starts_with("-x") ? Word.substr(2).ltrim('=')
                                               : ""))
      return true;
    Previous = Word;
  }
  // hipcc takes all C++ for HIP.
  return isGpuSource(File) ||
         (sys::path::filename(Command.front()) == "hipcc" &&
          !File.ends_with(".c"));
}

Words inputs::macrosOfGpuCompiler(ArrayRef<std::string> Command,
                                  StringRef File) {
  const bool IsHip = File.ends_with(".hip") || is_contained(Command, "hip") ||
                     is_contained(Command, "-xhip") ||
                     sys::path::filename(Command.front()) == "hipcc";
  return IsHip ? Words{"-D__HIPCC__", "-D__HIP__"} : Words{"-D__CUDACC__"};
}

/// Clang's word for a flag that has no value; empty if there is none.
static StringRef translateFlag(StringRef Word) {
  static constexpr std::pair<StringRef, StringRef> Table[] = {
      {"-qopenmp", "-fopenmp"},       {"-fiopenmp", "-fopenmp"},
      {"-openmp", "-fopenmp"},        {"-mp", "-fopenmp"},
      {"-homp", "-fopenmp"},          {"-qsmp=omp", "-fopenmp"},
      {"-qno-openmp", "-fno-openmp"}, {"-nomp", "-fno-openmp"},
      {"-hnoomp", "-fno-openmp"},     {"--c++11", "-std=gnu++11"},
      {"--c++14", "-std=gnu++14"},    {"--c++17", "-std=gnu++17"},
      {"--c++20", "-std=gnu++20"},    {"-q32", "-m32"}};
  for (const auto &[Theirs, Ours] : Table)
    if (Word == Theirs)
      return Ours;
  return Word.starts_with("-mp=") ? "-fopenmp" : "";
}

/// nvcc takes `--flag value` and `--flag=value`, and lists with commas.
static Words translateNvcc(ArrayRef<std::string> Command) {
  static constexpr std::pair<StringRef, StringRef> Table[] = {
      {"-I", "-I"},
      {"--include-path", "-I"},
      {"-D", "-D"},
      {"--define-macro", "-D"},
      {"-U", "-U"},
      {"--undefine-macro", "-U"},
      {"-isystem", "-isystem"},
      {"--system-include", "-isystem"},
      {"-include", "-include"},
      {"--pre-include", "-include"},
      {"-std", "-std="},
      {"--std", "-std="},
      {"-Xcompiler", ""},
      {"--compiler-options", ""}};
  Words Result{"c++"};
  for (size_t At = 1; At < Command.size(); ++At) {
    StringRef Word = Command[At];
    auto [Name, Value] = Word.split('=');
    if (is_contained({"-D", "-I", "-U"}, Word.take_front(2))) {
      Name = Word.take_front(2);
      Value = Word.drop_front(2);
      Value.consume_front("=");
    }
    const auto *Row = find_if(Table, [&, Name = Name](const auto &Each) {
      return Each.first == Name;
    });
    const bool NamesHost = Name == "-ccbin" || Name == "--compiler-bindir";
    if ((Row != std::end(Table) || NamesHost) && Name == Word &&
        At + 1 < Command.size())
      Value = Command[++At];
    if (NamesHost) {
      Result.front() = Value;
    } else if (Row == std::end(Table)) {
      Result.emplace_back(Word);
    } else {
      SmallVector<StringRef, 4> Items;
      SplitString(Row->second.empty() ? Value.trim('"') : Value, Items,
                  Row->second.empty() ? ", " : ",");
      for (const StringRef Item : Items)
        Result.push_back((Row->second + Item).str());
    }
  }
  return Result;
}

Words inputs::translateCommand(ArrayRef<std::string> Given) {
  const Words Command = sys::path::stem(Given.front()).starts_with("nvcc")
                            ? translateNvcc(Given)
                            : Given.vec();
  Words Result{Command.front()};
  for (size_t At = 1; At < Command.size(); ++At) {
    StringRef Word = Command[At];
    const bool IsLanguage = Word.starts_with("-x") || Word == "--x";
    if (!IsLanguage) {
      const StringRef Ours = translateFlag(Word);
      Result.emplace_back(Ours.empty() ? Word : Ours);
      continue;
    }
    Word = Word.ends_with("-x") && At + 1 < Command.size()
               ? StringRef(Command[++At])
               : Word.substr(2).ltrim('=');
    // Intel's -xHost and -xCORE-AVX2 name a processor.
    if (isGpuLanguage(Word))
      Result.emplace_back("-xc++");
    else if (is_contained({"c", "c++", "c-header", "c++-header", "none"}, Word))
      Result.push_back("-x" + Word.str());
  }
  return Result;
}
