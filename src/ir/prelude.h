// The C prelude, for the C++ that must agree with emitted code.
#pragma once

// clang-format off
#include "ir/prelude/machine.h"
#include "ir/prelude/arithmetic.h"
#include "ir/prelude/dice.h"
#include "ir/prelude/bag.h"
// clang-format on
