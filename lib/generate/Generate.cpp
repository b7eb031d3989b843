#include "generate/Generate.h"

using namespace llvm;
using namespace mpitc;

Expected<std::string> generate::generateBuilder(StringRef, const project::Job &,
                                                ArrayRef<project::Job>,
                                                project::FileStore &) {
  return createStringError("this build cannot generate builders");
}
