// A way to spare a parse some of its headers.

#ifndef MPITC_FRONTEND_CLANG_DRIVER_HEADSTART_H
#define MPITC_FRONTEND_CLANG_DRIVER_HEADSTART_H

#include "frontend/clang/Lower.h"
#include "frontend/clang/driver/Source.h"
#include "ir/ParsedFile.h"

namespace mpitc::frontend {

class HeadStart {
public:
  virtual ~HeadStart() = default;

  /// It may change until the parse hasBegun().
  virtual const Source &unit() const = 0;
  /// Called before the run of \p Clang, and once that has a preprocessor.
  virtual void setUp(Compiler &Clang, ir::Reading &Read) = 0;
  virtual void watch(ParseWatcher &) {}
  /// Whether the parse has come to the unit's own file.
  virtual bool hasBegun() const { return true; }
  /// Called after the parse. False if it may differ from a plain one.
  virtual bool finish(LoweringOptions &Lowering, ir::ParsedFile &Parsed) = 0;
};

} // namespace mpitc::frontend

#endif // MPITC_FRONTEND_CLANG_DRIVER_HEADSTART_H
