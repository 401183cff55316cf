/* Random numbers. Every detail is part of the language: docs/architecture.md states them. Follows machine.h. */
#ifndef SPAR_PRELUDE_DICE_H
#define SPAR_PRELUDE_DICE_H

SPAR_INLINE uint32_t spar_rotate(uint32_t x, int by) { return x << by | x >> (32 - by); }

/* xoshiro128**, by David Blackman and Sebastiano Vigna. */
SPAR_INLINE uint32_t spar_next(int32_t* stream) {
  const uint32_t a = (uint32_t)stream[0];
  const uint32_t b = (uint32_t)stream[1];
  const uint32_t c = (uint32_t)stream[2] ^ a;
  const uint32_t d = (uint32_t)stream[3] ^ b;
  stream[0] = (int32_t)(a ^ d);
  stream[1] = (int32_t)(b ^ c);
  stream[2] = (int32_t)(c ^ b << 9);
  stream[3] = (int32_t)spar_rotate(d, 11);
  return spar_rotate(b * 5, 7) * 9;
}

SPAR_RARE uint64_t spar_reject(int32_t* stream, uint64_t scaled, uint64_t count) {
  const uint64_t uneven = (UINT64_C(1) << 32) % count;
  while ((uint32_t)scaled < uneven) scaled = spar_next(stream) * count;
  return scaled;
}

/* One of 0 to count - 1, all equally likely, for a count from 1 to 2^32. */
SPAR_INLINE int64_t spar_below(int32_t* stream, int64_t count) {
  uint64_t scaled = spar_next(stream) * (uint64_t)count;
  if (SPAR_UNLIKELY((uint32_t)scaled < (uint64_t)count)) scaled = spar_reject(stream, scaled, (uint64_t)count);
  return (int64_t)(scaled >> 32);
}

/* Compares the stream's bits, starting with `word`, with the binary digits of num / den. */
SPAR_RARE int64_t spar_chance_by_digits(int32_t* stream, uint32_t word, int64_t num, int64_t den) {
  if (num >= den) return 1;
  for (int left = 32; num > 0; --left) {
    if (left == 0) {
      word = spar_next(stream);
      left = 32;
    }
    const int64_t digit = num * 2 >= den ? 1 : 0;
    if (digit != (int64_t)(word >> (left - 1) & 1)) return digit;
    num = num * 2 - digit * den;
  }
  return 0;
}

/* 1 with a chance of exactly num / den. The stream is read as the digits of a number from 0 to 1, so that the
   result is the same whether or not the fraction is in lowest terms. */
SPAR_INLINE int64_t spar_chance(int32_t* stream, int64_t num, int64_t den) {
  const uint32_t word = spar_next(stream);
  if (SPAR_UNLIKELY(den > INT32_MAX || num > INT32_MAX || num < 0))
    return spar_chance_by_digits(stream, word, num, den);
  const int64_t margin = (num << 32) - ((int64_t)word * den);
  if (SPAR_UNLIKELY((uint64_t)margin < (uint64_t)den)) return spar_chance_by_digits(stream, word, num, den);
  return margin > 0 ? 1 : 0;
}

#endif
