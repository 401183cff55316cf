/* Answers one command of README.md through the C interface. GAME(name) must give a function's full name. */
#ifndef SPAR_TESTS_DRIVER_H
#define SPAR_TESTS_DRIVER_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kDriverBytes = 1 << 22, kMostWords = 6 };

typedef struct Driver {
  GAME(run) * run;
  FILE* out;
  size_t snapshot_size;
  char snapshot[kDriverBytes];
  char text[kDriverBytes];
} Driver;

static void print_string(FILE* out, const char* text) {
  (void)fputs(text != NULL ? "\"" : "null", out);
  for (const char* at = text; at != NULL && *at != 0; ++at) {
    const int byte = (unsigned char)*at;
    (void)fprintf(out, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
  }
  (void)fputs(text != NULL ? "\"" : "", out);
}

static int32_t print_state(Driver* d) {
  static const char* const statuses[] = {"unstarted", "choosing", "paused", "over"};
  (void)fprintf(d->out, "{\"status\": \"%s\", \"player\": ", statuses[GAME(status)(d->run)]);
  print_string(d->out, GAME(player_name)(d->run));
  (void)fputs(", \"scenario\": ", d->out);
  print_string(d->out, GAME(scenario)(d->run));
  (void)fputs(", \"outcome\": ", d->out);
  print_string(d->out, GAME(outcome)(d->run));
  (void)fputs("}", d->out);
  return 0;
}

static int32_t print_json(Driver* d, int32_t result) {
  if (result >= 0) (void)fputs(d->text, d->out);
  return result;
}

static int32_t print_option(Driver* d, int32_t result) {
  if (result >= 0) (void)fprintf(d->out, "%d", (int)result);
  return result;
}

static int32_t print_null(Driver* d, int32_t result) {
  if (result >= 0) (void)fputs("null", d->out);
  return result;
}

static int32_t print_replay(Driver* d) {
  const int32_t result = GAME(save)(d->run, d->text, sizeof d->text);
  if (result >= 0) print_string(d->out, d->text);
  return result;
}

static int32_t take_snapshot(Driver* d) {
  const int32_t size = GAME(snapshot)(d->run, d->snapshot, sizeof d->snapshot);
  if (size >= 0) d->snapshot_size = (size_t)size;
  return size;
}

static int64_t number_in(const char* word) { return strtoll(word, NULL, 10); }

static int32_t perform(Driver* d, const char* const* w) {
  GAME(run)* const run = d->run;
  const size_t room = sizeof d->text;
  if (strcmp(w[0], "start") == 0)
    return print_null(d, GAME(start)(run, w[1], number_in(w[2]), number_in(w[3]), w[4], (int32_t)number_in(w[5])));
  if (strcmp(w[0], "language") == 0) return print_null(d, GAME(set_language)(run, w[1]));
  if (strcmp(w[0], "options") == 0) return print_json(d, GAME(options_json)(run, d->text, room));
  if (strcmp(w[0], "events") == 0) return print_json(d, GAME(events_json)(run, d->text, room));
  if (strcmp(w[0], "view") == 0) return print_json(d, GAME(view_json)(run, 0, d->text, room));
  if (strcmp(w[0], "results") == 0) return print_json(d, GAME(results_json)(run, d->text, room));
  if (strcmp(w[0], "read") == 0) return print_json(d, GAME(read_json)(run, w[1], d->text, room));
  if (strcmp(w[0], "call") == 0) return print_json(d, GAME(call_json)(run, w[1], w[2], d->text, room));
  if (strcmp(w[0], "choose") == 0) return print_option(d, GAME(choose)(run, (int32_t)number_in(w[1])));
  if (strcmp(w[0], "label") == 0) return print_option(d, GAME(choose_label)(run, w[1]));
  if (strcmp(w[0], "policy") == 0) return print_option(d, GAME(choose_by)(run, *w[1] != 0 ? w[1] : NULL));
  if (strcmp(w[0], "resume") == 0) return print_null(d, GAME(resume)(run));
  if (strcmp(w[0], "snapshot") == 0) return print_null(d, take_snapshot(d));
  if (strcmp(w[0], "restore") == 0) return print_null(d, GAME(restore)(run, d->snapshot, d->snapshot_size));
  if (strcmp(w[0], "load") == 0) return print_null(d, GAME(load)(run, w[1], strlen(w[1]), (int32_t)number_in(w[2])));
  return strcmp(w[0], "save") == 0 ? print_replay(d) : print_state(d);
}

/* It cuts `line` into its words. */
static void answer(Driver* d, char* line) {
  static const char* const codes[] = {"", "bad_argument", "bad_moment", "fault", "bad_snapshot", "bad_replay", "limit"};
  const char* words[kMostWords];
  line[strcspn(line, "\n")] = 0;
  for (int i = 0; i < kMostWords; ++i) {
    words[i] = line;
    line += strcspn(line, "\t");
    if (*line != 0) *line++ = 0;
  }
  const int32_t result = perform(d, words);
  if (result < 0) (void)fprintf(d->out, "{\"error\": \"%s\"}", codes[-result]);
  (void)fputs("\n", d->out);
}

#endif
