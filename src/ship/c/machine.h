/* Runs the rules from one stop to the next, as runtime/run.cpp does. */
#ifndef SPARH_MACHINE_H
#define SPARH_MACHINE_H

/* Names the rules that are going round. */
static void sparh_put_cycle(const sparh_host* h, sparh_writer* w, const sparh_site* site) {
  const int32_t* chain = h->ledger + h->program->chain;
  int32_t first = SPARH_DEPTH - 1;
  while (first > 0 && sparh_site_at(h, chain[first]) != site) --first;
  sparh_put(w, "rules set each other off past the depth limit of ");
  sparh_put_int(w, SPARH_DEPTH);
  for (int32_t level = first; level <= SPARH_DEPTH; ++level) {
    const sparh_site* rule = level < SPARH_DEPTH ? sparh_site_at(h, chain[level]) : site;
    sparh_put(w, level == first ? ": " : " \xE2\x86\x92 ");
    sparh_put_message(h, w, rule->message, sparh_in_memory(chain));
  }
}

static void sparh_report(void* host, int32_t number, const int64_t* values) {
  sparh_host* h = (sparh_host*)host;
  if (h->failure != GAME_OK) return;
  const sparh_site* site = sparh_site_at(h, number);
  if (site->kind == SPARH_FAULT || site->kind == SPARH_TOO_DEEP) {
    sparh_writer* w = sparh_fail(h, GAME_FAULT, sparh_chars(h, site->text));
    if (site->number > 0) {
      sparh_put(w, ":");
      sparh_put_int(w, site->number);
      sparh_put(w, ": ");
    }
    if (site->kind == SPARH_FAULT) sparh_put_message(h, w, site->message, sparh_reported(values));
    if (site->kind == SPARH_TOO_DEEP) sparh_put_cycle(h, w, site);
  } else if (h->hear != NULL && (h->program->supposing < 0 || h->ledger[h->program->supposing] == 0)) {
    if (!sparh_compose(h, site, values)) h->hear(h, site, values);
  }
}

SPAR_INLINE void sparh_call(sparh_host* h, int32_t entry) {
  SparMachine machine = {h->memory, sparh_own_data(h), NULL, sparh_report, h, h->hear == NULL};
  h->rules.call(h->rules.context, (int32_t)(h->program - SPARH_AT(h, sparh_program, h->game->programs, 0)), entry,
                &machine);
}

static const sparh_site* sparh_stop(const sparh_host* h) { return sparh_site_at(h, h->ledger[SPARH_STOP]); }

SPAR_INLINE int32_t sparh_status_now(const sparh_host* h) {
  if (h->ledger[SPARH_SUSPENDED] == 0) return GAME_OVER;
  return sparh_stop(h)->kind == SPARH_PAUSE ? GAME_PAUSED : GAME_CHOOSING;
}

static void sparh_advance(sparh_host* h, int32_t answer) {
  h->ledger[SPARH_ANSWER] = answer;
  sparh_call(h, h->program->start);
  if (h->failure != GAME_FAULT && h->ledger[SPARH_SUSPENDED] == 0) sparh_call(h, h->program->finish);
}

/* With no answer, the stop lists its options again. */
static void sparh_stand_at(sparh_host* h, const void* block) {
  memcpy(h->memory, block, 4 * (size_t)h->program->options);
  if (h->ledger[SPARH_SUSPENDED] != 0) sparh_call(h, h->program->start);
}

/* Only the player's own stream moves on. */
static int32_t sparh_advise(sparh_host* h, int32_t policy) {
  int32_t* advice = h->ledger + h->program->advice;
  advice[0] = policy;
  sparh_advance(h, 0);
  const int32_t option = advice[1];
  advice[1] = 0;
  return option;
}

/* Gives how many there were. */
static int32_t sparh_pass_pauses(sparh_host* h, int32_t most) {
  int32_t passed = 0;
  for (; passed < most && h->failure != GAME_FAULT && sparh_status_now(h) == GAME_PAUSED; ++passed) sparh_advance(h, 1);
  return passed;
}

/* Fills in a policy's answer. Gives how many pauses it has run through. */
static int32_t sparh_perform(sparh_host* h, sparh_move* move) {
  if (move->policy > 0) move->answer = 1 + sparh_advise(h, move->policy);
  if (h->failure != GAME_FAULT) sparh_advance(h, move->answer);
  return sparh_pass_pauses(h, (h->head->game.flags & GAME_STOP_AT_PAUSES) != 0 ? 0 : INT32_MAX);
}

/* Works out the derived columns, and tests each row's requirements. */
static void sparh_prepare(sparh_host* h) {
  for (int32_t i = 0; i < h->game->preparations.count && h->failure == GAME_OK; ++i) {
    const sparh_preparation* step = SPARH_AT(h, sparh_preparation, h->game->preparations, i);
    sparh_use(h, h->game->scenarios);
    for (int32_t row = 0; row < step->rows.count && h->failure == GAME_OK; ++row) {
      sparh_zero(h->memory, h->program->options);
      h->ledger[SPARH_ANSWER] = row + 1;
      sparh_call(h, step->entry);
      if (h->failure == GAME_OK) continue;
      h->failure = GAME_BAD_ARGUMENT;
      sparh_put(&h->error, ", in ");
      sparh_put(&h->error, sparh_chars(h, step->table));
      sparh_put(&h->error, " ");
      sparh_put_name(&h->error, sparh_string_at(h, step->rows, row));
    }
  }
  sparh_use(h, h->head->game.scenario);
}

static uint64_t sparh_mix(uint64_t x) {
  x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
  return x ^ x >> 31;
}

static uint64_t sparh_joined(const int32_t halves[2]) {
  return (uint64_t)(uint32_t)halves[1] << 32 | (uint32_t)halves[0];
}

static void sparh_split(uint64_t number, int32_t halves[2]) {
  halves[0] = (int32_t)(uint32_t)number;
  halves[1] = (int32_t)(uint32_t)(number >> 32);
}

/* The block as it is before any rule has run. runtime/seed.h has the seeding. */
static void sparh_set_up(sparh_host* h) {
  const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
  const sparh_progress* game = &h->head->game;
  sparh_zero(h->memory, h->program->options);
  sparh_call(h, h->program->set_up);
  h->ledger[SPARH_MAX_DECISIONS] = game->max_decisions;
  h->ledger[SPARH_MAX_PAUSES] = game->max_pauses;
  h->ledger[SPARH_STEPS] = 0;
  int32_t* state = h->ledger + SPARH_STREAMS;
  for (int32_t i = 0; i < h->program->streams.count; i += 2) {
    const uint64_t stream = sparh_joined(h->rules.numbers + h->program->streams.start + i);
    const uint64_t key = sparh_mix(sparh_mix(sparh_joined(game->seed) + golden) + (stream * golden));
    for (uint64_t half = 0; half < 2; ++half, state += 2)
      sparh_split(sparh_mix(key + (((2 * sparh_joined(game->number)) + half) * golden)), state);
  }
}

/* With 0, whether anyone is. */
static int sparh_is_choosing(const sparh_host* h, int32_t player) {
  return h->head->game.status == GAME_CHOOSING && (player == 0 || player == h->ledger[SPARH_PLAYER]);
}

/* For a view or a rule, which run on the game and leave it as it was. */
static void sparh_call_aside(sparh_host* h, int32_t entry, int32_t viewer) {
  int32_t* const kept = sparh_block(h, !h->head->block);
  const int is_choosing = sparh_is_choosing(h, viewer);
  sparh_copy(kept, h->memory, h->program->options);
  h->ledger[h->program->stride] = is_choosing ? sparh_stop(h)->number : 0;
  if (!is_choosing) h->ledger[SPARH_OPTION_COUNT] = 0;
  if (!is_choosing) h->ledger[SPARH_PLAYER] = viewer > 0 ? viewer : 1;
  h->ledger[SPARH_SUSPENDED] = 0;
  sparh_call(h, entry);
  sparh_copy(h->memory, kept, h->program->options);
}

#endif
