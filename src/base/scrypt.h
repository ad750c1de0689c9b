/* The memory-hard part of scrypt, which RFC 7914 calls scryptROMix. */
#pragma once

#include "base/mem.h"

/* `size` is a multiple of 128, and `cost` a power of two. It takes their product in memory. */
void scrypt_mix(uint8_t *block, size_t size, uint32_t cost);
