/* The screen as JSON. Widgets go straight out. What the view says of an option comes in parts and in any order, so it
   waits in notes, and the view runs again for as many options at a time as those have room for. */
#ifndef SPARH_VIEW_H
#define SPARH_VIEW_H

static const char sparh_widget_names[][8] = {"row",  "column", "panel", "card", "grid",
                                             "line", "badge",  "stat",  "bar",  "token"};

enum { SPARH_NOTED_TEXT, SPARH_NOTED_TONE, SPARH_NOTED_NAME, SPARH_NOTED_ARGUMENT, SPARH_NOTED_PREVIEW };

/* Its bytes follow. */
typedef struct sparh_note {
  int32_t option, kind;
  size_t length;
} sparh_note;

typedef struct sparh_drawing {
  sparh_writer* out;
  int has_sibling, had_sibling; /* The second is from before the open offer. */
  int32_t widgets, depth;
  int32_t offer, offer_depth; /* The open one, or -1. */
  int32_t first, end;         /* The options to take notes on. */
  int32_t argument_depth;     /* Of an open argument, whose inside does not show. Otherwise -1. */
  sparh_writer notes, nowhere;
  size_t note;
} sparh_drawing;

static sparh_writer* sparh_pen(sparh_drawing* d) {
  if (d->offer < 0) return d->out;
  return d->offer >= d->first && d->offer < d->end && d->argument_depth < 0 ? &d->notes : &d->nowhere;
}

static sparh_writer* sparh_open_note(sparh_drawing* d, int32_t kind) {
  const sparh_note note = {d->offer, kind, 0};
  d->note = sparh_pen(d)->length;
  sparh_put_raw(sparh_pen(d), (const char*)&note, sizeof note);
  return sparh_pen(d);
}

static void sparh_close_note(sparh_drawing* d) {
  const sparh_writer* w = sparh_pen(d);
  const size_t length = w->length - d->note - sizeof(sparh_note);
  if (sparh_fits(w)) memcpy(w->out + d->note + offsetof(sparh_note, length), &length, sizeof length);
}

static void sparh_take_note(sparh_drawing* d, int32_t kind, const char* text) {
  sparh_put(sparh_open_note(d, kind), text);
  sparh_close_note(d);
}

static void sparh_put_subject(const sparh_host* h, sparh_writer* w, sparh_ref shape, const int64_t* words) {
  sparh_put_key(w, 1, "subject");
  sparh_quote(w);
  if (shape != 0) sparh_put(w, sparh_written(h, sparh_shape_at(h, shape)->name));
  for (int32_t i = 0; shape != 0 && i < sparh_shape_at(h, shape)->words; ++i) {
    sparh_put(w, "#"); /* Which makes an entity's its id. */
    sparh_put_int(w, words[i]);
  }
  sparh_quote(w);
}

static void sparh_put_gauge(sparh_writer* w, const char* key, const int64_t* words) {
  sparh_put_key(w, 1, key);
  sparh_put(w, "{\"value\": ");
  sparh_put_int(w, words[0]);
  sparh_put_key(w, 1, "low");
  sparh_put_int(w, words[1]);
  sparh_put_key(w, 1, "high");
  sparh_put_int(w, words[2]);
  sparh_put(w, "}");
}

/* Where each part lies among the values of a widget. */
enum { SPARH_TONE = 0, SPARH_IMAGE = 1, SPARH_GAUGE = 2, SPARH_X = 5, SPARH_Y = 8, SPARH_SUBJECT = 11 };

static void sparh_open_widget(const sparh_host* h, sparh_writer* w, const sparh_site* site, const int64_t* values) {
  sparh_put(w, "{\"kind\": ");
  sparh_put_quoted(w, sparh_widget_names[site->number]);
  sparh_put_key(w, 1, "tone");
  sparh_put_quoted(w, sparh_string_at(h, h->game->tones, (int32_t)values[SPARH_TONE] - 1));
  sparh_put_key(w, 1, "text");
  sparh_put_quoted(w, sparh_bytes_at(h, sparh_texts_back(h, 2)));
  sparh_put_key(w, 1, "detail");
  sparh_put_quoted(w, sparh_bytes_at(h, h->last_text));
  sparh_put_key(w, 1, "image");
  sparh_put_quoted(w, sparh_text_at(h, values[SPARH_IMAGE], SPARH_AS_WRITTEN));
  sparh_put_subject(h, w, site->shape, values + SPARH_SUBJECT);
  if (site->number == SPARH_BAR || site->number == SPARH_TOKEN) sparh_put_gauge(w, "gauge", values + SPARH_GAUGE);
  if (site->number == SPARH_GRID || site->number == SPARH_TOKEN) {
    sparh_put_gauge(w, "x", values + SPARH_X);
    sparh_put_gauge(w, "y", values + SPARH_Y);
  }
  sparh_put(w, ", \"children\": [");
}

static void sparh_begin_widget(const sparh_host* h, sparh_drawing* d, const sparh_site* site, const int64_t* values) {
  const char* const text = sparh_bytes_at(h, sparh_texts_back(h, 2));
  if (site->number == SPARH_OFFER) {
    d->offer = (int32_t)values[SPARH_GAUGE];
    d->offer_depth = d->depth;
    d->had_sibling = d->has_sibling;
    if (*text != 0) sparh_take_note(d, SPARH_NOTED_TEXT, text);
    if (values[SPARH_TONE] > 1)
      sparh_take_note(d, SPARH_NOTED_TONE, sparh_string_at(h, h->game->tones, (int32_t)values[SPARH_TONE] - 1));
  } else if (site->number == SPARH_ARGUMENT) {
    sparh_take_note(d, SPARH_NOTED_NAME, text);
    sparh_writer* w = sparh_open_note(d, SPARH_NOTED_ARGUMENT);
    sparh_put(w, "{\"text\": ");
    sparh_put_quoted(w, text);
    sparh_put_subject(h, w, site->shape, values + SPARH_SUBJECT);
    sparh_put(w, "}");
    sparh_close_note(d);
    d->argument_depth = d->depth;
  } else {
    const int is_preview = d->offer >= 0 && d->depth == d->offer_depth + 1;
    if (is_preview) sparh_open_note(d, SPARH_NOTED_PREVIEW);
    sparh_put_comma(sparh_pen(d), d->has_sibling && !is_preview);
    sparh_open_widget(h, sparh_pen(d), site, values);
  }
  d->has_sibling = 0;
}

static void sparh_end_widget(sparh_drawing* d) {
  d->has_sibling = 1;
  if (d->depth == d->argument_depth) {
    d->argument_depth = -1;
  } else if (d->offer >= 0 && d->depth == d->offer_depth) {
    d->offer = -1;
    d->has_sibling = d->had_sibling;
  } else {
    sparh_put(sparh_pen(d), "]}");
    if (d->offer >= 0 && d->depth == d->offer_depth + 1) sparh_close_note(d);
  }
}

static void sparh_hear_widget(sparh_host* h, const sparh_site* site, const int64_t* values) {
  sparh_drawing* d = (sparh_drawing*)h->hearing;
  if (site->kind == SPARH_SAID) sparh_drop_texts(h, 1);
  if (site->kind == SPARH_DRAWN) {
    --d->depth;
    sparh_end_widget(d);
  }
  if (site->kind != SPARH_DRAWING) return;
  if (++d->widgets > SPARH_WIDGETS || d->depth == SPARH_WIDGET_NESTING) {
    sparh_writer* w = sparh_fail(h, GAME_LIMIT, "this view passes the limit of ");
    sparh_put_int(w, SPARH_WIDGETS);
    sparh_put(w, " widgets, or of ");
    sparh_put_int(w, SPARH_WIDGET_NESTING);
    sparh_put(w, " within one another");
    return;
  }
  sparh_begin_widget(h, d, site, values);
  sparh_drop_texts(h, 2);
  ++d->depth;
}

typedef struct sparh_noted {
  const char* bytes;
  size_t length;
} sparh_noted;

/* The next such note from `at` on. With none, its bytes are null. */
static sparh_noted sparh_next_note(const sparh_writer* notes, size_t* at, int32_t option, int32_t kind) {
  sparh_noted found = {NULL, 0};
  while (*at < notes->length && found.bytes == NULL) {
    sparh_note note;
    memcpy(&note, notes->out + *at, sizeof note);
    *at += sizeof note + note.length;
    if (note.option != option || note.kind != kind) continue;
    found.bytes = notes->out + *at - note.length;
    found.length = note.length;
  }
  return found;
}

/* Gives whether there was one. */
static int sparh_put_last_note(sparh_writer* w, const sparh_writer* notes, int32_t option, int32_t kind) {
  sparh_noted last = {NULL, 0};
  for (size_t at = 0; at < notes->length;) {
    const sparh_noted next = sparh_next_note(notes, &at, option, kind);
    if (next.bytes != NULL) last = next;
  }
  if (last.bytes != NULL) sparh_put_bytes(w, last.bytes, last.length);
  return last.bytes != NULL;
}

static void sparh_put_notes(sparh_writer* w, const sparh_writer* notes, int32_t option, int32_t kind) {
  int32_t count = 0;
  sparh_put(w, "[");
  for (size_t at = 0; at < notes->length;) {
    const sparh_noted next = sparh_next_note(notes, &at, option, kind);
    if (next.bytes == NULL) break;
    sparh_put_comma(w, count++);
    sparh_put_raw(w, next.bytes, next.length);
  }
  sparh_put(w, "]");
}

static void sparh_put_offer(const sparh_host* h, sparh_writer* w, const sparh_writer* notes, int32_t option) {
  sparh_put_option(h, w, option);
  sparh_put_key(w, 1, "text");
  sparh_quote(w);
  if (!sparh_put_last_note(w, notes, option, SPARH_NOTED_TEXT)) {
    size_t at = 0;
    const sparh_noted argument = sparh_next_note(notes, &at, option, SPARH_NOTED_NAME);
    sparh_put(w, sparh_named(h, sparh_option_at(h, option)->name, h->head->language));
    if (argument.length > 0) sparh_put(w, ": ");
    if (argument.length > 0) sparh_put_bytes(w, argument.bytes, argument.length);
  }
  sparh_quote(w);
  sparh_put_key(w, 1, "tone");
  sparh_quote(w);
  if (!sparh_put_last_note(w, notes, option, SPARH_NOTED_TONE)) sparh_put(w, sparh_string_at(h, h->game->tones, 0));
  sparh_quote(w);
  sparh_put_key(w, 1, "arguments");
  sparh_put_notes(w, notes, option, SPARH_NOTED_ARGUMENT);
  sparh_put_key(w, 1, "preview");
  sparh_put_notes(w, notes, option, SPARH_NOTED_PREVIEW);
  sparh_put(w, "}");
}

/* Gives the notes on `count` options from `first` on. */
static sparh_writer sparh_draw(sparh_host* h, int32_t player, sparh_writer* out, int32_t first, int32_t count) {
  sparh_drawing d = {0};
  d.out = out;
  d.offer = d.argument_depth = -1;
  d.first = first;
  d.end = first + count;
  d.notes = sparh_scratch(h);
  h->hear = sparh_hear_widget;
  h->hearing = &d;
  sparh_call_aside(h, h->program->view, player);
  h->hear = NULL;
  h->hearing = NULL;
  return d.notes;
}

static void sparh_put_view(sparh_host* h, sparh_writer* w, int32_t player) {
  const int32_t options = sparh_is_choosing(h, player) ? sparh_option_count(h) : 0;
  sparh_writer nowhere = sparh_write_to(NULL, 0);
  int32_t count = options;
  sparh_put(w, "{\"widgets\": [");
  sparh_writer notes = sparh_draw(h, player, w, 0, count);
  sparh_put(w, "], \"offers\": [");
  for (int32_t first = 0; first < options && h->failure == GAME_OK;) {
    if (sparh_fits(&notes)) {
      for (const int32_t end = first + count; first < end && first < options; ++first)
        sparh_put_offer(h, w, &notes, first);
    } else if (count > 1) {
      count = (int32_t)spar_max(1, (int64_t)((size_t)count * notes.capacity / notes.length / 2));
    } else {
      sparh_writer* error = sparh_fail(h, GAME_LIMIT, "what the view shows of one option passes the limit of ");
      sparh_put_int(error, (int64_t)notes.capacity);
      sparh_put(error, " bytes");
    }
    if (first < options) notes = sparh_draw(h, player, &nowhere, first, count);
  }
  sparh_put(w, "]}");
}

GAME_API int32_t game_view_json(game_run* run, int32_t player, char* out, size_t capacity) {
  sparh_host h;
  sparh_open(&h, run);
  sparh_writer w = sparh_write_to(out, capacity);
  const sparh_ratio given = {player, 1};
  if (sparh_is_at_stop(&h) && sparh_is_within(&h, "player", given, 0, h.game->players.count))
    sparh_put_view(&h, &w, player);
  return sparh_close_text(&h, &w);
}

#endif
