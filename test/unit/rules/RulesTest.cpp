// Each rule on one small function, written once with its fault and once
// without.

#include "Routine.h"
#include "diagnostics/Merging.h"
#include "rules/Run.h"
#include "gtest/gtest.h"

using namespace mpitc;
using ir::Register;
using test::Routine;
using Names = std::vector<std::string>;
using Writer = llvm::function_ref<void(Routine &, bool IsWrong)>;

static Names checksFor(Writer Write, bool IsWrong) {
  Routine F;
  Write(F, IsWrong);
  std::vector<diagnostics::Finding> Findings =
      rules::checkProgram(F.finish()).Findings;
  mergeFindings(Findings);
  Names Found;
  for (const diagnostics::Finding &Each : Findings)
    Found.push_back(checkName(Each.Check, Each.Severity));
  return Found;
}

static void expectOnly(const std::string &Check, Writer Write) {
  EXPECT_EQ(checksFor(Write, true), Names{"mpi-" + Check});
  EXPECT_EQ(checksFor(Write, false), Names());
}

static Register row(Routine &F, int64_t Length, llvm::StringRef Element) {
  return F.build("MPI_Type_contiguous", {F.number(Length), F.handle(Element)});
}

static Register blocksAt(Routine &F, Register First, Register Second) {
  return F.build("MPI_Type_create_hindexed_block",
                 {F.number(2), F.number(1), F.arrayOf(F.Long, {First, Second}),
                  F.handle("MPI_INT")});
}

static Register addressOf(Routine &F, Register Place) {
  const Register Address = F.variable(F.Long);
  F.call("MPI_Get_address", {Place, Address});
  return F.B.load(Address, F.Long);
}

static Register convert(Routine &F, Register Wide, const layout::Type *To) {
  return F.B.compute(
      {.Kind = ir::Opcode::Convert, .A = Wide, .Number = 8, .Type = To});
}

TEST(Rules, AbsoluteAddress) {
  expectOnly("datatype-absolute-address", [](Routine &F, bool IsWrong) {
    const Register A = F.variable(F.Int), B = F.variable(F.Int);
    F.with(blocksAt(F, addressOf(F, A), addressOf(F, B)), [&](Register Type) {
      F.send(IsWrong ? A : F.special(ir::Special::Bottom), 1, Type);
    });
  });
}

TEST(Rules, AddressNarrowing) {
  expectOnly("datatype-address-narrowing", [](Routine &F, bool IsWrong) {
    const Register Address = addressOf(F, F.variable(F.Int));
    F.with(blocksAt(F, convert(F, Address, IsWrong ? F.Int : F.Long),
                    addressOf(F, F.variable(F.Int))),
           [](Register) {});
  });
}

TEST(Rules, BufferOverrun) {
  expectOnly("datatype-buffer-overrun", [](Routine &F, bool IsWrong) {
    F.send(F.array(F.Double, 4), 4 + IsWrong, F.handle("MPI_DOUBLE"));
  });
}

TEST(Rules, BufferType) {
  expectOnly("datatype-buffer-type", [](Routine &F, bool IsWrong) {
    F.send(F.array(F.Double, 4), 4,
           F.handle(IsWrong ? "MPI_FLOAT" : "MPI_DOUBLE"));
  });
}

TEST(Rules, CountOverflow) {
  expectOnly("datatype-count-overflow", [](Routine &F, bool IsWrong) {
    F.call("MPI_Send",
           {F.B.unknown(F.Pointer),
            convert(F, F.number(int64_t(1) << (IsWrong ? 31 : 30)), F.Int),
            F.handle("MPI_BYTE")});
  });
}

TEST(Rules, DeprecatedApi) {
  expectOnly("strict-deprecated-api", [](Routine &F, bool IsWrong) {
    F.Unit.Library.Standard = {4, IsWrong, 0};
    F.Unit.ObsoleteUses.push_back(
        {.Name = "MPI_Type_size_x", .Written = F.place()});
  });
}

TEST(Rules, ExtentMismatch) {
  expectOnly("datatype-extent-mismatch", [](Routine &F, bool IsWrong) {
    const Register Points =
        F.array(F.record({F.Double, F.Double, F.Double}), 4);
    F.with(row(F, 3 - IsWrong, "MPI_DOUBLE"),
           [&](Register Type) { F.send(Points, 4, Type); });
  });
}

TEST(Rules, FileView) {
  expectOnly("datatype-file-view", [](Routine &F, bool IsWrong) {
    F.with(blocksAt(F, F.number(8), F.number(IsWrong ? 0 : 16)),
           [&](Register Type) {
             F.call("MPI_File_set_view",
                    {F.B.unknown(), F.number(0), F.handle("MPI_INT"), Type});
           });
  });
}

TEST(Rules, ForeignType) {
  expectOnly("datatype-foreign-type", [](Routine &F, bool IsWrong) {
    F.send(F.variable(F.Int), 1, F.handle(IsWrong ? "MPI_INTEGER" : "MPI_INT"));
  });
}

TEST(Rules, InvalidArgument) {
  expectOnly("datatype-invalid-argument", [](Routine &F, bool IsWrong) {
    F.send(F.variable(F.Int), IsWrong ? -1 : 0, F.handle("MPI_INT"));
  });
}

TEST(Rules, InvalidHandle) {
  expectOnly("datatype-invalid-handle", [](Routine &F, bool IsWrong) {
    const Register Row = row(F, 2, "MPI_INT");
    F.with(Row, [](Register) {});
    if (IsWrong)
      F.call("MPI_Type_free", {Row});
  });
}

TEST(Rules, LayoutMismatch) {
  expectOnly("datatype-layout-mismatch", [](Routine &F, bool IsWrong) {
    const Register Pair = F.variable(F.record({F.Int, F.Int, F.Double}));
    F.with(blocksAt(F, F.number(0), F.number(IsWrong ? 4 : 8)),
           [&](Register Type) { F.send(Pair, 1, Type); });
  });
}

TEST(Rules, Leak) {
  expectOnly("datatype-leak", [](Routine &F, bool IsWrong) {
    const Register Row = row(F, 2, "MPI_INT");
    if (!IsWrong)
      F.call("MPI_Type_free", {Row});
  });
}

TEST(Rules, LeakOnceInARun) {
  expectOnly("strict-leak", [](Routine &F, bool IsWrong) {
    const Register Row = row(F, 2, "MPI_INT");
    if (!IsWrong)
      F.call("MPI_Type_free", {Row});
    F.call("MPI_Finalize", {});
  });
}

TEST(Rules, LibraryDefect) {
  expectOnly("datatype-library-defect", [](Routine &F, bool IsWrong) {
    F.Unit.Library.OpenMPI = {IsWrong ? 4 : 6, 1, 4};
    F.with(F.build("MPI_Type_vector", {F.number(2), F.number(1), F.number(-1),
                                       F.handle("MPI_BYTE")}),
           [&](Register Type) { F.send(F.B.unknown(F.Pointer), 1, Type); });
  });
}

TEST(Rules, Overlap) {
  expectOnly("datatype-overlap", [](Routine &F, bool IsWrong) {
    F.with(blocksAt(F, F.number(0), F.number(IsWrong ? 0 : 4)),
           [&](Register Type) {
             F.call("MPI_Recv", {F.array(F.Int, 2), F.number(1), Type});
           });
  });
}

TEST(Rules, PointerMember) {
  expectOnly("datatype-pointer-member", [](Routine &F, bool IsWrong) {
    F.send(F.variable(F.record({F.Double, F.Pointer})), 1 + IsWrong,
           F.handle("MPI_DOUBLE"));
  });
}

TEST(Rules, ReductionOp) {
  expectOnly("datatype-reduction-op", [](Routine &F, bool IsWrong) {
    F.call("MPI_Allreduce",
           {F.special(ir::Special::InPlace), F.variable(F.Double), F.number(1),
            F.handle("MPI_DOUBLE"), F.handle(IsWrong ? "MPI_BAND" : "MPI_SUM"),
            F.world()});
  });
}

TEST(Rules, RemovedApi) {
  expectOnly("datatype-removed-api", [](Routine &F, bool IsWrong) {
    F.Unit.IsExcluded = !IsWrong;
    F.Unit.ObsoleteUses.push_back(
        {.Name = "MPI_Type_hvector", .Written = F.place()});
  });
}

TEST(Rules, SignatureMismatch) {
  expectOnly("datatype-signature-mismatch", [](Routine &F, bool IsWrong) {
    F.call("MPI_Allgather",
           {F.array(F.Int, 2), F.number(2), F.handle("MPI_INT"),
            F.array(F.Int, 64), F.number(2 + IsWrong), F.handle("MPI_INT"),
            F.world()});
  });
}

TEST(Rules, TemporaryBuffer) {
  expectOnly("datatype-temporary-buffer", [](Routine &F, bool IsWrong) {
    F.call("MPI_Irecv",
           {F.B.unknown(F.Pointer), F.number(2), F.handle("MPI_INT")});
    F.Body.Calls.back().Arguments.front().IsCopied = IsWrong;
  });
}

TEST(Rules, Uncommitted) {
  expectOnly("datatype-uncommitted", [](Routine &F, bool IsWrong) {
    const Register Row = row(F, 2, "MPI_INT");
    if (!IsWrong)
      F.call("MPI_Type_commit", {Row});
    F.send(F.array(F.Int, 2), 1, F.B.load(Row, F.Handle));
    F.call("MPI_Type_free", {Row});
  });
}

static Register sizeOf(Routine &F, const layout::Type *Type) {
  return F.B.compute(
      {.Kind = ir::Opcode::Integer,
       .Variant = llvm::to_underlying(ir::IntegerKind::Size),
       .Entry = F.B.addLiteral({.Written = F.place(), .Measured = Type}),
       .Number = Type->Size});
}

TEST(Rules, ByteCount) {
  expectOnly("datatype-byte-count", [](Routine &F, bool IsWrong) {
    const layout::Type *Point = F.record({F.Double, F.Double, F.Double});
    const layout::Type *Range = F.record({F.Long, F.Long}, "range");
    F.call("MPI_Send", {F.variable(Point), sizeOf(F, IsWrong ? Range : Point),
                        F.handle("MPI_BYTE")});
  });
}

TEST(Rules, Packing) {
  expectOnly("datatype-packing", [](Routine &F, bool IsWrong) {
    F.call("MPI_Pack",
           {F.variable(F.Double), F.number(1), F.handle("MPI_DOUBLE"),
            F.B.unknown(F.Pointer), F.number(8),
            F.arrayOf(F.Int, {F.number(IsWrong)}), F.world()});
  });
}

TEST(Rules, PendingBuffer) {
  expectOnly("datatype-pending-buffer", [](Routine &F, bool IsWrong) {
    const Register Request = F.variable(F.Int);
    F.call("MPI_Isend", {F.variable(F.Int), F.number(1), F.handle("MPI_INT"),
                         F.number(1), F.number(0), F.world(), Request});
    if (!IsWrong)
      F.call("MPI_Wait", {Request});
  });
}

TEST(Rules, StatusType) {
  expectOnly("datatype-status-type", [](Routine &F, bool IsWrong) {
    F.Unit.StatusSize = 24;
    const Register Status = F.array(F.Int, 6);
    F.call("MPI_Recv",
           {F.array(F.Double, 4), F.number(4), F.handle("MPI_DOUBLE"),
            F.number(1), F.number(0), F.world(), Status});
    F.call("MPI_Get_count",
           {Status, F.handle(IsWrong ? "MPI_INT" : "MPI_DOUBLE"),
            F.variable(F.Int)});
  });
}

TEST(Rules, StrideOfRows) {
  expectOnly("datatype-extent-mismatch", [](Routine &F, bool IsWrong) {
    const Register Pitch = F.number(80);
    F.with(F.build("MPI_Type_vector",
                   {F.number(4), F.number(1), F.number(IsWrong ? 8 : 10),
                    F.handle("MPI_DOUBLE")}),
           [&](Register Type) {
             F.send(F.array(F.Double, 40), 1, Type);
             F.Body.Calls.back().Arguments.front().Pitches = {Pitch};
           });
  });
}

TEST(Rules, UserOperation) {
  expectOnly("datatype-user-operation", [](Routine &F, bool IsWrong) {
    ir::Function &Combine = F.Unit.Functions.emplace_back(
        ir::Function{.Name = "combine", .Owner = &F.Unit});
    ir::Builder B(Combine);
    const Register First = B.addParameter(F.Pointer);
    for (int Rest = 0; Rest < 3; ++Rest)
      B.addParameter(F.Pointer);
    B.perform(
        {.Kind = ir::Opcode::Access,
         .A = B.view(First, IsWrong ? F.Long : F.Double, ir::ViewKind::Cast),
         .B = B.integer(8)});
    B.finish();
    F.Unit.Callees.push_back({.Body = &Combine, .IsDefined = true});

    const Register Op = F.variable(F.Int);
    F.call("MPI_Op_create",
           {F.B.compute({.Kind = ir::Opcode::FunctionAddress, .Entry = 0}),
            F.number(1), Op});
    F.call("MPI_Allreduce",
           {F.special(ir::Special::InPlace), F.variable(F.Double), F.number(1),
            F.handle("MPI_DOUBLE"), F.B.load(Op, F.Int), F.world()});
  });
}

TEST(Rules, WindowType) {
  expectOnly("datatype-window-type", [](Routine &F, bool IsWrong) {
    const Register Window = F.variable(F.Int);
    F.call("MPI_Win_create", {F.array(F.Double, 4), F.number(32), F.number(8),
                              F.B.unknown(), F.world(), Window});
    const Register Type = F.handle(IsWrong ? "MPI_LONG" : "MPI_DOUBLE");
    F.call("MPI_Put", {F.variable(IsWrong ? F.Long : F.Double), F.number(1),
                       Type, F.number(1), F.number(0), F.number(1), Type,
                       F.B.load(Window, F.Int)});
  });
}
