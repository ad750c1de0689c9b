#include "engine/vm/value_budget.h"

#include "engine/vm/budget.h"

/* docs/values.md states these. */
enum {
    FOLLOWED_STEPS = 20000,
    MOST_WORK = 2000000,
};

struct value_budget {
    size_t work;
    bool is_scanning;
};

void value_budget_init(struct vm *vm)
{
    vm->value_budget = vm_alloc(vm, sizeof(*vm->value_budget));
    vm->follows_values = vm->writer->detailed;
}

void value_budget_charge(struct vm *vm, size_t work)
{
    struct value_budget *budget = vm->value_budget;
    budget->work += work;
    if (!vm->follows_values || budget->is_scanning)
        return;
    if (budget->work > MOST_WORK || vm->loop->steps > FOLLOWED_STEPS ||
        budget_memory_is_tight(vm)) {
        vm->follows_values = false;
        loop_emit_aside(vm->loop, (struct event){ .kind = EVENT_NOTE, .rule = RULE_VALUES_END });
    }
}

void value_budget_set_scanning(struct vm *vm, bool is_scanning)
{
    vm->value_budget->is_scanning = is_scanning;
}

bool value_budget_is_scanning(const struct vm *vm)
{
    return vm->value_budget->is_scanning;
}
