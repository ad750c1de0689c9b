/* The hashes of libmd, for assets/node/crypto/. */
#include "host/node/node_host.h"

#include <md5.h>
#include <sha1.h>
#include <sha2.h>

/* (name, ArrayBuffer): the digest in hexadecimal, or undefined for a hash that is not here. */
static NATIVE(digest)
{
    static const struct {
        const char *name;
        char *(*hash)(const uint8_t *bytes, size_t size, char *digits);
    } hashes[] = {
        { "md5", MD5Data },       { "sha1", SHA1Data },     { "sha256", SHA256Data },
        { "sha384", SHA384Data }, { "sha512", SHA512Data },
    };
    char digits[SHA512_DIGEST_STRING_LENGTH];
    char *name = js_string(js, argv[0]);
    size_t size = 0;
    const uint8_t *bytes = JS_GetArrayBuffer(js, &size, argv[1]);
    JSValue result = JS_UNDEFINED;
    for (size_t i = 0; bytes && i < COUNT_OF(hashes); i++) {
        if (str_equal(hashes[i].name, name))
            result = JS_NewString(js, hashes[i].hash(bytes, size, digits));
    }
    free(name);
    return bytes ? result : JS_EXCEPTION;
}

void node_digests_install(struct node_host *host)
{
    static const JSCFunctionListEntry natives[] = { JS_CFUNC_DEF("digest", 2, digest) };
    JS_DEFINE_ALL(host->host.engine.js, host->host.engine.natives, natives);
}
