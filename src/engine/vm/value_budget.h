/*
 * Bounds the time that is spent on following the program's values. Once the budget is spent,
 * `follows_values` is cleared for good, and a note tells the user.
 */
#pragma once

#include "engine/vm/vm.h"

void value_budget_init(struct vm *vm);
/* Counts work, in reads of one value. */
void value_budget_charge(struct vm *vm, size_t work);
/* A scan of the values is never given up half way. */
void value_budget_set_scanning(struct vm *vm, bool is_scanning);
bool value_budget_is_scanning(const struct vm *vm);
