#include "base/scrypt.h"

enum {
    SALSA_WORDS = 16,
    SALSA_ROUNDS = 8,
};

static uint32_t rotate(uint32_t word, int bits)
{
    return word << bits | word >> (32 - bits);
}

/* The words are a square of four by four. A round mixes each column, or each row, in turn. */
static void salsa_round(uint32_t *words, bool by_rows)
{
    static const int rotations[] = { 7, 9, 13, 18 };
    for (size_t line = 0; line < 4; line++) {
        uint32_t *cells[4];
        for (size_t i = 0; i < 4; i++)
            cells[i] = &words[by_rows ? 4 * line + (line + i) % 4 : 4 * ((line + i) % 4) + line];
        for (size_t i = 0; i < 4; i++)
            *cells[(i + 1) % 4] ^= rotate(*cells[i] + *cells[(i + 3) % 4], rotations[i]);
    }
}

static void salsa(uint32_t *words)
{
    uint32_t mixed[SALSA_WORDS];
    memcpy(mixed, words, sizeof(mixed));
    for (int round = 0; round < SALSA_ROUNDS; round += 2) {
        salsa_round(mixed, false);
        salsa_round(mixed, true);
    }
    for (size_t i = 0; i < SALSA_WORDS; i++)
        words[i] += mixed[i];
}

/* The even parts go to the first half of the result, and the odd ones to the second. */
static void mix_block(const uint32_t *from, uint32_t *to, size_t count)
{
    const size_t parts = count / SALSA_WORDS;
    uint32_t state[SALSA_WORDS];
    memcpy(state, from + count - SALSA_WORDS, sizeof(state));
    for (size_t part = 0; part < parts; part++) {
        for (size_t i = 0; i < SALSA_WORDS; i++)
            state[i] ^= from[part * SALSA_WORDS + i];
        salsa(state);
        memcpy(to + (part % 2 * parts + part) / 2 * SALSA_WORDS, state, sizeof(state));
    }
}

void scrypt_mix(uint8_t *block, size_t size, uint32_t cost)
{
    assert(size && size % 128 == 0 && cost && (cost & (cost - 1)) == 0);
    const size_t count = size / 4;
    SCOPED uint32_t *table = mem_alloc(size * ((size_t)cost + 2));
    uint32_t *now = table + count * cost;
    uint32_t *joined = now + count;
    for (size_t i = 0; i < size; i++)
        table[i / 4] |= (uint32_t)block[i] << i % 4 * 8;
    for (size_t row = 0; row < cost; row++)
        mix_block(table + row * count, table + (row + 1) * count, count);
    for (size_t step = 0; step < cost; step++) {
        const uint32_t *row = table + now[count - SALSA_WORDS] % cost * count;
        for (size_t i = 0; i < count; i++)
            joined[i] = now[i] ^ row[i];
        mix_block(joined, now, count);
    }
    for (size_t i = 0; i < size; i++)
        block[i] = (uint8_t)(now[i / 4] >> i % 4 * 8);
}
