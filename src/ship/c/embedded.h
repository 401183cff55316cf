/* Joins the runtime to an export's own tables and programs, which come before this. */
static sparh_rules sparh_rules_of(const game_run* run) {
  sparh_rules rules = {0};
  rules.pool = sparh_pool;
  rules.numbers = sparh_numbers;
  rules.strings = (const char*)sparh_strings;
  rules.data = sparh_data;
  rules.call = sparh_call_program;
  (void)run;
  return rules;
}

static int32_t* sparh_words_of(const game_run* run) { return (int32_t*)run->storage.words; }

GAME_API size_t game_run_size(void) { return sizeof(game_run); }

GAME_API uint64_t game_fingerprint(void) {
  uint64_t fingerprint = 0;
  memcpy(&fingerprint, ((const sparh_sizes*)sparh_numbers)->fingerprint, sizeof fingerprint);
  return fingerprint;
}
