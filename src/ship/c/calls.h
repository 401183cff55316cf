/* Calls a rule for the host. */
#ifndef SPARH_CALLS_H
#define SPARH_CALLS_H

typedef struct sparh_question {
  const sparh_rule* rule;
  sparh_writer* answer;
} sparh_question;

static void sparh_hear_answer(sparh_host* h, const sparh_site* site, const int64_t* values) {
  const sparh_question* question = (const sparh_question*)h->hearing;
  const sparh_rule* rule = question->rule;
  if (site->kind == SPARH_SAID) sparh_drop_texts(h, 1);
  if (site->kind != SPARH_ANSWERED) return;
  const sparh_words words =
      rule->answers_in_memory ? sparh_in_memory(h->memory + h->program->transfer) : sparh_reported(values);
  if (rule->result == 0) sparh_put_quoted(question->answer, sparh_bytes_at(h, h->last_text));
  if (rule->result != 0) sparh_put_value(h, question->answer, rule->result, words, SPARH_BY_ID);
}

static void sparh_ask(sparh_host* h, sparh_question question, sparh_json arguments) {
  const sparh_shape* record = sparh_shape_at(h, question.rule->arguments);
  const sparh_input input = {sparh_chars(h, question.rule->name), arguments, h->memory + h->program->transfer};
  const int32_t room_used = h->head->game.room_used;
  const int is_in_order = sparh_peek(arguments) == '[' && sparh_count(arguments) <= record->parts.count;
  if (!is_in_order && sparh_peek(arguments) != '{' && !sparh_is_absent(arguments)) {
    sparh_writer* w = sparh_fail(h, GAME_BAD_ARGUMENT, "");
    sparh_put_name(w, input.name);
    sparh_put(w, " takes its arguments as an object, or as an array of ");
    sparh_put_int(w, record->parts.count);
  }
  sparh_zero(input.out, record->words);
  sparh_take_fields(h, record, input, "argument");
  h->hear = sparh_hear_answer;
  h->hearing = &question;
  if (h->failure == GAME_OK) sparh_call_aside(h, question.rule->entry, 0);
  h->hear = NULL;
  h->hearing = NULL;
  h->head->game.room_used = room_used;
}

GAME_API int32_t game_call_json(game_run* run, const char* rule, const char* arguments, char* out, size_t capacity) {
  sparh_host h;
  sparh_open(&h, run);
  sparh_writer w = sparh_write_to(out, capacity);
  if (!sparh_is_at_stop(&h)) return sparh_close_text(&h, &w);
  const int32_t at =
      sparh_require(&h, sparh_by_string(h.program->rules, sizeof(sparh_rule)), "pure rule", rule != NULL ? rule : "");
  const sparh_json given = sparh_parse(&h, arguments, arguments != NULL ? strlen(arguments) : 0, "the arguments");
  if (h.failure != GAME_OK) return sparh_close_text(&h, &w);
  const sparh_question question = {SPARH_AT(&h, sparh_rule, h.program->rules, at), &w};
  sparh_ask(&h, question, given);
  return sparh_close_text(&h, &w);
}

#endif
