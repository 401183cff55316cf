/* A game as the runtime reads it: a pool where these structs lie, the numbers that may be large, and texts
   that end in 0.
   ship/pack.cpp writes them. The runtime is the files that ship/c/runtime.h lists, which know no game.

   Whoever embeds it defines game_run, and then sparh_rules_of() and sparh_words_of(). */
#ifndef SPARH_TABLES_H
#define SPARH_TABLES_H

#include <stdint.h>

/* An export narrows it where all of its pool fits. */
#ifndef SPARH_CELL
#define SPARH_CELL int32_t
#endif
typedef SPARH_CELL sparh_cell;

typedef sparh_cell sparh_string; /* Where it starts among the strings. Equal ones have one place. */
typedef sparh_cell sparh_name;   /* In the pool: a string as it is written, then one for each language. */
typedef sparh_cell sparh_ref;    /* A struct in the pool, or 0 for none. */
typedef sparh_cell sparh_number; /* Among the numbers, or 0 for none. */

typedef struct sparh_list {
  sparh_cell start, count;
} sparh_list;

/* The words of the ledger that ir/program.h fixes. */
enum {
  SPARH_SUSPENDED,
  SPARH_ANSWER,
  SPARH_STOP,
  SPARH_PLAYER,
  SPARH_OPTION_COUNT,
  SPARH_DECISIONS,
  SPARH_MAX_DECISIONS,
  SPARH_PAUSES,
  SPARH_MAX_PAUSES,
  SPARH_STEPS,
  SPARH_STREAMS
};

/* These repeat base/limits.h, but for the last two. */
enum {
  SPARH_DEPTH = 100,
  SPARH_NESTING = 200,
  SPARH_CAPACITY = 4096,
  SPARH_TEXT_BYTES = 10000,
  SPARH_WIDGETS = 100000,
  SPARH_WIDGET_NESTING = 32,
  SPARH_SCALE = 10000,
  SPARH_TEXT_ROOM = 49152,
  SPARH_OFFER_ROOM = 32768
};

/* As in base/widgets.h. */
enum { SPARH_GRID = 4, SPARH_BAR = 8, SPARH_TOKEN = 9, SPARH_OFFER = 10, SPARH_ARGUMENT = 11 };

/* As in report/replay_file.h. */
enum { SPARH_REPLAY_VERSION = 1, SPARH_UNWRITTEN_DECISIONS = 10000, SPARH_UNWRITTEN_PAUSES = 100000 };

/* As in ir::Shape. */
enum {
  SPARH_INT,
  SPARH_BOOL,
  SPARH_DECIMAL,
  SPARH_FRACTION,
  SPARH_TEXT,
  SPARH_NAMED,
  SPARH_ENTITY,
  SPARH_RECORD,
  SPARH_FLAGGED,
  SPARH_LIST,
  SPARH_BAG,
  SPARH_PLACED
};

typedef struct sparh_shape {
  sparh_cell kind;
  sparh_name name;
  sparh_cell words, capacity;
  sparh_number range; /* The low end, then the high. */
  sparh_cell is_map, is_brief;
  sparh_ref element;
  sparh_list parts; /* A record's sparh_field, members' names, or the variables that name entities as sparh_stored. */
  sparh_list kinds; /* Of an entity: sparh_stored. */
} sparh_shape;

typedef struct sparh_field {
  sparh_string name;
  sparh_ref shape;
  sparh_number usual; /* A brief record leaves it out if it has this word. */
  sparh_number fallback;
} sparh_field;

typedef struct sparh_stored {
  sparh_name name;
  sparh_ref shape;
  sparh_cell start;
} sparh_stored;

typedef struct sparh_piece {
  sparh_string text;
  sparh_ref shape;
  sparh_cell hides_none;
} sparh_piece;

enum {
  SPARH_FAULT,
  SPARH_TOO_DEEP,
  SPARH_CHOICE,
  SPARH_PAUSE,
  SPARH_CHOSEN,
  SPARH_EMITTED,
  SPARH_ANSWERED,
  SPARH_SHOWN,
  SPARH_WORDED,
  SPARH_LISTED,
  SPARH_SAID,
  SPARH_DRAWING,
  SPARH_DRAWN
};

typedef struct sparh_site {
  sparh_cell kind;
  sparh_cell number;  /* A fault's line, a choice's stride, an event's number, a count of texts, or a kind of widget. */
  sparh_string text;  /* A fault's file, or what joins a list. */
  sparh_ref shape;    /* Of an event, of what is shown, or of a widget's subject. */
  sparh_list message; /* sparh_piece: a fault's text, a rule that goes too deep, or the label of what was chosen. */
} sparh_site;

/* As in Phrase. */
enum { SPARH_WORDS, SPARH_VALUE, SPARH_PERCENT, SPARH_SIGNED, SPARH_PLURAL, SPARH_PARTICLE };

typedef struct sparh_phrase {
  sparh_cell kind, value;
  sparh_string forms[2];
} sparh_phrase;

typedef struct sparh_text {
  sparh_name name;
  sparh_cell placeholders;
  sparh_cell wordings; /* If it has any placeholder. In the pool: a list of sparh_phrase for each language. */
} sparh_text;

typedef struct sparh_option {
  sparh_name name;
  sparh_ref arguments;
  sparh_list label;
} sparh_option;

typedef struct sparh_table {
  sparh_ref rows;
  sparh_list columns;
} sparh_table;

/* As in ir::Reflection. */
typedef struct sparh_holder {
  sparh_ref entity, traits;
  sparh_list fields;
  sparh_cell roster, is_listed;
  sparh_list dense; /* Pairs of a trait and a place. */
  sparh_cell slots, slot_capacity, slot_words;
} sparh_holder;

typedef struct sparh_rule {
  sparh_string name;
  sparh_cell entry;
  sparh_ref arguments, result;
  sparh_cell answers_in_memory;
} sparh_rule;

typedef struct sparh_metric {
  sparh_string name;
  sparh_cell ledger, scale;
  sparh_cell divisor, divisor_scale; /* Of a ratio. Otherwise the first is -1. */
} sparh_metric;

/* A scenario, or the preparation. Its memory ends where the data starts. */
typedef struct sparh_program {
  sparh_string name;
  sparh_cell ledger, options, transfer, words;
  sparh_cell set_up, start, finish, view;
  sparh_cell chain, advice, stride, supposing, result; /* In the ledger, or -1. */
  sparh_ref result_shape;
  sparh_cell state_words;
  sparh_list sites;   /* sparh_ref */
  sparh_list streams; /* Among the numbers: the two halves of each. */
  sparh_list choices; /* sparh_option */
  sparh_list policies, usual_policies;
  sparh_list variables, parameters, tables, holders, rules, metrics;
} sparh_program;

typedef struct sparh_outcome {
  sparh_string name, worths; /* The second is JSON. */
} sparh_outcome;

typedef struct sparh_preparation {
  sparh_cell entry;
  sparh_string table;
  sparh_list rows; /* sparh_string */
} sparh_preparation;

/* At the start of the pool. */
typedef struct sparh_game {
  sparh_string name;
  sparh_list settings, overlays, languages, players, tones; /* sparh_string */
  sparh_name no, yes;
  sparh_list outcomes, texts;
  sparh_list symbols;  /* Among the numbers: the characters past ASCII in its texts that are not letters. */
  sparh_list programs; /* The scenarios, and then the preparation if it has any steps. */
  sparh_list preparations;
  sparh_list lists; /* In the data, as sparh_list. */
  sparh_cell scenarios, usual_scenario;
} sparh_game;

/* At the start of the numbers. */
typedef struct sparh_sizes {
  int32_t fingerprint[2];
  int32_t max_decisions, max_pauses;
  int32_t parameter_words, room, data_words; /* The data starts with the parameters, and ends with the room. */
  /* Where the parts of a run lie, in words. */
  int32_t data_at, blocks_at, block_words, history_at, scratch_at, scratch_words, texts_at, run_words;
} sparh_sizes;

/* What a run starts with. Its size is a whole number of words. */
typedef struct sparh_progress {
  int32_t status, scenario, flags;
  int32_t seed[2], number[2];
  int32_t max_decisions, max_pauses;
  int32_t room_used, choices, pauses;
} sparh_progress;

typedef struct sparh_move {
  int32_t answer; /* An option from 1. To go on from a pause, 1, and to start, 0. */
  int32_t policy; /* From 1, if one is to give the answer. */
} sparh_move;

typedef struct sparh_head {
  sparh_progress game;
  int32_t language;
  /* The last move can be made again from one of two blocks, to tell of its events. */
  int32_t has_events, block, is_telling;
  sparh_move move;
  char error[1024];
} sparh_head;

struct SparMachine;

typedef struct sparh_rules {
  const sparh_cell* pool;
  const int32_t* numbers;
  const char* strings;
  const int32_t* data; /* Up to the room. */
  void (*call)(void* context, int32_t program, int32_t entry, struct SparMachine* machine);
  void* context;
} sparh_rules;

#endif
