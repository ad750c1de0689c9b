#include "engine/values/watch.h"

#include "engine/inspect/preview.h"

enum {
    OPENED_LEVELS = 3,
    MOST_OBJECTS = 1000,
    OPENING_COST = 6, /* in reads of one value */
    RECORDING_COST = 10,
};

struct watch {
    struct vm *vm;

    uint64_t scan;
    size_t work;
    RUN_VEC(struct watched *) reached; /* in this scan: the scopes, then objects by depth */
    RUN_VEC(struct watched *) objects; /* owned; NULL once one is out of reach */
    RUN_VEC(uint32_t) live;            /* places in `objects` */
    struct map *by_address;            /* a place in `objects`, from 1 */
};

void watch_name_slot(struct watch *watch, const struct watched *watched, struct watched_slot *slot)
{
    struct buf name = { 0 };
    preview_key(watch->vm->engine->inspector, &slot->member, &name);
    slot->id =
        writer_slot(watch->vm->writer,
                    (struct slot){ watched->id, writer_take_name(watch->vm->writer, &name) });
}

/* The slot has no value yet, and the pointer lasts until the next is added. */
static struct watched_slot *add_slot(struct watch *watch, struct watched *watched,
                                     enum member_kind kind, JSValueConst key)
{
    const struct member member = { kind, JS_DupValue(watch->vm->js, key), JS_UNINITIALIZED };
    vm_push(watch->vm, &watched->slots, (struct watched_slot){ .member = member });
    watch_name_slot(watch, watched, vec_last(&watched->slots));
    return vec_last(&watched->slots);
}

void watched_mark(JSRuntime *runtime, const struct watched *watched, JS_MarkFunc *mark)
{
    vec_each (const struct watched_slot, slot, &watched->slots)
        JS_MarkValue(runtime, slot->member.value, mark);
}

void watched_free(JSRuntime *runtime, struct watched *watched)
{
    vec_each (const struct watched_slot, slot, &watched->slots) {
        JS_FreeValueRT(runtime, slot->member.key);
        JS_FreeValueRT(runtime, slot->member.value);
    }
    arena_release(watched->slots.items);
    JS_FreeValueRT(runtime, watched->object);
}

void watch_begin(struct watch *watch)
{
    watch->scan++;
    watch->reached.count = 0;
}

/* The engine compares even a long string with itself from end to end. */
static bool is_same_value(JSContext *js, JSValueConst a, JSValueConst b)
{
    const bool is_shared = JS_VALUE_HAS_REF_COUNT(a) && JS_VALUE_HAS_REF_COUNT(b) &&
                           JS_VALUE_GET_PTR(a) == JS_VALUE_GET_PTR(b);
    return is_shared || JS_SameValue(js, a, b);
}

void watch_offer(struct watch *watch, struct watched_slot *slot, JSValue value)
{
    const JSValue old = slot->member.value;
    const bool had_one = slot_has_value(slot);
    slot->member.value = value;
    slot->differs =
        had_one != slot_has_value(slot) || (had_one && !is_same_value(watch->vm->js, old, value));
    JS_FreeValue(watch->vm->js, old);
}

void watch_scope(struct watch *watch, struct watched *scope)
{
    vm_push(watch->vm, &watch->reached, scope);
}

static struct watched *find_object(const struct watch *watch, JSValueConst object)
{
    const uint32_t place = js_map_get(watch->by_address, object);
    return place ? watch->objects.items[place - 1] : NULL;
}

static struct watched *new_object(struct watch *watch, JSValueConst object)
{
    struct watched *watched = vm_alloc(watch->vm, sizeof(*watched));
    watched->id =
        writer_container(watch->vm->writer, &(struct container){ .kind = CONTAINER_OBJECT });
    watched->object = JS_DupValue(watch->vm->js, object);
    vm_push(watch->vm, &watch->live, (uint32_t)watch->objects.count);
    vm_push(watch->vm, &watch->objects, watched);
    *js_map_at(watch->by_address, object) = (uint32_t)watch->objects.count;
    return watched;
}

/* Returns what a slot leads to, and has that read in this scan. */
static struct watched *reach(struct watch *watch, const struct watched *from, size_t slot)
{
    JSValueConst value = from->slots.items[slot].member.value;
    if (!JS_IsObject(value))
        return NULL;
    struct watched *watched = find_object(watch, value);
    if (watched && watched->scan == watch->scan)
        return watched;
    if (from->depth >= OPENED_LEVELS || watch->reached.count >= MOST_OBJECTS ||
        (!watched && !shape_has_members(inspect_shape(watch->vm->engine->inspector, value))))
        return NULL;
    if (!watched)
        watched = new_object(watch, value);
    watched->scan = watch->scan;
    watched->depth = from->depth + 1;
    watched->via = from;
    watched->via_slot = slot;
    vm_push(watch->vm, &watch->reached, watched);
    return watched;
}

/* Members seldom move, so the search starts where the member is likely to be. */
static struct watched_slot *slot_for(struct watch *watch, struct watched *watched,
                                     const struct member *member, size_t likely)
{
    for (size_t i = 0; i < watched->slots.count; i++) {
        struct watched_slot *slot = &watched->slots.items[(likely + i) % watched->slots.count];
        if ((slot->member.kind == MEMBER_LISTENED) == (member->kind == MEMBER_LISTENED) &&
            JS_SameValue(watch->vm->js, slot->member.key, member->key))
            return slot;
    }
    return add_slot(watch, watched, member->kind, member->key);
}

/* A member that has gone keeps its slot, and so its history, until there are too many. */
static void drop_absent_slots(struct vm *vm, struct watched *watched)
{
    size_t kept = 0;
    vec_each (const struct watched_slot, slot, &watched->slots) {
        if (slot_has_value(slot))
            watched->slots.items[kept++] = *slot;
        else
            JS_FreeValue(vm->js, slot->member.key);
    }
    watched->slots.count = kept;
}

static void read_members(struct watch *watch, struct watched *watched)
{
    struct members members;
    if (watched->slots.count > (size_t)2 * MOST_MEMBERS)
        drop_absent_slots(watch->vm, watched);
    inspect_members(watch->vm->engine->inspector, watched->object, MOST_MEMBERS, &members);
    for (size_t i = 0; i < members.count; i++) {
        struct watched_slot *slot = slot_for(watch, watched, &members.items[i], i);
        slot->member.kind = members.items[i].kind;
        slot->listed = true;
        watch_offer(watch, slot, JS_DupValue(watch->vm->js, members.items[i].value));
    }
    vec_each (struct watched_slot, slot, &watched->slots) {
        if (!slot->listed)
            watch_offer(watch, slot, JS_UNINITIALIZED);
        slot->listed = false;
    }
    watched->changed = watched->total != members.total;
    watched->total = members.total;
    watch->work += OPENING_COST + members.count;
    if (members.count && members.items[0].kind == MEMBER_PROPERTY)
        watch->work += members.total;
    members_free(watch->vm->js, &members);
}

/* A text tells of members of members, so a change shows that many slots further out. */
static void spread_changes(const struct watch *watch)
{
    for (int level = 0; level < OPENED_LEVELS; level++) {
        vec_each (struct watched *const, watched, &watch->reached) {
            vec_each (struct watched_slot, slot, &(*watched)->slots) {
                slot->differs_inside |= slot->inner && slot->inner->changed;
                (*watched)->changed |= slot->differs_inside;
            }
        }
    }
}

size_t watch_objects(struct watch *watch)
{
    bool has_changes = false;
    for (size_t i = 0; i < watch->reached.count; i++) {
        struct watched *watched = watch->reached.items[i];
        if (JS_IsObject(watched->object))
            read_members(watch, watched);
        for (size_t j = 0; j < watched->slots.count; j++) {
            struct watched_slot *slot = &watched->slots.items[j];
            slot->inner = reach(watch, watched, j);
            slot->differs_inside = slot->container != (slot->inner ? slot->inner->id : 0);
            watched->changed |= slot->differs || slot->differs_inside;
        }
        has_changes |= watched->changed && watched->depth;
        watch->work += 1 + watched->slots.count;
    }
    if (has_changes)
        spread_changes(watch);
    const size_t work = watch->work;
    watch->work = 0;
    return work;
}

/* As the program could write it: `state.results`, `items[0]`, `cache.get('a')`. */
static void add_path(struct watch *watch, const struct watched *watched, size_t index,
                     struct buf *out)
{
    const struct member *member = &watched->slots.items[index].member;
    SCOPED struct buf key = { 0 };
    preview_key(watch->vm->engine->inspector, member, &key);
    if (watched->depth)
        add_path(watch, watched->via, watched->via_slot, out);
    if (!watched->depth)
        buf_puts(out, buf_text(&key));
    else if (member->kind == MEMBER_ENTRY || member->kind == MEMBER_ELEMENT)
        buf_printf(out, member->kind == MEMBER_ENTRY ? ".get(%s)" : ".has(%s)", buf_text(&key));
    else if (JS_IsNumber(member->key) || *buf_text(&key) == '\'')
        buf_printf(out, "[%s]", buf_text(&key));
    else
        buf_printf(out, ".%s", buf_text(&key));
}

static bool is_reached(const void *context, JSValueConst object)
{
    const struct watch *watch = context;
    const struct watched *watched = find_object(watch, object);
    return watched && watched->scan == watch->scan;
}

static uint32_t text_of(struct watch *watch, const struct watched_slot *slot)
{
    if (!slot_has_value(slot))
        return 0;
    if (slot->member.kind != MEMBER_FACT)
        return preview_text(watch->vm->engine->inspector, slot->member.value,
                            &(struct preview_filter){ is_reached, watch });
    SCOPED char *fact = js_string(watch->vm->js, slot->member.value);
    return writer_name(watch->vm->writer, fact);
}

static void record_slot(struct watch *watch, struct watched *watched, size_t index,
                        const struct blame *blame)
{
    struct watched_slot *slot = &watched->slots.items[index];
    const bool is_target = slot == blame->target;
    const uint32_t text = text_of(watch, slot);
    const uint32_t container = slot->inner ? slot->inner->id : 0;
    watch->work += RECORDING_COST;
    if (!is_target && !slot->differs && text == slot->text && container == slot->container)
        return;
    struct buf path = { 0 };
    add_path(watch, watched, index, &path);
    const enum change noticed = slot->differs ? CHANGE_FOUND : CHANGE_INSIDE;
    const enum change change = watched->is_known ? noticed : CHANGE_SEEN;
    slot->text = text;
    slot->container = container;
    loop_emit_aside(watch->vm->loop, (struct event){
                                         .kind = EVENT_VARIABLE,
                                         .change = (uint8_t)(is_target ? blame->change : change),
                                         .number = slot->id,
                                         .text = text,
                                         .container = container,
                                         .value = writer_take_name(watch->vm->writer, &path),
                                         .frame = is_target ? blame->target_frame : blame->frame,
                                     });
}

static void forget_unreached(struct watch *watch)
{
    size_t kept = 0;
    vec_each (const uint32_t, place, &watch->live) {
        struct watched *watched = watch->objects.items[*place];
        if (watched->scan == watch->scan) {
            watch->live.items[kept++] = *place;
            continue;
        }
        watch->objects.items[*place] = NULL;
        watched_free(watch->vm->runtime, watched);
        arena_release(watched);
    }
    watch->live.count = kept;
}

void watch_record(struct watch *watch, struct blame blame)
{
    vec_each (struct watched *const, each, &watch->reached) {
        struct watched *watched = *each;
        for (size_t i = 0; i < watched->slots.count; i++) {
            struct watched_slot *slot = &watched->slots.items[i];
            if (slot->differs || slot->differs_inside || slot == blame.target)
                record_slot(watch, watched, i, &blame);
            slot->differs = false;
        }
        watched->is_known = true;
        watched->changed = false;
    }
    forget_unreached(watch);
}

/* An index and its string are one key, as they are to an object. */
static bool is_same_key(JSContext *js, JSValueConst a, JSValueConst b)
{
    if (JS_IsObject(a) || JS_IsObject(b) || JS_IsNumber(a) == JS_IsNumber(b))
        return JS_SameValue(js, a, b);
    const JSAtom atoms[] = { JS_ValueToAtom(js, a), JS_ValueToAtom(js, b) };
    JS_FreeAtom(js, atoms[0]);
    JS_FreeAtom(js, atoms[1]);
    return atoms[0] == atoms[1];
}

struct watched_slot *watch_member(struct watch *watch, const struct watched_slot *slot,
                                  JSValueConst key)
{
    struct watched *object = slot->inner;
    if (!object || JS_IsUninitialized(key))
        return NULL;
    vec_each (struct watched_slot, member, &object->slots) {
        if (member->member.kind != MEMBER_LISTENED &&
            is_same_key(watch->vm->js, member->member.key, key))
            return member;
    }
    const enum shape shape = inspect_shape(watch->vm->engine->inspector, object->object);
    const bool is_property = shape == SHAPE_OBJECT && JS_IsString(key);
    if (object->total >= MOST_MEMBERS || !(is_property || shape == SHAPE_MAP || shape == SHAPE_SET))
        return NULL;
    const enum member_kind kind = shape == SHAPE_MAP ? MEMBER_ENTRY : MEMBER_ELEMENT;
    return add_slot(watch, object, is_property ? MEMBER_PROPERTY : kind, key);
}

struct watch *watch_new(struct vm *vm)
{
    return vm_new(vm, struct watch, .vm = vm, .by_address = vm_new_map(vm));
}
