#include "engine/values/closures.h"

#include "engine/inspect/preview.h"
#include "syntax/gist.h"

enum {
    LONGEST_SUBSTITUTE = 20
};

struct closures {
    struct vm *vm;

    struct js_weak_map containers; /* from a function */
};

struct closure {
    const struct scope *own;
    struct instance *instance; /* the innermost that is known, or NULL */
};

void closures_tag(struct closures *closures, JSValueConst function, const struct instance *instance)
{
    if (instance && JS_IsObject(function))
        js_weak_set(closures->vm->js, &closures->containers, function,
                    JS_NewUint32(closures->vm->js, instance_container(instance)));
}

static bool encloses(const struct scope *outer, const struct scope *inner)
{
    return outer != inner && outer->start <= inner->start && inner->end <= outer->end;
}

/* A function without a tag is placed only in a scope that has run once, as nothing else is sure. */
static struct closure closure_of(struct closures *closures, JSValueConst function,
                                 struct place written)
{
    const struct scopes *scopes = &written.script->outline.scopes;
    if (!scopes->all.count)
        return (struct closure){ 0 };
    const struct scope *all = scopes->all.items;
    uint32_t scope = all[scopes_at(scopes, written.offset)].function;
    const uint32_t container =
        js_uint(closures->vm->js, js_weak_get(closures->vm->js, &closures->containers, function));
    struct closure closure = { &all[scope],
                               instance_by_container(closures->vm->engine->instances, container) };
    while (closure.instance && !encloses(closure.instance->scope, closure.own))
        closure.instance = closure.instance->parent;
    while (!closure.instance && scope) {
        scope = all[scope].parent;
        closure.instance = instance_only(closures->vm->engine->instances, written.script, scope);
    }
    return closure;
}

static bool is_plain_value(JSValueConst value)
{
    return !JS_IsObject(value) && !JS_IsUninitialized(value) && !JS_IsUndefined(value);
}

void closures_label(struct closures *closures, JSValueConst function, struct place written,
                    struct label *label)
{
    const struct closure closure = closure_of(closures, function, written);
    label->scope = instance_container(closure.instance);
    for (size_t i = 0; i < MOST_OUTER_NAMES && closure.instance && !label->watched; i++) {
        const uint32_t id = closure.own->outer_names[i];
        const struct binding *binding = instance_binding(closure.instance, id);
        SCOPED_VALUE(closures->vm->js, value,
                     instance_read(closures->vm->engine->instances, closure.instance, id));
        if (is_plain_value(value) && (binding->scope || binding->is_assigned))
            label->watched = instance_slot(closure.instance, id)->id;
    }
}

/* Only where the name is a whole argument of the one call that an arrow is. */
static void substitute(struct buf *gist, const char *name, const char *value)
{
    const char *text = buf_text(gist);
    const char *body = strstr(text, "=> ");
    if (!body || strpbrk(text, "'\"`{/") || strstr(body + 1, "=>"))
        return;
    for (const char *at = body; (at = strstr(at + 1, name));) {
        const char *rest = at + strlen(name);
        if ((at[-1] == '(' || str_starts(at - 2, ", ")) && (*rest == ')' || *rest == ',')) {
            SCOPED char *whole = str_format("%.*s%s%s", (int)(at - text), text, value, rest);
            buf_truncate(gist, 0);
            buf_puts(gist, whole);
            return;
        }
    }
}

static void put_value_in(struct closures *closures, struct instance *instance, uint32_t id,
                         struct buf *gist)
{
    const struct binding *binding = instance_binding(instance, id);
    SCOPED_VALUE(closures->vm->js, value,
                 instance_read(closures->vm->engine->instances, instance, id));
    SCOPED struct buf name = { 0 };
    SCOPED struct buf text = { 0 };
    if (is_plain_value(value) && binding_is_fixed(binding)) {
        script_quote(instance->script, binding->name, &name);
        preview_value(closures->vm->engine->inspector, value, &text);
    }
    if (text.length && text.length <= LONGEST_SUBSTITUTE)
        substitute(gist, name.bytes, text.bytes);
}

bool closures_add_gist(struct vm *vm, JSValueConst function, struct buf *out)
{
    struct closures *closures = vm->engine->closures;
    const struct place written = place_of_function(vm, function);
    const struct script *script = written.script;
    if (!script || !script->has_probes ||
        place_function(written) == script->outline.functions.items)
        return false;
    const struct function *shape = place_function(written);
    const struct closure closure = closure_of(closures, function, written);
    SCOPED struct buf gist = { 0 };
    gist_of(script->tree, script_text(script), (struct span){ shape->start, shape->end }, &gist);
    for (size_t i = 0; i < MOST_OUTER_NAMES && closure.instance; i++)
        put_value_in(closures, closure.instance, closure.own->outer_names[i], &gist);
    buf_puts(out, buf_text(&gist));
    return gist.length > 0;
}

struct closures *closures_new(struct vm *vm)
{
    return vm_new(vm, struct closures, .vm = vm, .containers = js_weak_map_new(vm->js));
}
