// A baseline as JSON text.

#ifndef MPITC_REPORT_BASELINEFORMAT_H
#define MPITC_REPORT_BASELINEFORMAT_H

#include "report/Baseline.h"

namespace mpitc::report {

llvm::Expected<std::vector<Baseline::Entry>>
parseBaseline(llvm::StringRef Text);

std::string printBaseline(llvm::ArrayRef<Baseline::Entry> Entries);

} // namespace mpitc::report

#endif // MPITC_REPORT_BASELINEFORMAT_H
