/* The hashes of libmd, and the slow parts of PBKDF2 and scrypt, for assets/node/crypto/. */
#include "base/scrypt.h"
#include "host/node/node_host.h"

#include <md5.h>
#include <sha1.h>
#include <sha2.h>

struct hash {
    const char *name;
    char *(*to_digits)(const uint8_t *bytes, size_t size, char *digits);
};

/* NULL for a hash that is not here. */
static const struct hash *hash_named(JSContext *js, JSValueConst value)
{
    static const struct hash hashes[] = {
        { "md5", MD5Data },       { "sha1", SHA1Data },     { "sha256", SHA256Data },
        { "sha384", SHA384Data }, { "sha512", SHA512Data },
    };
    SCOPED char *name = js_string(js, value);
    const struct hash *found = NULL;
    for (size_t i = 0; i < COUNT_OF(hashes); i++)
        found = str_equal(hashes[i].name, name) ? &hashes[i] : found;
    return found;
}

static uint8_t value_of_digit(char digit)
{
    return (uint8_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

/* Returns the length of the digest. `out` may lie within the bytes. */
static size_t write_digest(const struct hash *hash, const uint8_t *bytes, size_t size, uint8_t *out)
{
    char digits[SHA512_DIGEST_STRING_LENGTH];
    const size_t length = strlen(hash->to_digits(bytes, size, digits)) / 2;
    for (size_t i = 0; i < length; i++)
        out[i] = (uint8_t)(value_of_digit(digits[2 * i]) << 4 | value_of_digit(digits[2 * i + 1]));
    return length;
}

/* (name, ArrayBuffer): the digest, or undefined for a hash that is not here. */
static NATIVE(digest)
{
    const struct hash *hash = hash_named(js, argv[0]);
    size_t size = 0;
    const uint8_t *bytes = JS_GetArrayBuffer(js, &size, argv[1]);
    if (!bytes || !hash)
        return bytes ? JS_UNDEFINED : JS_EXCEPTION;
    uint8_t out[SHA512_DIGEST_LENGTH];
    return JS_NewArrayBufferCopy(js, out, write_digest(hash, bytes, size, out));
}

/*
 * (name, padded key, first link, iterations): a block of PBKDF2. Each link is the HMAC of the one
 * before, and the first is overwritten with the exclusive or of them all.
 */
static NATIVE(sum_hmac_chain)
{
    enum {
        INNER_PAD = 0x36,
        OUTER_PAD = 0x5c,
        LONGEST = SHA512_BLOCK_LENGTH + SHA512_DIGEST_LENGTH
    };
    const struct hash *hash = hash_named(js, argv[0]);
    size_t block = 0;
    size_t length = 0;
    const uint8_t *key = JS_GetArrayBuffer(js, &block, argv[1]);
    uint8_t *sum = JS_GetArrayBuffer(js, &length, argv[2]);
    assert(hash && key && sum && block <= SHA512_BLOCK_LENGTH && length <= SHA512_DIGEST_LENGTH);
    uint8_t inner[LONGEST];
    uint8_t outer[LONGEST];
    for (size_t i = 0; i < block; i++) {
        inner[i] = key[i] ^ INNER_PAD;
        outer[i] = key[i] ^ OUTER_PAD;
    }
    memcpy(inner + block, sum, length);
    for (uint32_t left = js_uint(js, argv[3]); left > 1; left--) {
        write_digest(hash, inner, block + length, outer + block);
        write_digest(hash, outer, block + length, inner + block);
        for (size_t i = 0; i < length; i++)
            sum[i] ^= inner[block + i];
    }
    return JS_UNDEFINED;
}

/* (ArrayBuffer, cost): mixes it in place. */
static NATIVE(mix_for_scrypt)
{
    size_t size = 0;
    uint8_t *block = JS_GetArrayBuffer(js, &size, argv[0]);
    assert(block);
    scrypt_mix(block, size, js_uint(js, argv[1]));
    return JS_UNDEFINED;
}

void node_digests_install(struct node_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("digest", 2, digest),
        JS_CFUNC_DEF("sumHmacChain", 4, sum_hmac_chain),
        JS_CFUNC_DEF("scryptMix", 2, mix_for_scrypt),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}
