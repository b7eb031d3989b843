// A function that a test writes by hand, as a front end would:
//
//   Routine F;
//   F.send(F.array(F.Double, 4), 5, F.handle("MPI_DOUBLE"));
//   const ir::Program Whole = F.finish();

#ifndef MPITC_TEST_UNIT_FLOW_ROUTINE_H
#define MPITC_TEST_UNIT_FLOW_ROUTINE_H

#include "ir/Builder.h"
#include "ir/Program.h"

namespace mpitc::test {

using ir::Register;

class Routine {
public:
  explicit Routine(unsigned IntParameters = 0) {
    Body.Name = "routine";
    Body.Owner = &Unit;
    Unit.Library.Standard = {4, 1, 0};
    for (unsigned Next = 0; Next < IntParameters; ++Next)
      Parameters.push_back(B.addParameter(Int));
  }

  const layout::Type *scalar(layout::Kind Kind, int64_t Size,
                             const std::string &Name) {
    return &Unit.Types.emplace_back(layout::Type{Kind, Size, Name, Name});
  }
  /// Its members lie eight bytes apart.
  const layout::Type *record(llvm::ArrayRef<const layout::Type *> Members,
                             const std::string &Name = "record") {
    layout::Type &Record = Unit.Types.emplace_back(layout::Type{
        layout::Kind::Record, 8 * std::ssize(Members), Name, Name});
    for (const auto [Position, Member] : llvm::enumerate(Members))
      Record.Fields.push_back(
          {"member" + std::to_string(Position), 8 * int64_t(Position), Member});
    return &Record;
  }

  Register variable(const layout::Type *Type) {
    return B.local(B.addVariable({"variable", Type, place()}));
  }
  Register array(const layout::Type *Element, int64_t Length) {
    return variable(&Unit.Types.emplace_back(
        layout::Type{layout::Kind::Array, Element->Size * Length, "array",
                     "array", Element}));
  }
  Register arrayOf(const layout::Type *Element,
                   llvm::ArrayRef<Register> Items) {
    const Register First = array(Element, std::ssize(Items));
    for (const auto [Position, Item] : llvm::enumerate(Items))
      B.store(B.element(First, Element, number(Position)), Item, Element);
    return First;
  }

  Register number(int64_t Value) { return B.integer(Value); }
  Register handle(llvm::StringRef Name) {
    return B.compute({.Kind = ir::Opcode::Handle,
                      .Entry = B.addLiteral({place(), mpi::findPredefined(Name),
                                             mpi::findOperation(Name)})});
  }
  Register special(ir::Special Which) {
    return B.compute(
        {.Kind = ir::Opcode::Special, .Variant = llvm::to_underlying(Which)});
  }
  Register world() { return special(ir::Special::CommWorld); }

  /// The arguments that are not given are unknown.
  void call(llvm::StringRef Name, llvm::ArrayRef<Register> Arguments) {
    ir::Call C{.Kind = ir::Call::Form::Mpi,
               .Routine = mpi::findRoutine(Name),
               .Where = place()};
    for (const Register Each : Arguments)
      C.Arguments.push_back({Each});
    while (C.Arguments.size() < C.Routine->Parameters.size())
      C.Arguments.push_back({B.unknown()});
    B.call(std::move(C), Int);
  }
  void send(Register Buffer, int64_t Count, Register Type) {
    call("MPI_Send",
         {Buffer, number(Count), Type, number(1), number(0), world()});
  }
  Register rank() {
    const Register Result = variable(Int);
    call("MPI_Comm_rank", {world(), Result});
    return B.load(Result, Int);
  }
  /// Returns the address of the new handle.
  Register build(llvm::StringRef Constructor, std::vector<Register> Arguments) {
    Arguments.push_back(variable(Handle));
    call(Constructor, Arguments);
    return Arguments.back();
  }
  /// Runs \p Use on the committed handle at \p Address, and frees it.
  void with(Register Address, llvm::function_ref<void(Register)> Use) {
    call("MPI_Type_commit", {Address});
    Use(B.load(Address, Handle));
    call("MPI_Type_free", {Address});
  }

  ir::Span place() { return {&File, ++Offset}; }
  ir::Program finish() {
    B.finish();
    return ir::Program(&Unit);
  }

  ir::Unit Unit;
  ir::Function &Body = Unit.Functions.emplace_back();
  ir::Builder B{Body};
  std::vector<Register> Parameters;
  const layout::Type *const Int = scalar(layout::Kind::Signed, 4, "int");
  const layout::Type *const Long = scalar(layout::Kind::Signed, 8, "long");
  const layout::Type *const Double = scalar(layout::Kind::Real, 8, "double");
  const layout::Type *const Pointer = scalar(layout::Kind::Pointer, 8, "int *");
  const layout::Type *const Handle =
      scalar(layout::Kind::Datatype, 4, "MPI_Datatype");

private:
  const ir::SourceFile &File = Unit.Files.emplace_back(ir::SourceFile{"a.c"});
  uint32_t Offset = 0;
};

} // namespace mpitc::test

#endif // MPITC_TEST_UNIT_FLOW_ROUTINE_H
