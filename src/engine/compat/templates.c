#include "engine/compat/templates.h"

#include "engine/vm/vm.h"

NATIVE(templates_join)
{
    enum {
        FEW_PARTS = 16
    };
    JSValue few[FEW_PARTS];
    const int count = 2 * (argc - 1);
    JSValue *parts = count <= FEW_PARTS ? few : mem_alloc(sizeof(JSValue) * (size_t)count);
    for (int i = 1; i < argc; i++) {
        parts[2 * i - 2] = argv[i];
        parts[2 * i - 1] = JS_GetPropertyUint32(js, argv[0], (uint32_t)i);
    }
    SCOPED_VALUE(js, first, JS_GetPropertyUint32(js, argv[0], 0));
    const JSValue text = JS_Call(js, vm_of(js)->concat, first, count, parts);
    for (int i = 1; i < count; i += 2)
        JS_FreeValue(js, parts[i]);
    if (parts != few)
        free(parts);
    return text;
}

NATIVE(templates_convert)
{
    return JS_ToString(js, argv[0]);
}
