// What --show-config prints: the flags of a file, and where each comes from.

#ifndef MPITC_REPORT_CONFIGURATIONS_H
#define MPITC_REPORT_CONFIGURATIONS_H

#include "scan/Variants.h"

namespace mpitc::report {

void printConfigurations(const inputs::Inputs &Chosen,
                         const scan::Analysis &Base,
                         const scan::VariantPlan &Plan, llvm::raw_ostream &Out);

} // namespace mpitc::report

#endif // MPITC_REPORT_CONFIGURATIONS_H
