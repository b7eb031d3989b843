// The part of Layouts that places members. One member from an absent library
// leaves a whole record without a layout. Its other members still hold counts,
// buffers and handles, so they get places of their own, with gaps between them.

#include "frontend/clang/Layouts.h"
#include "frontend/clang/LlvmVersion.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// Wide enough that no write to one member is taken to reach the next.
static constexpr int64_t Gap = 4096;
/// The engine keeps an offset into a record in 31 bits.
static constexpr int64_t Largest = 1 << 28;

void Layouts::layOutPartially(const RecordDecl &Record) {
  layout::Type &Layout = Output.Types.emplace_back(*of(compat::typeOf(Record)));
  Layout.Kind = layout::Kind::Record;
  Layout.IsPartial = true;
  Layout.Size = 0;
  const layout::Type *Previous = nullptr;
  for (const FieldDecl *Member : Record.fields()) {
    const layout::Type *Before = std::exchange(Previous, nullptr),
                       *Type = of(Member->getType());
    Partial[Member] = std::nullopt;
    if (Member->isInvalidDecl() || Member->isBitField() || !Type->hasSize() ||
        Type->Size > Largest - Layout.Size)
      continue;
    // Neighbours of one type are adjacent in any layout, and may move as one.
    if (!Before ||
        !layout::sameType(Before->withoutArrays(), Type->withoutArrays()))
      Layout.Size = llvm::alignTo(Layout.Size + Gap, Gap);
    Partial[Member] = {&Layout, Layout.Size};
    Layout.Fields.push_back({Member->getNameAsString(), Layout.Size, Type});
    Layout.Size += Type->Size;
    Previous = Type;
  }
  Layout.Size += Gap;
}

std::optional<Layouts::Position> Layouts::positionOf(const FieldDecl &Member) {
  const RecordDecl &Record = *Member.getParent();
  if (const QualType Type = compat::typeOf(Record); isLaidOut(Type))
    return Position{of(Type), int64_t(Context.getFieldOffset(&Member) / 8)};
  if (!Partial.contains(&Member) && !Record.isUnion() &&
      Record.isCompleteDefinition() && !Record.isDependentContext())
    layOutPartially(Record);
  return Partial.lookup(&Member);
}
