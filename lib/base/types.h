/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The kernel's short integer names, and the few macros that every file uses. */
#ifndef PERFPROOF_BASE_TYPES_H
#define PERFPROOF_BASE_TYPES_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;

/* Bytes that somebody else owns. */
struct bytes {
	const u8 *data;
	size_t size;
};

#define ARRAY_SIZE(a) (sizeof(a) / sizeof((a)[0]))
#define BIT(n) (UINT64_C(1) << (n))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, as qsort() wants. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define ROUND_UP(x, to) (((x) + (to)-1) / (to) * (to))
#define PRINTF_LIKE(string, first) __attribute__((__format__(printf, string, first)))
#define HOST_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define NSEC_PER_USEC UINT64_C(1000)
#define NSEC_PER_MSEC UINT64_C(1000000)
#define NSEC_PER_SEC UINT64_C(1000000000)

/* The digits after the point, in a number of seconds. */
enum { USEC_DECIMALS = 6, NSEC_DECIMALS = 9 };

/* Starts to bring memory into the cache. It need not be there. */
static inline void prefetch(const void *memory, size_t size)
{
	enum { CACHE_LINE_SIZE = 64 };

	for (size_t at = 0; at < size; at += CACHE_LINE_SIZE)
		__builtin_prefetch((const u8 *)memory + at);
}

/* The @width bits from bit @shift up. @width is below 64. */
static inline u64 bit_field(u64 value, unsigned int shift, unsigned int width)
{
	return value >> shift & (BIT(width) - 1);
}

/* The lowest @width bits as a signed number; the rest are ignored. @width is from 1 to 64. */
static inline s64 sign_extend(u64 value, unsigned int width)
{
	return (s64)(value << (64 - width)) >> (64 - width);
}

#endif
