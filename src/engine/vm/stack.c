/*
 * The call stack, as frames in the trace. It is the engine's own backtrace. That is slow to take,
 * so in a very deep stack, and after a budget is spent, it is worked out from where on the C stack
 * the probes ran; that view lacks the frames of built-in functions.
 */
#include "engine/vm/vm.h"

enum {
    /* A backtrace costs about 10 units, and 1 for each frame and each so much text above it. */
    BYTES_IN_A_UNIT = 250,
    BACKTRACE_BUDGET = 300000,
    DEEPEST_BACKTRACE = 200,
    /* A call takes more of the C stack than this. Two calls from one caller differ by less. */
    CALL_BYTES = 400,
};

struct activation {
    uintptr_t address;
    uint32_t site;
    uint32_t scope;
    uint32_t frame; /* 0 until it is needed */
};

struct stack {
    JSValue error_constructor;
    int64_t budget;
    RUN_VEC(struct call_record) calls;
    RUN_VEC(struct activation) active;
    uint64_t callback; /* the one that `active` belongs to */
    size_t deepest;
    struct place top; /* of the last stack taken */
};

void stack_init(struct vm *vm)
{
    vm->stack = vm_alloc(vm, sizeof(*vm->stack));
    vm->stack->error_constructor = js_global(vm->js, "Error");
    vm->stack->budget = BACKTRACE_BUDGET;
}

static void forget_old_callback(struct vm *vm)
{
    struct stack *stack = vm->stack;
    if (stack->callback != vm->loop->callbacks) {
        stack->callback = vm->loop->callbacks;
        stack->active.count = 0;
        stack->deepest = 0;
    }
}

bool stack_is_deeper(uintptr_t address, const void *other)
{
    return address + CALL_BYTES < (uintptr_t)other;
}

size_t stack_depth(const struct vm *vm)
{
    const struct stack *stack = vm->stack;
    return stack->callback == vm->loop->callbacks ? stack->active.count : 0;
}

bool stack_track(struct vm *vm, const void *address, uint32_t scope)
{
    struct stack *stack = vm->stack;
    forget_old_callback(vm);
    while (stack->active.count &&
           vec_last(&stack->active)->address < (uintptr_t)address + CALL_BYTES)
        stack->active.count--;
    vm_push(vm, &stack->active,
            (struct activation){ (uintptr_t)address, vm->sites.current, scope, 0 });
    const bool deeper = stack->active.count > stack->deepest;
    stack->deepest = MAX(stack->deepest, stack->active.count);
    return deeper;
}

size_t stack_unwind_to(struct vm *vm, const void *address)
{
    struct stack *stack = vm->stack;
    forget_old_callback(vm);
    while (stack->active.count && stack_is_deeper(vec_last(&stack->active)->address, address))
        stack->active.count--;
    return stack->active.count;
}

/* The place, from 1, of the innermost call of a function among the first `count`; or 0. */
static size_t find_active(const struct vm *vm, size_t count, const struct script *script,
                          uint32_t function)
{
    for (; count; count--) {
        const struct probe_site *at = site_at(vm, vm->stack->active.items[count - 1].site);
        if (at->script == script && at->function == function)
            break;
    }
    return count;
}

uint32_t stack_scope_at(const struct vm *vm, uint32_t site)
{
    const struct probe_site *at = site_at(vm, site);
    const size_t found = find_active(vm, stack_depth(vm), at->script, at->function);
    return found ? vm->stack->active.items[found - 1].scope : 0;
}

static uint32_t user_frame(struct vm *vm, uint32_t parent, struct place place, uint32_t scope)
{
    static const char *const top_names[] = {
        [SCRIPT_CLASSIC] = "(script)",
        [SCRIPT_COMMONJS] = "(script)",
        [SCRIPT_MODULE] = "(module)",
        [SCRIPT_HANDLER] = "(attribute)",
    };
    SCOPED struct buf name = { 0 };
    const struct outline *outline = &place.script->outline;
    const uint32_t function = outline_function_at(outline, place.offset);
    const struct function *shape = &outline->functions.items[function];
    const bool initializes = shape->is_initializer;
    buf_puts(&name, initializes ? "(init " : "");
    place_function_name(place, &name);
    buf_puts(&name, initializes ? ")" : "");
    if (function == 0)
        buf_puts(&name, top_names[place.script->kind]);
    const struct span whole = { shape->start, shape->end };
    const struct frame frame = {
        .parent = parent,
        .name = writer_name(vm->writer, name.bytes),
        .code = name.length ? 0 : script_gist(vm, place.script, whole),
        .source = place.script->source,
        .line = place_line(place),
        .scope = vm->follows_values ? scope : 0,
    };
    return writer_frame(vm->writer, &frame);
}

uint32_t stack_frame_at(struct vm *vm, struct place place)
{
    return place.script && !place.script->package ? user_frame(vm, 0, place, 0) : 0;
}

static uint32_t foreign_frame(struct vm *vm, uint32_t parent, const struct call_record *call)
{
    SCOPED char *name = call->kind == CALL_PACKAGE ? mem_strdup(call->place.script->package)
                                                   : mem_copy(call->name, call->name_bytes);
    const struct frame frame = { .parent = parent, .name = writer_name(vm->writer, name) };
    return writer_frame(vm->writer, &frame);
}

static bool is_in_generator(struct place place)
{
    return place.script && place_function(place)->is_generator;
}

/*
 * QuickJS has no position for the call of `next` that a for...of makes, and gives the last one in
 * the loop's body. The call belongs to the loop's head.
 */
static struct place place_of_call(struct place place, const struct call_record *callee)
{
    const char *const name = "next";
    const size_t bytes = strlen(name);
    const char *text = script_text(place.script);
    if (!(str_listed(name, callee->name, callee->name_bytes) || is_in_generator(callee->place)) ||
        (place.offset >= bytes && str_starts(text + place.offset - bytes, name)))
        return place;
    const struct outline *outline = &place.script->outline;
    const uint32_t function = outline_function_at(outline, place.offset);
    for (uint32_t i = (uint32_t)vec_count_up_to(&outline->loops, struct loop_shape, whole.start,
                                                place.offset) -
                      1;
         i; i = outline->loops.items[i].parent) {
        const struct loop_shape *loop = &outline->loops.items[i];
        if (loop->over_items && place.offset < loop->whole.end &&
            outline_function_at(outline, loop->whole.start) == function)
            return (struct place){ place.script, loop->whole.start };
    }
    return place;
}

/* A backtrace knows nothing of variables, so each of its calls is paired with a tracked one. */
static void read_calls(struct vm *vm, const char *backtrace)
{
    struct stack *stack = vm->stack;
    size_t unpaired = vm->follows_values ? stack->active.count : 0;
    struct call_record call;
    stack->calls.count = 0;
    while (backtrace_next(vm, &backtrace, &call)) {
        const struct script *script = call.place.script;
        const size_t found =
            script ? find_active(vm, unpaired, script,
                                 outline_function_at(&script->outline, call.place.offset))
                   : 0;
        if (found) {
            unpaired = found - 1;
            call.scope = stack->active.items[unpaired].scope;
        }
        vm_push(vm, &stack->calls, call);
    }
}

/*
 * A run of other frames beneath one of the user's is shown as one: the first package in it, or else
 * the function that the user called.
 */
static uint32_t frames_of(struct vm *vm, const char *backtrace)
{
    struct stack *stack = vm->stack;
    read_calls(vm, backtrace);
    uint32_t frame = 0;
    const struct call_record *between = NULL;
    for (size_t i = stack->calls.count; i-- > 0;) {
        const struct call_record *next = &stack->calls.items[i];
        if (next->kind == CALL_USER) {
            stack->top = i ? place_of_call(next->place, next - 1) : next->place;
            frame = user_frame(vm, between ? foreign_frame(vm, frame, between) : frame, stack->top,
                               next->scope);
            between = NULL;
        } else if (next->kind == CALL_PACKAGE) {
            stack->top = next->place;
            between = between && between->kind == CALL_PACKAGE ? between : next;
        } else if (frame && !between && next->name_bytes) {
            between = next;
        }
    }
    return frame;
}

static uint32_t tracked_frames(struct vm *vm)
{
    struct stack *stack = vm->stack;
    struct activation *active = stack->active.items;
    size_t known = stack->active.count;
    while (known && !active[known - 1].frame)
        known--;
    for (size_t i = known; i < stack->active.count; i++)
        active[i].frame = user_frame(vm, i ? active[i - 1].frame : 0,
                                     place_of_site(vm, active[i].site), active[i].scope);
    stack->top = place_of_site(vm, vm->sites.current);
    return stack->active.count ? vec_last(&stack->active)->frame : 0;
}

uint32_t stack_tracked_at(struct vm *vm, uint32_t site)
{
    struct stack *stack = vm->stack;
    const struct place top = stack->top;
    const size_t depth = stack_depth(vm);
    tracked_frames(vm);
    stack->top = top;
    return user_frame(vm, depth > 1 ? stack->active.items[depth - 2].frame : 0,
                      place_of_site(vm, site), stack_scope_at(vm, site));
}

uint32_t stack_exact(struct vm *vm)
{
    JSContext *js = vm->js;
    forget_old_callback(vm);
    const JSValue error = JS_CallConstructor(js, vm->stack->error_constructor, 0, NULL);
    if (JS_IsException(error)) {
        js_discard(js, error);
        return tracked_frames(vm);
    }
    SCOPED char *backtrace = js_take_string(js, js_take_property(js, error, "stack"));
    vm->stack->top = (struct place){ 0 };
    return frames_of(vm, backtrace);
}

/* The caller frees it. */
static char *take_backtrace(struct vm *vm)
{
    JSContext *js = vm->js;
    const JSValue error = JS_CallConstructor(js, vm->stack->error_constructor, 0, NULL);
    return js_take_string(js, js_take_property(js, error, "stack"));
}

bool stack_is_in_matcher(struct vm *vm)
{
    SCOPED char *backtrace = take_backtrace(vm);
    const char *rest = backtrace;
    struct call_record top;
    return backtrace_next(vm, &rest, &top) && top.kind == CALL_BUILT_IN &&
           str_listed("exec", top.name, top.name_bytes);
}

void stack_list_modules(struct vm *vm, JSValueConst paths)
{
    SCOPED char *backtrace = take_backtrace(vm);
    struct call_record call;
    uint32_t count = 0;
    for (const char *rest = backtrace; backtrace_next(vm, &rest, &call);) {
        const struct script *script = call.place.script;
        if (script && script->kind == SCRIPT_MODULE &&
            outline_function_at(&script->outline, call.place.offset) == 0)
            JS_SetPropertyUint32(vm->js, paths, count++, JS_NewString(vm->js, script->file->path));
    }
}

bool stack_is_called_by(struct vm *vm, enum call_kind callee, enum call_kind caller)
{
    SCOPED char *backtrace = take_backtrace(vm);
    const char *rest = backtrace;
    struct call_record call = { .kind = CALL_EVAL };
    size_t callees = 0;
    while (callees < 2 && call.kind != caller && call.kind != CALL_PACKAGE &&
           backtrace_next(vm, &rest, &call))
        callees += call.kind == callee;
    return call.kind == caller;
}

uint32_t stack_here(struct vm *vm)
{
    struct stack *stack = vm->stack;
    if (!vm->writer->detailed)
        return 0;
    forget_old_callback(vm);
    if (stack->budget <= 0 || stack->active.count > DEEPEST_BACKTRACE)
        return tracked_frames(vm);
    stack->budget -= 10 + (int64_t)stack->active.count +
                     site_at(vm, vm->sites.current)->offset / BYTES_IN_A_UNIT;
    return stack_exact(vm);
}

struct place stack_last_place(const struct vm *vm)
{
    return vm->stack->top;
}

struct place stack_place(struct vm *vm)
{
    stack_here(vm);
    return vm->stack->top;
}
