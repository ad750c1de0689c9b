#include "engine/vm/vm.h"

void vm_init(struct vm *vm, size_t stack_bytes)
{
    vm->runtime = budget_new_runtime(vm, stack_bytes);
    vm->js = JS_NewContext(vm->runtime);
    JS_SetContextOpaque(vm->js, vm);
    vm->follows_values = vm->writer->detailed;
    vm->global = JS_GetGlobalObject(vm->js);
    vm->natives = JS_NewObject(vm->js);
    vm->promise = js_global(vm->js, "Promise");
    vm->eval = js_global(vm->js, "eval");
    vm->concat = js_global(vm->js, "String.prototype.concat");

    host_names_init(vm);
    library_init(vm);
    scripts_init(vm);
    vm_push(vm, &vm->sites.all, (struct probe_site){ 0 });
    stack_init(vm);
    functions_init(vm);
    origins_init(vm);
    contexts_init(vm);
    shared_memory_init(vm);
}

void vm_free(struct vm *vm)
{
    scripts_free(vm);
    shared_memory_free(vm);
    budget_free(vm);
    vec_each (struct map *const, map, &vm->maps)
        map_free(*map);
    arena_free(&vm->arena);
}
