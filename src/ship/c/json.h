/* Reads JSON where it lies. A document is checked once, and then walked. */
#ifndef SPARH_JSON_H
#define SPARH_JSON_H

/* A value, or with `at` null, one that is missing. */
typedef struct sparh_json {
  const char* at;
  const char* end; /* Of the document. */
} sparh_json;

static char sparh_peek(sparh_json json) { return (char)(json.at != NULL && json.at < json.end ? *json.at : 0); }
static int sparh_is_digit(char c) { return c >= '0' && c <= '9'; }
static int sparh_is_absent(sparh_json json) { return json.at == NULL || sparh_peek(json) == 'n'; }

static void sparh_pass_spaces(sparh_json* json) {
  for (char c = sparh_peek(*json); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = sparh_peek(*json)) ++json->at;
}

static int sparh_pass_word(sparh_json* json, const char* word) {
  const size_t length = strlen(word);
  if ((size_t)(json->end - json->at) < length || memcmp(json->at, word, length) != 0) return 0;
  json->at += length;
  return 1;
}

static int sparh_pass_mark(sparh_json* json, const char* mark) {
  sparh_pass_spaces(json);
  const int found = sparh_pass_word(json, mark);
  sparh_pass_spaces(json);
  return found;
}

static int sparh_pass_digits(sparh_json* json) {
  const char* const start = json->at;
  while (sparh_is_digit(sparh_peek(*json))) ++json->at;
  return json->at > start;
}

static int sparh_pass_number(sparh_json* json) {
  sparh_pass_word(json, "-");
  if (!sparh_pass_digits(json) || (sparh_pass_word(json, ".") && !sparh_pass_digits(json))) return 0;
  if (!sparh_pass_word(json, "e") && !sparh_pass_word(json, "E")) return 1;
  if (!sparh_pass_word(json, "-")) sparh_pass_word(json, "+");
  return sparh_pass_digits(json);
}

/* Four hexadecimal digits, or -1. */
static int32_t sparh_take_unit(sparh_json* json) {
  int32_t unit = 0;
  for (int i = 0; i < 4; ++i, ++json->at) {
    const int c = sparh_lower(sparh_peek(*json));
    if (!sparh_is_digit((char)c) && (c < 'a' || c > 'f')) return -1;
    unit = (unit * 16) + (c <= '9' ? c - '0' : c - 'a' + 10);
  }
  return unit;
}

/* What follows a backslash, or 0 or less if no text can hold it. */
static int32_t sparh_take_escape(sparh_json* json) {
  for (const char* pair = "\"\"\\\\//b\bf\fn\nr\rt\t"; *pair != 0; pair += 2) {
    if (sparh_peek(*json) != pair[0]) continue;
    ++json->at;
    return pair[1];
  }
  const int32_t high = sparh_pass_word(json, "u") ? sparh_take_unit(json) : -1;
  if (high < 0xD800 || high > 0xDFFF) return high;
  const int32_t low = high < 0xDC00 && sparh_pass_word(json, "\\u") ? sparh_take_unit(json) : -1;
  return low >= 0xDC00 && low <= 0xDFFF ? 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00) : -1;
}

static void sparh_put_character(sparh_writer* w, int32_t code) {
  const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  char bytes[4];
  bytes[0] = (char)(more == 0 ? code : (0xFF80 >> more) | code >> (6 * more));
  for (int i = 1; i <= more; ++i) bytes[i] = (char)(0x80 | (code >> (6 * (more - i)) & 0x3F));
  sparh_put_bytes(w, bytes, (size_t)more + 1);
}

/* One character that is written as itself, or 0 or less if that is not UTF-8. */
static int32_t sparh_take_character(sparh_json* json) {
  const unsigned char first = (unsigned char)sparh_peek(*json);
  const int more = (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
  const int32_t least[4] = {' ', 0x80, 0x800, 0x10000};
  int32_t code = more == 0 ? first : first & (0x3F >> more);
  if (first < ' ' || first > 0xF4 || sparh_is_within_character((char)first)) return -1;
  ++json->at;
  for (int i = 0; i < more; ++i, ++json->at) {
    if (!sparh_is_within_character(sparh_peek(*json))) return -1;
    code = (code << 6) | (sparh_peek(*json) & 0x3F);
  }
  return code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? -1 : code;
}

static int sparh_take_string(sparh_json* json, sparh_writer* w) {
  if (!sparh_pass_word(json, "\"")) return 0;
  while (sparh_peek(*json) != '"') {
    const int32_t code = sparh_pass_word(json, "\\") ? sparh_take_escape(json) : sparh_take_character(json);
    if (code <= 0) return 0;
    sparh_put_character(w, code);
  }
  ++json->at;
  return 1;
}

static int sparh_pass_value(sparh_json* json, int depth) {
  sparh_writer nowhere = sparh_write_to(NULL, 0);
  const char first = sparh_peek(*json);
  if (first == '"') return sparh_take_string(json, &nowhere);
  if (first != '[' && first != '{') {
    return sparh_pass_word(json, "true") || sparh_pass_word(json, "false") || sparh_pass_word(json, "null") ||
           sparh_pass_number(json);
  }
  const char* const last = first == '[' ? "]" : "}";
  ++json->at;
  if (sparh_pass_mark(json, last)) return 1;
  do {
    if (first == '{' && !(sparh_take_string(json, &nowhere) && sparh_pass_mark(json, ":"))) return 0;
    if (depth == SPARH_NESTING || !sparh_pass_value(json, depth + 1)) return 0;
  } while (sparh_pass_mark(json, ","));
  return sparh_pass_word(json, last);
}

/* Missing if `text` is null, or after a failure. */
static sparh_json sparh_parse(sparh_host* h, const char* text, size_t length, const char* what) {
  const sparh_json missing = {NULL, NULL};
  if (text == NULL) return missing;
  sparh_json json = {text, text + length};
  sparh_pass_word(&json, "\xEF\xBB\xBF");
  sparh_pass_spaces(&json);
  sparh_json rest = json;
  const int is_valid = sparh_pass_value(&rest, 0);
  sparh_pass_spaces(&rest);
  if (is_valid && rest.at == rest.end) return json;
  sparh_writer* w = sparh_fail(h, GAME_BAD_ARGUMENT, what);
  sparh_put(w, " must be JSON, and this goes wrong at byte ");
  sparh_put_int(w, rest.at - text + 1);
  return missing;
}

/* The first item of an array, or the first key of an object. */
static sparh_json sparh_first(sparh_json json) {
  if (sparh_peek(json) == '[' || sparh_peek(json) == '{') {
    ++json.at;
    if (!sparh_pass_mark(&json, "]") && !sparh_pass_mark(&json, "}")) return json;
  }
  json.at = NULL;
  return json;
}

static sparh_json sparh_value_of(sparh_json key) {
  sparh_pass_value(&key, 0);
  sparh_pass_mark(&key, ":");
  return key;
}

/* The item or the key after this one. */
static sparh_json sparh_next(sparh_json json) {
  sparh_pass_value(&json, 0);
  if (sparh_pass_mark(&json, ":")) sparh_pass_value(&json, 0);
  if (!sparh_pass_mark(&json, ",")) json.at = NULL;
  return json;
}

static int32_t sparh_count(sparh_json json) {
  int32_t count = 0;
  for (sparh_json item = sparh_first(json); item.at != NULL; item = sparh_next(item)) ++count;
  return count;
}

/* A string's content, or any other value as it is written. */
static void sparh_put_scalar(sparh_writer* w, sparh_json json) {
  const char* const start = json.at;
  if (start == NULL || sparh_take_string(&json, w)) return;
  sparh_pass_value(&json, 0);
  sparh_put_bytes(w, start, (size_t)(json.at - start));
}

/* Likewise, cut short if need be. It lies above the stack of texts until the next is asked for. */
static const char* sparh_scalar(const sparh_host* h, sparh_json json) {
  sparh_writer w = sparh_new_text(h);
  sparh_put_scalar(&w, json);
  sparh_finish(&w);
  return w.out;
}

static sparh_json sparh_lookup(const sparh_host* h, sparh_json object, const char* name) {
  sparh_json key = {NULL, NULL};
  if (sparh_peek(object) == '{') key = sparh_first(object);
  while (key.at != NULL && !sparh_equal(sparh_scalar(h, key), name)) key = sparh_next(key);
  return key.at != NULL ? sparh_value_of(key) : key;
}

typedef struct sparh_ratio {
  int64_t num, den; /* The second is 0 if it is no number, or too large. */
} sparh_ratio;

/* Appends digits to `number`, and gives their count. Past 2^53 it is spoilt for good. */
static int32_t sparh_take_digits(const char** text, int64_t* number) {
  int32_t count = 0;
  for (; sparh_is_digit(**text); ++*text, ++count) *number = spar_min((*number * 10) + (**text - '0'), SPAR_TOO_LARGE);
  return count;
}

/* Likewise after a point, where the zeros at the end do not count. */
static int32_t sparh_take_places(const char** text, int64_t* number) {
  int32_t count = 0;
  for (int32_t seen = 1; sparh_is_digit(**text); ++*text, ++seen) {
    if (**text == '0') continue;
    for (; count < seen; ++count) *number = spar_min(*number * 10, SPAR_TOO_LARGE);
    *number = spar_min(*number + (**text - '0'), SPAR_TOO_LARGE);
  }
  return count;
}

/* "12", "-0.25", "1e-4", "40%" or "1/3" */
static sparh_ratio sparh_read_number(const char* text) {
  const int is_negative = *text == '-';
  sparh_ratio value = {0, 1};
  int64_t places = 0;
  text += is_negative;
  int is_valid = sparh_take_digits(&text, &value.num) > 0;
  if (*text == '.') {
    ++text;
    places = sparh_take_places(&text, &value.num);
  }
  if (*text == 'e' || *text == 'E') {
    const int64_t sign = text[1] == '-' ? -1 : 1;
    int64_t exponent = 0;
    text += text[1] == '-' || text[1] == '+' ? 2 : 1;
    is_valid &= sparh_take_digits(&text, &exponent) > 0;
    places -= sign * spar_min(exponent, 99);
  } else if (*text == '/') {
    ++text;
    value.den = 0;
    sparh_take_digits(&text, &value.den);
  } else if (*text == '%') {
    ++text;
    places += 2;
  }
  for (; places > 0; --places) value.den = spar_min(value.den * 10, SPAR_TOO_LARGE);
  for (; places < 0; ++places) value.num = spar_min(value.num * 10, SPAR_TOO_LARGE);
  if (!is_valid || *text != 0 || value.den == 0 || spar_max(value.num, value.den) == SPAR_TOO_LARGE) {
    value.den = 0;
    return value;
  }
  const int64_t common = spar_gcd(value.num, value.den);
  value.num = (is_negative ? -value.num : value.num) / common;
  value.den /= common;
  return value;
}

#endif
