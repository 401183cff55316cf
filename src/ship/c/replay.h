/* Saves and loads the replays of docs/replays.md. A run keeps its choices as numbers, so saving plays them again. */
#ifndef SPARH_REPLAY_H
#define SPARH_REPLAY_H

static void sparh_put_field(sparh_writer* w, const char* key) {
  sparh_put(w, ",\n  ");
  sparh_put_key(w, 0, key);
}

static void sparh_put_count(sparh_writer* w, const char* key, int64_t count, int64_t unwritten) {
  if (count == unwritten) return;
  sparh_put_field(w, key);
  sparh_put_int(w, count);
}

static void sparh_put_strings(const sparh_host* h, sparh_writer* w, sparh_list strings) {
  sparh_put(w, "[");
  for (int32_t i = 0; i < strings.count; ++i) {
    sparh_put_comma(w, i);
    sparh_put_quoted(w, sparh_string_at(h, strings, i));
  }
  sparh_put(w, "]");
}

static void sparh_put_set_up(const sparh_host* h, sparh_writer* w) {
  const sparh_progress* game = &h->head->game;
  sparh_put(w, "{\n  \"format\": \"spar-replay\"");
  sparh_put_count(w, "version", SPARH_REPLAY_VERSION, -1);
  sparh_put_field(w, "game");
  sparh_put_quoted(w, sparh_chars(h, h->game->name));
  sparh_put_field(w, "scenario");
  sparh_put_quoted(w, sparh_chars(h, h->program->name));
  sparh_put_count(w, "seed", (int64_t)sparh_joined(game->seed), -1);
  sparh_put_count(w, "run", (int64_t)sparh_joined(game->number), -1);
  sparh_put_count(w, "max_decisions", game->max_decisions, SPARH_UNWRITTEN_DECISIONS);
  sparh_put_count(w, "max_pauses", game->max_pauses, SPARH_UNWRITTEN_PAUSES);
  sparh_put_field(w, "parameters");
  sparh_put(w, "{");
  for (int32_t i = 0; i < h->program->parameters.count; ++i) {
    const sparh_stored* parameter = SPARH_AT(h, sparh_stored, h->program->parameters, i);
    sparh_put(w, i > 0 ? ",\n    " : "\n    ");
    sparh_put_key(w, 0, sparh_written(h, parameter->name));
    sparh_put_value(h, w, parameter->shape, sparh_stored_at(h, h->data, parameter, 0), SPARH_AS_GIVEN);
  }
  sparh_put(w, h->program->parameters.count > 0 ? "\n  }" : "}");
  sparh_put_field(w, "settings");
  sparh_put_strings(h, w, h->game->settings);
  sparh_put_field(w, "overlays");
  sparh_put_strings(h, w, h->game->overlays);
}

/* A seat is a policy's if that made all of its choices. */
static void sparh_put_seats(const sparh_host* h, sparh_writer* w) {
  const int32_t* history = sparh_history(h);
  sparh_put_field(w, "seats");
  sparh_put(w, "{");
  for (int32_t player = 0; player < h->game->players.count; ++player) {
    int32_t policy = -1;
    for (int32_t i = 0; i < h->head->game.choices; ++i) {
      if (sparh_player_of(h, history[i]) != player) continue;
      policy = policy < 0 || policy == sparh_policy_of(h, history[i]) ? sparh_policy_of(h, history[i]) : 0;
    }
    sparh_put_key(w, player, sparh_string_at(h, h->game->players, player));
    sparh_put_quoted(w, policy > 0 ? sparh_string_at(h, h->program->policies, policy - 1) : "person");
  }
  sparh_put(w, "}");
}

static void sparh_put_choices(sparh_host* h, sparh_writer* w) {
  sparh_put_field(w, "choices");
  sparh_put(w, "[");
  sparh_set_up(h);
  sparh_advance(h, 0);
  for (int32_t i = 0; i < h->head->game.choices; ++i) {
    const int32_t option = sparh_history(h)[i] % SPARH_CAPACITY;
    sparh_pass_pauses(h, INT32_MAX);
    sparh_put(w, i > 0 ? ",\n    {\"player\": " : "\n    {\"player\": ");
    sparh_put_quoted(w, sparh_string_at(h, h->game->players, h->ledger[SPARH_PLAYER] - 1));
    sparh_put_key(w, 1, "label");
    sparh_quote(w);
    sparh_put_label(h, w, option);
    sparh_quote(w);
    sparh_put(w, "}");
    sparh_advance(h, option + 1);
  }
  sparh_put(w, h->head->game.choices > 0 ? "\n  ]" : "]");
}

GAME_API int32_t game_save(game_run* run, char* out, size_t capacity) {
  sparh_host h;
  sparh_open(&h, run);
  sparh_writer w = sparh_write_to(out, capacity);
  if (!sparh_is_at_stop(&h)) return sparh_close_text(&h, &w);
  int32_t* const kept = sparh_block(&h, !h.head->block);
  sparh_put_set_up(&h, &w);
  sparh_put_seats(&h, &w);
  sparh_copy(kept, h.memory, h.program->options);
  sparh_put_choices(&h, &w);
  sparh_stand_at(&h, kept);
  if (h.head->game.status == GAME_OVER) {
    sparh_put_field(&w, "outcome");
    sparh_put_quoted(&w, game_outcome(run));
  } else {
    sparh_put_count(&w, "pauses", h.head->game.pauses, 0);
  }
  sparh_put(&w, "\n}\n");
  return sparh_close_text(&h, &w);
}

static sparh_json sparh_required(sparh_host* h, sparh_json object, const char* key, char opening) {
  sparh_json value = sparh_lookup(h, object, key);
  if (sparh_peek(value) == opening) return value;
  sparh_writer* w =
      sparh_fail(h, GAME_BAD_REPLAY, opening == '"' ? "this replay has no text for " : "this replay has no list of ");
  sparh_put_name(w, key);
  value.at = NULL;
  return value;
}

/* With `usual` under 0, it must be there. */
static int64_t sparh_take_count(sparh_host* h, sparh_json file, const char* key, int64_t low, int64_t high,
                                int64_t usual) {
  const sparh_json given = sparh_lookup(h, file, key);
  if (sparh_is_absent(given) && usual >= 0) return usual;
  const sparh_ratio value = sparh_read_number(sparh_scalar(h, given));
  return sparh_is_within(h, key, value, low, high) ? value.num : low;
}

/* Cells cannot be set here. Any that were set besides count as a change to the rules. */
static void sparh_check_settings(sparh_host* h, sparh_json file) {
  if (sparh_is_absent(sparh_lookup(h, file, "settings"))) return;
  const sparh_json given = sparh_required(h, file, "settings", '[');
  for (sparh_json item = sparh_first(given); item.at != NULL && h->failure == GAME_OK; item = sparh_next(item)) {
    if (sparh_find(h, sparh_by_string(h->game->settings, sizeof(sparh_string)), sparh_scalar(h, item)) >= 0) continue;
    sparh_writer* w = sparh_fail(h, GAME_BAD_REPLAY, "this replay has the setting ");
    sparh_put_name(w, sparh_scalar(h, item));
    sparh_put(w, ", and these rules were built without it");
  }
}

static sparh_progress sparh_take_set_up(sparh_host* h, sparh_json file) {
  sparh_progress game = {0};
  if (!sparh_equal(sparh_scalar(h, sparh_lookup(h, file, "format")), "spar-replay"))
    sparh_fail(h, GAME_BAD_REPLAY, "this is not a replay");
  if (sparh_take_count(h, file, "version", 1, SPAR_TOO_LARGE - 1, -1) > SPARH_REPLAY_VERSION)
    sparh_fail(h, GAME_BAD_REPLAY, "this replay is of a newer version than these rules can read: export them again");
  game.scenario = sparh_require_scenario(h, sparh_scalar(h, sparh_required(h, file, "scenario", '"')));
  sparh_split((uint64_t)sparh_take_count(h, file, "seed", 0, SPAR_TOO_LARGE - 1, -1), game.seed);
  sparh_split((uint64_t)sparh_take_count(h, file, "run", 1, SPAR_TOO_LARGE - 1, 1), game.number);
  game.max_decisions = (int32_t)sparh_take_count(h, file, "max_decisions", 1, INT32_MAX - 1, SPARH_UNWRITTEN_DECISIONS);
  game.max_pauses = (int32_t)sparh_take_count(h, file, "max_pauses", 1, INT32_MAX - 1, SPARH_UNWRITTEN_PAUSES);
  sparh_check_settings(h, file);
  return game;
}

static sparh_writer* sparh_misfit(sparh_host* h) {
  sparh_writer* w = sparh_fail(h, GAME_BAD_REPLAY, "the replay no longer fits at choice ");
  sparh_put_int(w, h->head->game.choices + 1);
  sparh_put(w, ": ");
  return w;
}

/* Gives the option, or -1 after a failure. */
static int32_t sparh_find_choice(sparh_host* h, sparh_json choice) {
  const sparh_json player = sparh_required(h, choice, "player", '"');
  const sparh_json label = sparh_required(h, choice, "label", '"');
  if (sparh_status_now(h) == GAME_OVER) sparh_put(sparh_misfit(h), "the game has already ended");
  if (h->failure != GAME_OK) return -1;
  const char* const chooser = sparh_string_at(h, h->game->players, h->ledger[SPARH_PLAYER] - 1);
  if (!sparh_equal(sparh_scalar(h, player), chooser)) {
    sparh_writer* w = sparh_misfit(h);
    sparh_put(w, "it is the turn of ");
    sparh_put_name(w, chooser);
    return -1;
  }
  sparh_writer text = sparh_new_text(h);
  sparh_put_scalar(&text, label);
  sparh_push_text(h, &text, 0, 0, 0);
  if (h->failure != GAME_OK) return -1;
  const int32_t option = sparh_find_label(h, sparh_bytes_at(h, h->last_text));
  if (option < 0) sparh_put_not_offered(h, sparh_misfit(h), sparh_bytes_at(h, h->last_text));
  sparh_drop_texts(h, 1);
  return option;
}

/* A policy in a seat is asked too, so that its stream is where it was. */
static void sparh_take_choice(sparh_host* h, sparh_json choice, sparh_json seats) {
  sparh_move move = {1 + sparh_find_choice(h, choice), 0};
  if (move.answer == 0 || !sparh_can_remember(h)) return;
  const int32_t player = h->ledger[SPARH_PLAYER] - 1;
  const sparh_json seat = sparh_lookup(h, seats, sparh_string_at(h, h->game->players, player));
  move.policy = 1 + sparh_find(h, sparh_policies(h), sparh_scalar(h, seat));
  if (move.policy > 0) sparh_advise(h, move.policy);
  sparh_remember(h, player, move);
  if (h->failure == GAME_OK) sparh_advance(h, move.answer);
}

static void sparh_follow_replay(sparh_host* h, sparh_json file) {
  sparh_progress* game = &h->head->game;
  const sparh_json outcome = sparh_lookup(h, file, "outcome");
  const sparh_json seats = sparh_lookup(h, file, "seats");
  const int32_t pauses = (int32_t)sparh_take_count(h, file, "pauses", 0, INT32_MAX - 1, 0);
  sparh_json choice = sparh_first(sparh_required(h, file, "choices", '['));
  if (h->failure == GAME_OK) sparh_advance(h, 0);
  for (; choice.at != NULL && h->failure == GAME_OK; choice = sparh_next(choice)) {
    game->pauses += sparh_pass_pauses(h, INT32_MAX);
    sparh_take_choice(h, choice, seats);
  }
  if (h->failure != GAME_OK) return;
  const int stops = (game->flags & GAME_STOP_AT_PAUSES) != 0 && sparh_is_absent(outcome);
  game->pauses += sparh_pass_pauses(h, stops ? pauses - game->pauses : INT32_MAX);
  if (h->failure != GAME_OK) return;
  game->status = sparh_status_now(h);
  const sparh_outcome* now = sparh_outcome_of(h);
  if (sparh_is_absent(outcome) || (now != NULL && sparh_equal(sparh_scalar(h, outcome), sparh_chars(h, now->name))))
    return;
  sparh_writer* w = sparh_fail(h, GAME_BAD_REPLAY, "the replay no longer fits at its end: it ended in ");
  sparh_put_name(w, sparh_scalar(h, outcome));
  sparh_put(w, now != NULL ? ", and it now ends in " : ", and the game now goes on");
  if (now != NULL) sparh_put_name(w, sparh_chars(h, now->name));
}

GAME_API int32_t game_load(game_run* run, const char* replay, size_t length, int32_t flags) {
  sparh_host h;
  sparh_open(&h, run);
  sparh_check_flags(&h, flags);
  if (!sparh_is_free(&h) || h.failure != GAME_OK) return sparh_close(&h, 0);
  const sparh_json file = sparh_parse(&h, replay, length, "a replay");
  sparh_progress game = sparh_take_set_up(&h, file);
  game.flags = flags;
  if (h.failure == GAME_OK) {
    sparh_put_aside(&h);
    sparh_begin(&h, game, sparh_lookup(&h, file, "parameters"));
    if (h.failure == GAME_OK) sparh_follow_replay(&h, file);
    if (h.failure != GAME_OK) sparh_bring_back(run);
  }
  if (h.failure == GAME_OK) h.head->has_events = 0;
  if (h.failure != GAME_OK && h.failure != GAME_LIMIT) h.failure = GAME_BAD_REPLAY;
  return sparh_close(&h, GAME_OK);
}

#endif
