// A baseline as JSON text.

#ifndef MPITC_REPORT_BASELINEFORMAT_H
#define MPITC_REPORT_BASELINEFORMAT_H

#include "report/BaselineEntry.h"

namespace mpitc::report {

llvm::Expected<BaselineContents> parseBaseline(llvm::StringRef Text);

std::string printBaseline(llvm::ArrayRef<BaselineEntry> Entries,
                          llvm::ArrayRef<AcceptedCause> Causes);

} // namespace mpitc::report

#endif // MPITC_REPORT_BASELINEFORMAT_H
