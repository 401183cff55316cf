/* Plays a game. Every function takes a game_run, which must start out as zeros and holds no pointer: a copy of it is a
   second game. Nothing allocates, and games on different threads share nothing that changes.

   A result under 0 is an error: game_error() says why, and the game is as it was. Texts are UTF-8.
   A function with `out` and `capacity` writes as snprintf does, and gives the whole length without the final 0. */
#ifndef GAME_INTERFACE_H
#define GAME_INTERFACE_H

#include <stddef.h>
#include <stdint.h>

#ifndef GAME_API
#define GAME_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct game_run game_run;

enum {
  GAME_OK = 0,
  GAME_BAD_ARGUMENT = -1, /* No such scenario, parameter, option, policy, language, path or rule, or a bad value. */
  GAME_BAD_MOMENT = -2,   /* It cannot be done at this point, such as choosing once the game is over. */
  GAME_FAULT = -3,        /* The rules went wrong, as by an overflow. */
  GAME_BAD_SNAPSHOT = -4,
  GAME_BAD_REPLAY = -5,
  GAME_LIMIT = -6
};

enum { GAME_UNSTARTED, GAME_CHOOSING, GAME_PAUSED, GAME_OVER };

/* For `flags`. Without it, a game runs through each `pause` of its rules. */
enum { GAME_STOP_AT_PAUSES = 1 };

enum { GAME_CHOSEN, GAME_EMITTED, GAME_SAID };

/* It lasts only for the call that it is given to. */
typedef struct game_event {
  int32_t kind;          /* GAME_CHOSEN, GAME_EMITTED or GAME_SAID. */
  int32_t number;        /* Of the player, the event or the tone, from 1. */
  const char* name;      /* Of that player, event or tone. */
  const char* text;      /* The option's label, nothing, or what is said. */
  const int64_t* fields; /* Of an event: its arguments, laid out as its struct. */
} game_event;

GAME_API const char* game_error(const game_run* run);

/* A null `scenario` is the default. Run `number` of a seed, from 1, is the one that `spar sim` plays. `params` is
   null, or a JSON object of parameters by name. */
GAME_API int32_t game_start(game_run* run, const char* scenario, int64_t seed, int64_t number, const char* params,
                            int32_t flags);
/* Of texts and views. It lasts through starts and loads. */
GAME_API int32_t game_set_language(game_run* run, const char* code);

GAME_API int32_t game_status(game_run* run);
/* Its name, which a load or a restore may change. Null before any start. */
GAME_API const char* game_scenario(game_run* run);
/* Who is to choose, from 1, and their name. 0 and null anywhere but at a choice. */
GAME_API int32_t game_player(game_run* run);
GAME_API const char* game_player_name(game_run* run);
/* 0 anywhere but at a choice. Options count from 0. */
GAME_API int32_t game_option_count(game_run* run);
GAME_API int32_t game_label(game_run* run, int32_t option, char* out, size_t capacity);
/* [{"label": "play(Strike, snail)", "name": "play", "arguments": {"card": "Strike", "target": "Fighter#2"}}] */
GAME_API int32_t game_options_json(game_run* run, char* out, size_t capacity);

/* These three go on to the next stop, and give the option that was taken. A null `policy` is the game's default. */
GAME_API int32_t game_choose(game_run* run, int32_t option);
GAME_API int32_t game_choose_label(game_run* run, const char* label);
GAME_API int32_t game_choose_by(game_run* run, const char* policy);
/* Goes on from a pause. */
GAME_API int32_t game_resume(game_run* run);

/* What happened since the stop before this one: nothing, after a restore or a load. An event that a `before` handler
   cancels is left out. `listener` may read the state, as it was at that event. It must return: never throw or jump out
   of it. */
GAME_API int32_t game_events(game_run* run, void (*listener)(void* user, const game_event* event), void* user);
/* [{"kind": "chosen", "player": "player", "label": "play(Strike, snail)"},
    {"kind": "emitted", "name": "hit", "fields": {"target": "Fighter#2", "amount": 6}},
    {"kind": "said", "text": "Snail takes 6.", "tone": "plain"}] */
GAME_API int32_t game_events_json(game_run* run, char* out, size_t capacity);
/* The screen for a player, or with 0 for whoever is to choose: {"widgets": [...], "offers": [...]}. Only the player who
   is to choose gets offers. */
GAME_API int32_t game_view_json(game_run* run, int32_t player, char* out, size_t capacity);

/* A path such as `hero.hp`, `enemies[0]`, `hand` or `Card.Strike.cost`. The empty path gives every variable. */
GAME_API int32_t game_read_json(game_run* run, const char* path, char* out, size_t capacity);
/* As it is stored: a decimal in ten-thousandths, and a row, member or entity from 1 or 0 for none, and a list as its
 * count. */
GAME_API int32_t game_read_number(game_run* run, const char* path, int64_t* number);
/* Works out a rule that changes nothing and rolls no dice. `arguments` is null, a JSON array, or an object by name. */
GAME_API int32_t game_call_json(game_run* run, const char* rule, const char* arguments, char* out, size_t capacity);
/* The `state` and the entities as 32-bit words, for a learner to observe. It gives their count, which is fixed for a
   scenario. */
GAME_API int32_t game_position(game_run* run, int32_t* out, size_t capacity);

/* For the structs of rows and events. Tables count from 0, and rows from 1. It gives the count of words. */
GAME_API int32_t game_row_words(game_run* run, int32_t table, int32_t row, int32_t* out, size_t capacity);
/* What a word of such a struct stands for, or null. A list is its count, then its items. Both last until the next
   start, restore or load. */
GAME_API const char* game_text_at(game_run* run, int64_t text);
GAME_API const int32_t* game_list_at(game_run* run, int64_t place);

/* Null until the game is over. */
GAME_API const char* game_outcome(game_run* run);
/* {"outcome": "win", "worths": {"player": 1}, "decisions": 31, "pauses": 0, "metrics": {"turns": 8}, "result": null} */
GAME_API int32_t game_results_json(game_run* run, char* out, size_t capacity);

/* A snapshot is quick, and fits only these very rules. It gives its size, and writes nothing if that does not fit. */
GAME_API int32_t game_snapshot(game_run* run, void* out, size_t capacity);
GAME_API int32_t game_restore(game_run* run, const void* snapshot, size_t size);
/* A replay is the file to keep. Every export and `spar` itself read it. */
GAME_API int32_t game_save(game_run* run, char* out, size_t capacity);
GAME_API int32_t game_load(game_run* run, const char* replay, size_t length, int32_t flags);

#ifdef __cplusplus
}
#endif

#endif
