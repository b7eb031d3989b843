// A C or C++ record as code must spell it to name each of its members. Unlike
// a layout, it knows typedefs and access. This header needs none of Clang's.

#ifndef MPITC_GENERATE_RECORDS_H
#define MPITC_GENERATE_RECORDS_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang {
class Sema;
} // namespace clang

namespace mpitc::generate {

struct RecordMember {
  std::string Name;
  int64_t Offset = 0;
  /// Its type, in the parts around a declarator: "const double" and "[2][3]".
  std::string Type, Bounds;
  /// The number of innermost elements, and an expression for the first.
  uint64_t Count = 1;
  std::string First;
  /// Of an element: a predefined datatype, or else the Stem of a record. Both
  /// are empty if it holds no data.
  std::string Datatype, Nested;
  /// The integer type behind an enumeration.
  std::string Underlying;
};

/// How C++ can tell that a class has no more members than it had.
struct MemberCount {
  std::string Class;
  /// For a structured binding; empty if the class allows none.
  std::vector<std::string> Names;
  /// Otherwise, the number of its elements as an aggregate.
  unsigned Elements = 0;
};

struct RecordDescription {
  /// An identifier that no other record of the list has.
  std::string Stem;
  /// Its type, which may be spelled with the alias of a record that holds it.
  std::string Type;
  int64_t Size = 0;
  /// With those of its bases and its anonymous structs.
  std::vector<RecordMember> Members;
  /// In C, the initializers that fill it exactly.
  std::vector<std::string> Zeros;
  /// In C++, for itself and its bases.
  std::vector<MemberCount> Counts;

  /// The typedef for it, which the spellings here take for granted.
  static std::string aliasOf(llvm::StringRef Stem) {
    return Stem.str() + "_record";
  }
  std::string alias() const { return aliasOf(Stem); }
};

/// Each record comes after those that it holds, so the last is the one that
/// \p Name means. Fails with a line for each member that cannot be sent.
llvm::Expected<std::vector<RecordDescription>>
describeRecord(clang::Sema &Parsed, llvm::StringRef Name);

} // namespace mpitc::generate

#endif // MPITC_GENERATE_RECORDS_H
