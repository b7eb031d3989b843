#include "models/Transfers.h"
#include "models/Models.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::models;

static LibraryTransfer toTransfer(const Entry &Written, StringRef Function) {
  using mpi::ArgumentType;
  const bool Writes = Written.Effect == "write";
  LibraryTransfer Result{
      {.Name = Function.str(),
       .Kind = mpi::Action::LibraryTransfer,
       .Parameters = {{"buf", mpi::Role::Buffer, ArgumentType::Choice,
                       Writes ? mpi::Passing::Out : mpi::Passing::In},
                      {"count", mpi::Role::Count, ArgumentType::Offset,
                       mpi::Passing::Value},
                      {"datatype", mpi::Role::Type, ArgumentType::Datatype,
                       mpi::Passing::Value}},
       .Sides = {{.Buffer = 0,
                  .Count = 1,
                  .Type = 2,
                  .Reads = !Writes,
                  .Writes = Writes}}}};
  for (auto [Position, Text] : zip_equal(Result.Positions, Written.Arguments))
    Position = Text == "_" ? mpi::Absent : std::stoi(Text) - 1;
  return Result;
}

std::vector<LibraryTransfer> models::transfersOf(StringRef Function,
                                                 size_t Arguments) {
  static const std::vector<Entry> Entries = cantFail(readEntries(
#include "Transfers.inc"
      ));
  static const std::vector<GlobPattern> Names = [] {
    constexpr size_t MostAlternatives = 64;
    std::vector<GlobPattern> All;
    All.reserve(Entries.size());
    for (const Entry &Each : Entries)
      All.push_back(
          cantFail(GlobPattern::create(Each.Function, MostAlternatives)));
    return All;
  }();
  std::vector<LibraryTransfer> Found;
  for (const auto &[Written, Name] : zip_equal(Entries, Names))
    if (Name.match(Function))
      if (LibraryTransfer Model = toTransfer(Written, Function);
          *llvm::max_element(Model.Positions) < int(Arguments))
        Found.push_back(std::move(Model));
  return Found;
}
