// The sizes of definitions that build on others, such as types and modules.
// No name is resolved yet, so a name stands for the largest of its definitions.

#ifndef MPITC_FRONTEND_FLANG_DEFINITIONS_H
#define MPITC_FRONTEND_FLANG_DEFINITIONS_H

#include "flang/Parser/char-block.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace mpitc::fortran {

class Definitions {
public:
  struct Part {
    /// Empty if it builds on nothing.
    Fortran::parser::CharBlock Name;
    uint64_t Count = 1;
  };
  using Parts = std::vector<Part>;

  void add(Fortran::parser::CharBlock Name, Parts Own) {
    ByName[Name].Bodies.push_back(std::move(Own));
  }
  /// The first name whose size is above \p Limit. A definition's size is the
  /// sum of its parts, each of which counts one more than what it names.
  std::optional<Fortran::parser::CharBlock> firstAbove(uint64_t Limit);

private:
  struct Entry {
    std::vector<Parts> Bodies;
    std::optional<uint64_t> Size;
  };
  uint64_t sizeOf(Fortran::parser::CharBlock Name);

  llvm::MapVector<Fortran::parser::CharBlock, Entry,
                  std::map<Fortran::parser::CharBlock, unsigned>>
      ByName;
};

} // namespace mpitc::fortran

#endif // MPITC_FRONTEND_FLANG_DEFINITIONS_H
