// The part of Layouts that places members. One member from an absent library
// leaves a whole record without a layout. Its other members still hold counts,
// buffers and handles, so they get places of their own, with gaps between them.

#include "frontend/clang/Layouts.h"
#include "frontend/clang/LlvmVersion.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

/// Wide enough that no write to one member is taken to reach the next.
static constexpr int64_t Gap = 4096;
/// The engine keeps an offset into a record in 31 bits.
static constexpr int64_t Largest = 1 << 28;

const Layouts::Partial &Layouts::partialOf(const RecordDecl &Record) {
  const auto [Entry, IsNew] = Partials.try_emplace(&Record);
  Partial &Made = Entry->second;
  if (!IsNew || Record.isUnion() || !Record.isCompleteDefinition() ||
      Record.isDependentContext())
    return Made;

  layout::Type &Layout = Output.Types.emplace_back(*of(compat::typeOf(Record)));
  Layout.Kind = layout::Kind::Record;
  Layout.IsPartial = true;
  Layout.Size = 0;
  const layout::Type *Previous = nullptr;
  auto Add = [&](const Decl &Part, layout::Field New) {
    const layout::Type *Before = std::exchange(Previous, nullptr);
    if (!New.Type || !New.Type->hasSize() ||
        New.Type->Size > Largest - Layout.Size)
      return;
    // Neighbours of one type are adjacent in any layout, and may move as one.
    if (!Before ||
        !layout::sameType(Before->withoutArrays(), New.Type->withoutArrays()))
      Layout.Size = llvm::alignTo(Layout.Size + Gap, Gap);
    Made.Offsets[&Part] = New.Offset = Layout.Size;
    Layout.Size += New.Type->Size;
    Previous = New.Type;
    Layout.Fields.push_back(std::move(New));
  };

  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Specifier : Class->bases())
      if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
          Base && !Specifier.isVirtual())
        Add(*Base,
            {.Type = isLaidOut(Specifier.getType()) ? of(Specifier.getType())
                                                    : partialOf(*Base).Layout,
             .Plays = layout::Field::Role::Base});
  for (const FieldDecl *Member : Record.fields())
    Add(*Member, {.Name = Member->getNameAsString(),
                  .Type = Member->isInvalidDecl() || Member->isBitField()
                              ? nullptr
                              : of(Member->getType())});
  Layout.Size += Gap;
  Made.Layout = &Layout;
  return Made;
}

std::optional<Layouts::Position> Layouts::positionIn(const RecordDecl &Damaged,
                                                     const Decl &Part) {
  const Partial &Whole = partialOf(Damaged);
  const auto Found = Whole.Offsets.find(&Part);
  if (Found == Whole.Offsets.end())
    return std::nullopt;
  return Position{Whole.Layout, Found->second};
}

std::optional<Layouts::Position> Layouts::positionOf(const FieldDecl &Member) {
  const QualType Type = compat::typeOf(*Member.getParent());
  if (!isLaidOut(Type))
    return positionIn(*Member.getParent(), Member);
  return Position{of(Type), int64_t(Context.getFieldOffset(&Member) / 8)};
}

std::optional<Layouts::Position>
Layouts::positionOf(const CXXRecordDecl &Base, const CXXRecordDecl &Class) {
  const QualType Type = compat::typeOf(Class);
  if (!isLaidOut(Type))
    return positionIn(Class, Base);
  return Position{of(Type), Context.getASTRecordLayout(&Class)
                                .getBaseClassOffset(&Base)
                                .getQuantity()};
}
