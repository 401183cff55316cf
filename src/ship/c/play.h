/* Starting a game, its options, and choosing among them. */
#ifndef SPARH_PLAY_H
#define SPARH_PLAY_H

static int32_t sparh_option_count(const sparh_host* h) {
  return h->head->game.status == GAME_CHOOSING && !h->head->is_telling ? h->ledger[SPARH_OPTION_COUNT] : 0;
}

/* Its kind from 1, then its arguments. */
static const int32_t* sparh_option_words(const sparh_host* h, int32_t option) {
  return h->memory + h->program->options + ((ptrdiff_t)option * sparh_stop(h)->number);
}

static const sparh_option* sparh_option_at(const sparh_host* h, int32_t option) {
  return SPARH_AT(h, sparh_option, h->program->choices, *sparh_option_words(h, option) - 1);
}

static void sparh_put_label(const sparh_host* h, sparh_writer* w, int32_t option) {
  sparh_put_message(h, w, sparh_option_at(h, option)->label, sparh_in_memory(sparh_option_words(h, option) + 1));
}

/* Opens an option's object. */
static void sparh_put_option(const sparh_host* h, sparh_writer* w, int32_t option) {
  sparh_put_comma(w, option);
  sparh_put(w, "{\"label\": ");
  sparh_quote(w);
  sparh_put_label(h, w, option);
  sparh_quote(w);
  sparh_put_key(w, 1, "name");
  sparh_put_quoted(w, sparh_written(h, sparh_option_at(h, option)->name));
}

static int32_t sparh_find_label(const sparh_host* h, const char* label) {
  const size_t length = strlen(label);
  for (int32_t option = 0; option < h->ledger[SPARH_OPTION_COUNT]; ++option) {
    sparh_writer w = sparh_new_text(h);
    sparh_put_label(h, &w, option);
    if (w.length == length && sparh_fits(&w) && memcmp(w.out, label, length) == 0) return option;
  }
  return -1;
}

static void sparh_put_not_offered(const sparh_host* h, sparh_writer* w, const char* label) {
  sparh_put_name(w, label);
  sparh_put(w, " is not offered: the rules offer ");
  for (int32_t option = 0; option < h->ledger[SPARH_OPTION_COUNT] && option < SPARH_MOST_SUGGESTED; ++option) {
    sparh_put(w, option > 0 ? ", `" : "`");
    sparh_put_label(h, w, option);
    sparh_put(w, "`");
  }
  if (h->ledger[SPARH_OPTION_COUNT] > SPARH_MOST_SUGGESTED) sparh_put(w, " and more");
}

static int sparh_is_offered(sparh_host* h, int32_t option) {
  if (!sparh_is_at(h, GAME_CHOOSING)) return 0;
  if (option >= 0 && option < sparh_option_count(h)) return 1;
  sparh_writer* w = sparh_fail(h, GAME_BAD_ARGUMENT, "there is no option ");
  sparh_put_int(w, option);
  sparh_put(w, ": they run from 0 to ");
  sparh_put_int(w, sparh_option_count(h) - 1);
  return 0;
}

static int sparh_can_remember(sparh_host* h) {
  if (h->head->game.choices < h->sizes->max_decisions) return 1;
  sparh_writer* w = sparh_fail(h, GAME_LIMIT, "this game has room for ");
  sparh_put_int(w, h->sizes->max_decisions);
  sparh_put(w, " choices: give it a higher limit of decisions");
  return 0;
}

/* A choice takes one word, whose digits are the policy, the player and the option. */
static void sparh_remember(const sparh_host* h, int32_t player, sparh_move move) {
  const int32_t chooser = (move.policy * h->game->players.count) + player;
  sparh_history(h)[h->head->game.choices++] = (chooser * SPARH_CAPACITY) + move.answer - 1;
}
static int32_t sparh_player_of(const sparh_host* h, int32_t choice) {
  return choice / SPARH_CAPACITY % h->game->players.count;
}
static int32_t sparh_policy_of(const sparh_host* h, int32_t choice) {
  return choice / SPARH_CAPACITY / h->game->players.count;
}

/* Gives the option that was taken. After a fault, the block is as it was. */
static int32_t sparh_make_move(sparh_host* h, sparh_move move) {
  sparh_head* head = h->head;
  const int32_t status = head->game.status;
  int32_t* const before = sparh_block(h, !head->block);
  if (status == GAME_CHOOSING && !sparh_can_remember(h)) return 0;
  sparh_copy(before, h->memory, h->program->options);
  const int32_t pauses = sparh_perform(h, &move);
  if (h->failure != GAME_OK) {
    sparh_stand_at(h, before);
    return 0;
  }
  if (status == GAME_CHOOSING) sparh_remember(h, before[h->program->ledger + SPARH_PLAYER] - 1, move);
  head->game.pauses += pauses + (status == GAME_PAUSED);
  head->game.status = sparh_status_now(h);
  head->block = !head->block;
  head->has_events = 1;
  head->move = move;
  return (int32_t)spar_max(move.answer - 1, 0);
}

static int32_t sparh_require_scenario(sparh_host* h, const char* name) {
  const sparh_list scenarios = {h->game->programs.start, h->game->scenarios};
  return sparh_require(h, sparh_by_string(scenarios, sizeof(sparh_program)), "scenario", name);
}

/* Leaves the block as it is before any rule has run. The caller has put the last game aside. */
static void sparh_begin(sparh_host* h, sparh_progress game, sparh_json parameters) {
  h->head->game = game;
  sparh_use(h, game.scenario);
  sparh_reset_data(h);
  sparh_take_parameters(h, parameters);
  sparh_prepare(h);
  if (h->failure == GAME_OK) sparh_set_up(h);
}

static int sparh_is_within(sparh_host* h, const char* name, sparh_ratio value, int64_t low, int64_t high) {
  if (value.den == 1 && value.num >= low && value.num <= high) return 1;
  sparh_writer* w = sparh_fail(h, GAME_BAD_ARGUMENT, "");
  sparh_put_name(w, name);
  sparh_put(w, " must be a whole number from ");
  sparh_put_int(w, low);
  sparh_put(w, " to ");
  sparh_put_int(w, high);
  return 0;
}

static void sparh_check_flags(sparh_host* h, int32_t flags) {
  const sparh_ratio given = {flags, 1};
  sparh_is_within(h, "flags", given, 0, GAME_STOP_AT_PAUSES);
}

GAME_API int32_t game_start(game_run* run, const char* scenario, int64_t seed, int64_t number, const char* params,
                            int32_t flags) {
  sparh_host h;
  sparh_open(&h, run);
  if (!sparh_is_free(&h)) return sparh_close(&h, 0);
  const sparh_ratio given[2] = {{seed, 1}, {number, 1}};
  sparh_progress game = {0};
  game.scenario = scenario != NULL ? sparh_require_scenario(&h, scenario) : h.game->usual_scenario;
  game.flags = flags;
  game.max_decisions = h.sizes->max_decisions;
  game.max_pauses = h.sizes->max_pauses;
  sparh_split((uint64_t)seed, game.seed);
  sparh_split((uint64_t)number, game.number);
  sparh_check_flags(&h, flags);
  sparh_is_within(&h, "seed", given[0], 0, SPAR_TOO_LARGE - 1);
  sparh_is_within(&h, "run", given[1], 1, SPAR_TOO_LARGE - 1);
  const sparh_json parameters = sparh_parse(&h, params, params != NULL ? strlen(params) : 0, "the parameters");
  if (h.failure != GAME_OK) return sparh_close(&h, 0);

  const sparh_move first = {0, 0};
  sparh_put_aside(&h);
  sparh_begin(&h, game, parameters);
  if (h.failure == GAME_OK) sparh_make_move(&h, first);
  if (h.failure != GAME_OK) sparh_bring_back(run);
  return sparh_close(&h, GAME_OK);
}

GAME_API int32_t game_status(game_run* run) { return ((const sparh_head*)sparh_words_of(run))->game.status; }

GAME_API const char* game_scenario(game_run* run) {
  sparh_host h;
  sparh_open(&h, run);
  return h.head->game.status != GAME_UNSTARTED ? sparh_chars(&h, h.program->name) : NULL;
}

GAME_API int32_t game_option_count(game_run* run) {
  sparh_host h;
  sparh_open(&h, run);
  return sparh_option_count(&h);
}

GAME_API int32_t game_player(game_run* run) {
  sparh_host h;
  sparh_open(&h, run);
  return sparh_option_count(&h) > 0 ? h.ledger[SPARH_PLAYER] : 0;
}

GAME_API const char* game_player_name(game_run* run) {
  sparh_host h;
  sparh_open(&h, run);
  return sparh_option_count(&h) > 0 ? sparh_string_at(&h, h.game->players, h.ledger[SPARH_PLAYER] - 1) : NULL;
}

GAME_API int32_t game_label(game_run* run, int32_t option, char* out, size_t capacity) {
  sparh_host h;
  sparh_open(&h, run);
  sparh_writer w = sparh_write_to(out, capacity);
  if (sparh_is_offered(&h, option)) sparh_put_label(&h, &w, option);
  return sparh_close_text(&h, &w);
}

GAME_API int32_t game_options_json(game_run* run, char* out, size_t capacity) {
  sparh_host h;
  sparh_open(&h, run);
  sparh_writer w = sparh_write_to(out, capacity);
  sparh_put(&w, "[");
  for (int32_t option = 0; option < sparh_option_count(&h); ++option) {
    sparh_put_option(&h, &w, option);
    sparh_put_key(&w, 1, "arguments");
    sparh_put_value(&h, &w, sparh_option_at(&h, option)->arguments, sparh_in_memory(sparh_option_words(&h, option) + 1),
                    SPARH_BY_ID);
    sparh_put(&w, "}");
  }
  sparh_put(&w, "]");
  return sparh_close_text(&h, &w);
}

GAME_API int32_t game_choose(game_run* run, int32_t option) {
  sparh_host h;
  sparh_open(&h, run);
  if (!sparh_is_offered(&h, option)) return sparh_close(&h, 0);
  const sparh_move move = {option + 1, 0};
  return sparh_close(&h, sparh_make_move(&h, move));
}

GAME_API int32_t game_choose_label(game_run* run, const char* label) {
  sparh_host h;
  sparh_open(&h, run);
  if (!sparh_is_at(&h, GAME_CHOOSING)) return sparh_close(&h, 0);
  const int32_t option = label != NULL ? sparh_find_label(&h, label) : -1;
  if (option >= 0) return game_choose(run, option);
  sparh_put_not_offered(&h, sparh_fail(&h, GAME_BAD_ARGUMENT, ""), label != NULL ? label : "");
  return sparh_close(&h, 0);
}

static sparh_index sparh_policies(const sparh_host* h) {
  return sparh_by_string(h->program->policies, sizeof(sparh_string));
}

GAME_API int32_t game_choose_by(game_run* run, const char* policy) {
  sparh_host h;
  sparh_open(&h, run);
  if (!sparh_is_at(&h, GAME_CHOOSING)) return sparh_close(&h, 0);
  const int32_t usual = *SPARH_AT(&h, sparh_cell, h.program->usual_policies, h.ledger[SPARH_PLAYER] - 1);
  const sparh_move move = {0, 1 + (policy != NULL ? sparh_require(&h, sparh_policies(&h), "policy", policy) : usual)};
  return sparh_close(&h, move.policy > 0 ? sparh_make_move(&h, move) : 0);
}

GAME_API int32_t game_resume(game_run* run) {
  sparh_host h;
  sparh_open(&h, run);
  const sparh_move move = {1, 0};
  if (sparh_is_at(&h, GAME_PAUSED)) sparh_make_move(&h, move);
  return sparh_close(&h, GAME_OK);
}

#endif
