// A baseline as JSON text.

#ifndef MPITC_REPORT_BASELINEFORMAT_H
#define MPITC_REPORT_BASELINEFORMAT_H

#include "report/BaselineEntry.h"

namespace mpitc::report {

llvm::Expected<std::vector<BaselineEntry>> parseBaseline(llvm::StringRef Text);

std::string printBaseline(llvm::ArrayRef<BaselineEntry> Entries);

} // namespace mpitc::report

#endif // MPITC_REPORT_BASELINEFORMAT_H
