// Writes one function. Its typedefs and assertions are local, so that builders
// of records with a common part can meet in one file.

#include "generate/Writers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::generate;

namespace {

class Writer {
public:
  Writer(const Origin &From, raw_ostream &Out) : From(From), Out(Out) {}
  void write(ArrayRef<RecordDescription> Records);

private:
  void writeIncludes();
  /// The compiler does not give the \p Warnings for what \p Body writes.
  void without(ArrayRef<StringRef> Warnings, function_ref<void()> Body);
  void require(ArrayRef<std::string> Conditions, const Twine &Otherwise);
  void checkMember(const RecordDescription &R, const RecordMember &M);
  void checkCount(const RecordDescription &R);
  void build(const RecordDescription &R);

  const Origin &From;
  raw_ostream &Out;
};

} // namespace

static std::string handleOf(StringRef Stem) { return Stem.str() + "_type"; }

static std::string offsetOf(const RecordDescription &R, const RecordMember &M) {
  return formatv("offsetof({0}, {1})", R.alias(), M.Name);
}

void Writer::without(ArrayRef<StringRef> Warnings, function_ref<void()> Body) {
  Out << "#pragma GCC diagnostic push\n";
  for (const StringRef Warning : Warnings)
    Out << "#pragma GCC diagnostic ignored \"-W" << Warning << "\"\n";
  Body();
  Out << "#pragma GCC diagnostic pop\n";
}

void Writer::writeIncludes() {
  if (From.IsIncludable)
    Out << "#include \"" << From.File << "\"\n";
  // Open MPI's own C++ bindings draw this warning.
  if (From.IsCxx)
    without({"cast-function-type"}, [&] { Out << "#include <mpi.h>\n"; });
  else
    Out << "#include <mpi.h>\n";
  Out << "#include <stddef.h>\n#include <stdint.h>\n";
  if (From.IsCxx)
    Out << "#include <type_traits>\n#include <utility>\n";
}

void Writer::require(ArrayRef<std::string> Conditions, const Twine &Otherwise) {
  Out << (From.IsCxx ? "  static_assert(" : "  _Static_assert(") << "\n      "
      << join(Conditions, " &&\n      ") << ",\n      \"" << Otherwise
      << ": generate the datatype again\");\n";
}

void Writer::checkMember(const RecordDescription &R, const RecordMember &M) {
  std::vector<std::string> Conditions{
      formatv("{0} == {1}", offsetOf(R, M), M.Offset),
      formatv(From.IsCxx ? "std::is_same<decltype({0}::{1}), {2}{3}>::value"
                         : "_Generic(&(({0} *)0)->{1}, {2} (*){3}: 1, "
                           "default: 0)",
              R.alias(), M.Name, M.Type, M.Bounds)};
  if (!M.Underlying.empty())
    Conditions.push_back(formatv(
        From.IsCxx ? "std::is_same<std::underlying_type<std::decay<decltype("
                     "{0})>::type>::type, {1}>::value"
                   : "_Generic({0}, {1}: 1, default: 0)",
        M.First, M.Underlying));
  require(Conditions, R.Stem + "." + M.Name + " has changed");
}

/// A new member may fit into padding, where sizes and offsets do not show it.
void Writer::checkCount(const RecordDescription &R) {
  const std::string Complaint = R.Stem + " has gained or lost a member";
  if (!From.IsCxx) {
    Out << "  /* The last zero must spill into a second record. */\n";
    require({formatv("sizeof(({0}[]){{[0].{1} = {2}, 0}) == 2 * sizeof({0})",
                     R.alias(), R.Members.front().Name, join(R.Zeros, ", "))},
            Complaint);
    return;
  }
  if (R.Counts.empty())
    return;
  Out << "#if __cplusplus >= 201703L\n";
  for (const auto &[Number, Count] : enumerate(R.Counts)) {
    if (!Count.Names.empty()) {
      Out << formatv("  (void)[]({0} &mpi_record) {{\n"
                     "    [[maybe_unused]] auto &[{1}] = mpi_record; // If "
                     "not, generate the datatype again.\n  };\n",
                     Count.Class, join(Count.Names, ", "));
      continue;
    }
    const std::string Probe = formatv("{0}_overfill{1}", R.Stem, Number);
    Out << formatv(
        "  [[maybe_unused]] auto {0} = [](auto *p) -> decltype(\n"
        "      void(std::decay_t<decltype(*p)>{{{1}})) {{};\n",
        Probe, join(std::vector<StringRef>(Count.Elements + 1, "{}"), ", "));
    require({formatv("!std::is_invocable_v<decltype({0}), {1} *>", Probe,
                     Count.Class)},
            Complaint);
  }
  Out << "#endif\n";
}

void Writer::build(const RecordDescription &R) {
  std::vector<std::string> Lengths, Offsets, Types;
  for (const RecordMember &M : R.Members)
    if (!M.Datatype.empty() || !M.Nested.empty()) {
      Lengths.push_back(std::to_string(M.Count));
      Offsets.push_back(offsetOf(R, M));
      Types.push_back(M.Nested.empty() ? M.Datatype : handleOf(M.Nested));
    }
  constexpr StringRef Next = ",\n        ";
  Out << formatv(R"(
  MPI_Datatype {0};
  {{
    const int lengths[] = {{{1}};
    const MPI_Aint offsets[] = {{
        {2}};
    const MPI_Datatype types[] = {{
        {3}};
    MPI_Datatype members;
    MPI_Type_create_struct({4}, lengths, offsets, types, &members);
    MPI_Type_create_resized(members, 0, sizeof({5}), &{0});
    MPI_Type_free(&members);
  }
)",
                 handleOf(R.Stem), join(Lengths, ", "), join(Offsets, Next),
                 join(Types, Next), Lengths.size(), R.alias());
}

void Writer::write(ArrayRef<RecordDescription> Records) {
  const RecordDescription &Root = Records.back();
  Out << formatv("/* Generated by mpi-typecheck --generate from {0}.{1} */\n\n"
                 "#ifndef MPI_DATATYPE_OF_{2}\n#define MPI_DATATYPE_OF_{2}\n\n",
                 From.File,
                 From.IsIncludable
                     ? ""
                     : "\n   Include this after the record's definition.",
                 Root.Stem);
  writeIncludes();
  Out << '\n';

  auto Function = [&] {
    Out << "/* Returns a committed datatype, which the caller frees. */\n"
        << formatv("static inline MPI_Datatype {0}_datatype({1}) {{\n",
                   Root.Stem, From.IsCxx ? "" : "void");
    for (const RecordDescription &R : reverse(Records))
      Out << formatv("  typedef {0} {1};\n", R.Type, R.alias());
    for (const RecordDescription &R : Records) {
      Out << '\n';
      for (const RecordMember &M : R.Members)
        checkMember(R, M);
      require({formatv("sizeof({0}) == {1}", R.alias(), R.Size)},
              R.Stem + " has changed its size");
      checkCount(R);
    }
    for (const RecordDescription &R : Records)
      build(R);
    for (const RecordDescription &R : Records.drop_back())
      Out << formatv("  MPI_Type_free(&{0});\n", handleOf(R.Stem));
    Out << formatv("  MPI_Type_commit(&{0});\n  return {0};\n}\n",
                   handleOf(Root.Stem));
  };
  // Without virtual bases, offsetof works on any class.
  if (From.IsCxx)
    without({"invalid-offsetof"}, Function);
  else
    without({"missing-braces", "missing-field-initializers"}, Function);
  Out << "\n#endif\n";
}

std::string generate::writeC(ArrayRef<RecordDescription> Records,
                             const Origin &From) {
  std::string Text;
  raw_string_ostream Out(Text);
  Writer(From, Out).write(Records);
  return Text;
}
