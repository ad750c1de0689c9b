/* The zlib library, a step at a time, for assets/node/zlib.js. Its memory counts as the run's. */
#include "host/node/node_host.h"

#define ZLIB_CONST
#include <zlib.h>

struct codec {
    z_stream stream;
    bool compresses;
};

static void *allocate(void *runtime, uInt count, uInt size)
{
    return js_malloc_rt(runtime, (size_t)count * size);
}

static void release(void *runtime, void *block)
{
    js_free_rt(runtime, block);
}

static void finalize(JSRuntime *runtime UNUSED, JSValue object)
{
    struct codec *codec = JS_GetOpaque(object, JS_GetClassID(object));
    if (codec->compresses)
        deflateEnd(&codec->stream);
    else
        inflateEnd(&codec->stream);
    arena_release(codec);
}

/* (compresses, windowBits, level, memLevel, strategy) */
static NATIVE(open_codec)
{
    const JSValue object = JS_NewObjectClass(js, (int)node_host_of(js)->codec_class);
    if (JS_IsException(object))
        return object;
    struct codec *codec = vm_alloc(vm_of(js), sizeof(*codec));
    codec->compresses = JS_ToBool(js, argv[0]) > 0;
    codec->stream = (z_stream){ .zalloc = allocate, .zfree = release, .opaque = JS_GetRuntime(js) };
    JS_SetOpaque(object, codec);
    const int window_bits = (int)js_uint(js, argv[1]);
    const int status =
        codec->compresses
            ? deflateInit2(&codec->stream, (int)js_uint(js, argv[2]), Z_DEFLATED, window_bits,
                           (int)js_uint(js, argv[3]), (int)js_uint(js, argv[4]))
            : inflateInit2(&codec->stream, window_bits);
    if (status == Z_OK)
        return object;
    JS_FreeValue(js, object);
    return JS_ThrowRangeError(js, "Initialization failed");
}

/* They live as long as the view does. NULL leaves an exception pending. */
static const uint8_t *bytes_in(JSContext *js, JSValueConst view, size_t *length)
{
    size_t offset;
    size_t whole;
    SCOPED_VALUE(js, buffer, JS_GetTypedArrayBuffer(js, view, &offset, length, NULL));
    const uint8_t *bytes = JS_IsException(buffer) ? NULL : JS_GetArrayBuffer(js, &whole, buffer);
    return bytes ? bytes + offset : NULL;
}

/* (codec, flush, input, room): gives { status, message, used, output }. */
static NATIVE(step_codec)
{
    const int flush = (int)js_uint(js, argv[1]);
    const uint32_t room = js_uint(js, argv[3]);
    struct codec *codec = JS_GetOpaque2(js, argv[0], node_host_of(js)->codec_class);
    size_t length = 0;
    const uint8_t *input = codec ? bytes_in(js, argv[2], &length) : NULL;
    uint8_t *output = input ? js_malloc(js, room) : NULL;
    if (!output)
        return JS_EXCEPTION;

    z_stream *stream = &codec->stream;
    stream->next_in = input;
    stream->avail_in = (uInt)length;
    stream->next_out = output;
    stream->avail_out = room;
    const int status = codec->compresses ? deflate(stream, flush) : inflate(stream, flush);

    const JSValue result = JS_NewObjectProto(js, JS_NULL);
    JS_SetPropertyStr(js, result, "status", JS_NewInt32(js, status));
    if (stream->msg)
        JS_SetPropertyStr(js, result, "message", JS_NewString(js, stream->msg));
    JS_SetPropertyStr(js, result, "used", JS_NewUint32(js, (uInt)length - stream->avail_in));
    JS_SetPropertyStr(js, result, "output",
                      JS_NewArrayBufferCopy(js, output, room - stream->avail_out));
    js_free(js, output);
    return result;
}

void node_zlib_install(struct node_host *host)
{
    static const JSClassDef class = { "Zlib", .finalizer = finalize };
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("zlibOpen", 5, open_codec),
        JS_CFUNC_DEF("zlibStep", 4, step_codec),
    };
    struct vm *vm = &host->host.vm;
    JS_NewClass(vm->runtime, JS_NewClassID(&host->codec_class), &class);
    JS_DEFINE_ALL(vm->js, vm->natives, natives);
}
