/* The classes of ctype.h, which in some locales also take in single bytes of UTF-8. */
#pragma once

#include <stdbool.h>

static inline bool ascii_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool ascii_is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static inline bool ascii_is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline bool ascii_is_alpha(char byte)
{
    return ascii_is_upper(byte) || ascii_is_lower(byte);
}

static inline bool ascii_is_alnum(char byte)
{
    return ascii_is_alpha(byte) || ascii_is_digit(byte);
}

static inline bool ascii_is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool ascii_is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline char ascii_to_lower(char byte)
{
    return (char)(ascii_is_upper(byte) ? byte - 'A' + 'a' : byte);
}

static inline char ascii_to_upper(char byte)
{
    return (char)(ascii_is_lower(byte) ? byte - 'a' + 'A' : byte);
}
