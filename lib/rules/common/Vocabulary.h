// Every rule builds findings, and would otherwise spell out the same few names
// of the diagnostics library.

#ifndef MPITC_RULES_COMMON_VOCABULARY_H
#define MPITC_RULES_COMMON_VOCABULARY_H

#include "diagnostics/Finding.h"
#include "diagnostics/Phrases.h"

namespace mpitc::rules {

using diagnostics::Check;
using diagnostics::counted;
using diagnostics::Finding;
using diagnostics::Fix;
using diagnostics::Level;
using diagnostics::Picture;
using diagnostics::quote;
using diagnostics::Topic;

} // namespace mpitc::rules

#endif // MPITC_RULES_COMMON_VOCABULARY_H
