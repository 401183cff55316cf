/* What happened in the last move. It is made again to tell of it, so a host that does not ask pays nothing. */
#ifndef SPARH_EVENTS_H
#define SPARH_EVENTS_H

typedef struct sparh_telling {
  void (*listener)(void* user, const game_event* event);
  void* user;
  sparh_writer* json; /* In place of a listener. */
  int32_t told;
} sparh_telling;

static void sparh_put_event(const sparh_host* h, sparh_writer* w, const game_event* event, sparh_ref fields) {
  if (event->kind == GAME_EMITTED) {
    sparh_put(w, "{\"kind\": \"emitted\", \"name\": ");
    sparh_put_quoted(w, event->name);
    sparh_put_key(w, 1, "fields");
    sparh_put_value(h, w, fields, sparh_reported(event->fields), SPARH_BY_ID);
  } else {
    const int is_said = event->kind == GAME_SAID;
    sparh_put(w, is_said ? "{\"kind\": \"said\", \"text\": " : "{\"kind\": \"chosen\", \"player\": ");
    sparh_put_quoted(w, is_said ? event->text : event->name);
    sparh_put_key(w, 1, is_said ? "tone" : "label");
    sparh_put_quoted(w, is_said ? event->name : event->text);
  }
  sparh_put(w, "}");
}

static void sparh_hear_event(sparh_host* h, const sparh_site* site, const int64_t* values) {
  sparh_telling* telling = (sparh_telling*)h->hearing;
  game_event event = {GAME_EMITTED, site->number, "", "", values};
  if (site->kind == SPARH_EMITTED) {
    event.name = sparh_written(h, sparh_shape_at(h, site->shape)->name);
  } else {
    if (site->kind == SPARH_CHOSEN) {
      sparh_writer label = sparh_new_text(h);
      sparh_put_message(h, &label, site->message, sparh_reported(values + 1));
      sparh_push_text(h, &label, 0, 0, 0);
      if (h->failure != GAME_OK) return;
    }
    event.kind = site->kind == SPARH_CHOSEN ? GAME_CHOSEN : GAME_SAID;
    event.number = (int32_t)values[0];
    event.name = sparh_string_at(h, site->kind == SPARH_CHOSEN ? h->game->players : h->game->tones, event.number - 1);
    event.text = sparh_bytes_at(h, h->last_text);
    event.fields = NULL;
  }
  if (telling->json != NULL) {
    sparh_put_comma(telling->json, telling->told++);
    sparh_put_event(h, telling->json, &event, site->shape);
  } else if (telling->listener != NULL) {
    telling->listener(telling->user, &event);
  }
  sparh_drop_texts(h, event.kind != GAME_EMITTED);
}

static void sparh_tell(sparh_host* h, sparh_telling telling) {
  sparh_move move = h->head->move;
  if (!sparh_is_at_stop(h) || !h->head->has_events) return;
  h->hear = sparh_hear_event;
  h->hearing = &telling;
  h->head->is_telling = 1;
  sparh_copy(h->memory, sparh_block(h, h->head->block), h->program->options);
  sparh_perform(h, &move);
  h->head->is_telling = 0;
  h->hear = NULL;
  h->hearing = NULL;
}

GAME_API int32_t game_events(game_run* run, void (*listener)(void* user, const game_event* event), void* user) {
  sparh_host h;
  sparh_open(&h, run);
  const sparh_telling telling = {listener, user, NULL, 0};
  sparh_tell(&h, telling);
  return sparh_close(&h, GAME_OK);
}

GAME_API int32_t game_events_json(game_run* run, char* out, size_t capacity) {
  sparh_host h;
  sparh_open(&h, run);
  sparh_writer w = sparh_write_to(out, capacity);
  const sparh_telling telling = {NULL, NULL, &w, 0};
  sparh_put(&w, "[");
  sparh_tell(&h, telling);
  sparh_put(&w, "]");
  return sparh_close_text(&h, &w);
}

#endif
