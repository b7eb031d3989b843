// Packs values that point into units, so that another scan can read them. A
// pointer becomes the digest of its unit and a position in one of its tables.
// If that scan has no such unit, the value is out of date.
//
// Every struct is taken apart by its members(), so no pointer slips through.

#ifndef MPITC_SCAN_UNITPACKING_H
#define MPITC_SCAN_UNITPACKING_H

#include "diagnostics/Finding.h"
#include "ir/Unit.h"
#include "support/Packing.h"
#include "llvm/ADT/DenseMap.h"

namespace mpitc::scan {

class UnitTable {
public:
  struct Position {
    /// The digest; zero for a null pointer.
    uint64_t Unit = 0;
    /// A call has the position of its function, and its own in that.
    uint32_t Entry = 0, Call = 0;
  };

  /// \p Digest is a hash of what the parse has put into \p U.
  void add(const ir::Unit &U, uint64_t Digest);
  const llvm::DenseMap<const ir::Unit *, uint64_t> &digests() const {
    return Digests;
  }
  /// Prepares for find(), which otherwise each fork would do.
  void index();
  /// Nothing if \p Target is no part of a unit.
  std::optional<Position> find(const void *Target);
  /// Null if there is none.
  const ir::Unit *unitWith(uint64_t Digest) const {
    return Units.lookup(Digest);
  }

private:
  llvm::DenseMap<const ir::Unit *, uint64_t> Digests;
  llvm::DenseMap<uint64_t, const ir::Unit *> Units;
  /// Filled in for the first value that is packed.
  llvm::DenseMap<const void *, Position> Positions;
};

/// A copy of \p Text that lives as long as the program.
llvm::StringRef intern(llvm::StringRef Text);

/// \p Stream is a Packer or an Unpacker.
template <typename Stream> class UnitCodec {
public:
  UnitCodec(Stream &Bytes, UnitTable &Table) : Bytes(Bytes), Table(Table) {}
  template <typename... T> void operator()(T &...Values) {
    (code(Values), ...);
  }

  /// Every pointer has found its way.
  bool IsWhole = true;

private:
  static constexpr bool Reads = std::is_same_v<Stream, Unpacker>;
  using Position = UnitTable::Position;

  template <typename T> void code(T &Value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                  std::is_same_v<T, std::string>)
      Bytes(Value);
    else
      std::apply(*this, Value.members());
  }
  template <typename T> void code(std::vector<T> &List) {
    size_t Length = List.size();
    Bytes(Length);
    List.resize(Length);
    for (T &Each : List)
      code(Each);
  }
  template <typename T> void code(std::optional<T> &Maybe) {
    bool IsSet = Maybe.has_value();
    Bytes(IsSet);
    if (IsSet)
      code(Reads ? Maybe.emplace() : *Maybe);
  }
  template <typename A, typename B> void code(std::pair<A, B> &Both) {
    (*this)(Both.first, Both.second);
  }
  void code(ir::Span &Place) {
    (*this)(Place.File, Place.Offset, Place.Length);
  }
  void code(ir::Edit &Change) { (*this)(Change.Replaced, Change.Text); }
  void code(diagnostics::Finding &Found) {
    std::apply(*this, Found.members());
    code(Found.Remedy);
  }
  void code(llvm::StringRef &View) {
    std::string Text = View.str();
    Bytes(Text);
    if (Reads)
      View = intern(Text);
  }
  void code(std::string_view &View) {
    llvm::StringRef Text = View;
    code(Text);
    View = Text;
  }
  void code(const mpi::Routine *&Routine) {
    std::string Name(Reads ? "" : Routine->Name);
    Bytes(Name);
    if (Reads)
      Routine = mpi::findRoutine(Name);
  }

  template <typename T> void code(const T *&Pointer) {
    Position At;
    if (!Reads && Pointer) {
      const std::optional<Position> Found = Table.find(Pointer);
      IsWhole &= Found.has_value();
      At = Found.value_or(At);
    }
    Bytes(At);
    if (!Reads || At.Unit == 0)
      return;
    if (const ir::Unit *U = Table.unitWith(At.Unit))
      Pointer = locate<T>(*U, At);
    else
      IsWhole = false;
  }
  template <typename T> static const T *locate(const ir::Unit &U, Position At) {
    if constexpr (std::is_same_v<T, ir::Unit>)
      return &U;
    else if constexpr (std::is_same_v<T, ir::Call>)
      return &U.Functions[At.Entry].Calls[At.Call];
    else if constexpr (std::is_same_v<T, ir::Callee>)
      return &U.Callees[At.Entry];
    else
      return &std::get<const std::deque<T> &>(
          std::tie(U.Files, U.Types, U.Functions, U.Globals))[At.Entry];
  }

  Stream &Bytes;
  UnitTable &Table;
};

/// Nothing if a pointer leads into no unit.
template <typename T>
std::optional<std::string> packWithUnits(T &Value, UnitTable &Table) {
  Packer Out;
  UnitCodec Codec(Out, Table);
  Codec(Value);
  return Codec.IsWhole ? std::optional(std::move(Out.Bytes)) : std::nullopt;
}

/// Nothing if it is out of date.
template <typename T>
std::optional<T> unpackWithUnits(llvm::StringRef Bytes, UnitTable &Table) {
  Unpacker In(Bytes);
  UnitCodec Codec(In, Table);
  T Value;
  Codec(Value);
  return Codec.IsWhole ? std::optional(std::move(Value)) : std::nullopt;
}

} // namespace mpitc::scan

#endif // MPITC_SCAN_UNITPACKING_H
