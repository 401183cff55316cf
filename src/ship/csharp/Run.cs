// One game in progress.
namespace Spar.Game {
  using global::System;
  using global::System.Collections.Generic;

  public enum RunStatus { Unstarted, Choosing, Paused, Over }

  /// <summary>Use each run on one thread at a time. Different runs share nothing that changes.</summary>
  public sealed class Run : IDisposable {
    /// <summary>The shared library that holds the rules, or "__Internal" if they are linked statically.</summary>
    public const string LibraryName = SparNative.library;

    // As snprintf does.
    delegate int Writer(byte[] output, UIntPtr capacity);

    readonly SparMemory memory = new SparMemory();
    byte[] buffer = new byte[4096];

    public Run() {
      if (SparNative.game_fingerprint() != SparNative.fingerprint)
        throw SparException.BadArgument("the library " + LibraryName + " is from another export: build it again");
      memory.Allocate(checked((int)SparNative.game_run_size().ToUInt32()));
      State = new GameState(this);
      Entities = new GameEntities(this);
      Tables = new GameTables(this);
      Rules = new GameRules(this);
    }

    public void Dispose() => memory.Dispose();

    /// <summary>The variables, as they are when each is read.</summary>
    public GameState State { get; }
    public GameEntities Entities { get; }
    public GameTables Tables { get; }
    /// <summary>Those that change nothing and roll no dice.</summary>
    public GameRules Rules { get; }

    /// <summary>The default scenario. A `run` of a seed, from 1, is the one that `spar sim` plays.</summary>
    public void Start(long seed = 1, long run = 1, bool stopAtPauses = false) =>
        Begin(null, null, seed, run, stopAtPauses);

    public void Start(Scenario scenario, long seed = 1, long run = 1, bool stopAtPauses = false) {
      SparCodec.Given(scenario, nameof(scenario));
      Begin(scenario.name, scenario.Parameters().ToString(), seed, run, stopAtPauses);
    }

    /// <summary>By names that are known only as the program runs. `parameters` is an object, or null.</summary>
    public void Start(string scenario, Value parameters, long seed = 1, long run = 1, bool stopAtPauses = false) =>
        Begin(scenario, parameters?.ToString(), seed, run, stopAtPauses);

    /// <summary>Of texts and views. It lasts through starts and loads.</summary>
    public void SetLanguage(string code) => Check(SparNative.game_set_language(memory, Utf8(code, nameof(code))));

    public RunStatus Status => (RunStatus)SparNative.game_status(memory);

    /// <summary>Null before any start.</summary>
    public string ScenarioName => Copied(SparNative.game_scenario(memory));

    /// <summary>Who is to choose. Null anywhere but at a choice.</summary>
    public Player? Player => Named(Ids.Player, SparNative.game_player_name(memory));
    /// <summary>Null until the game is over.</summary>
    public Outcome? Outcome => Named(Ids.Outcome, SparNative.game_outcome(memory));

    /// <summary>0 anywhere but at a choice. Options count from 0.</summary>
    public int OptionCount => SparNative.game_option_count(memory);
    public string Label(int option) => Text((output, size) => SparNative.game_label(memory, option, output, size));

    /// <summary>Each is of the class of its name, which has its arguments.</summary>
    public IReadOnlyList<Option> Options() {
      Value offered = Json((output, size) => SparNative.game_options_json(memory, output, size));
      var options = new List<Option>(offered.Count);
      foreach (Value option in offered.items)
        options.Add(SparClasses.OfOption(this, option["name"].AsText(), options.Count, option));
      return options;
    }

    /// <summary>Each way to choose goes on to the next stop, and gives the option that was taken.</summary>
    public int Choose(int option) => Check(SparNative.game_choose(memory, option));

    /// <summary>The option must be on offer now, and in the place where it was listed.</summary>
    public int Choose(Option option) {
      SparCodec.Given(option, nameof(option));
      if (Status != RunStatus.Choosing || (option.Index < OptionCount && Label(option.Index) == option.Label))
        return Choose(option.Index);
      throw SparException.BadArgument("`" + option.Label + "` is an option of another choice");
    }

    public int Choose(string label) => Check(SparNative.game_choose_label(memory, Utf8(label, nameof(label))));
    /// <summary>One of `Policies`, or null for the game's default.</summary>
    public int ChooseBy(string policy = null) => Check(SparNative.game_choose_by(memory, SparNative.ToUtf8(policy)));
    /// <summary>Goes on from a pause.</summary>
    public void Resume() => Check(SparNative.game_resume(memory));

    /// <summary>What happened since the stop before this one: nothing, after a restore or a load.</summary>
    public IReadOnlyList<GameEvent> Events() =>
        SparCodec.ReadList(Json((output, size) => SparNative.game_events_json(memory, output, size)), GameEvent.From);

    /// <summary>The same events. While it has one, the listener may read the state as it was at that event.</summary>
    public void ForEachEvent(Action<GameEvent> listener) =>
        Check(new SparTelling(SparCodec.Given(listener, nameof(listener)), Events()).Tell(memory));

    /// <summary>The screen for a player, or for whoever is to choose.</summary>
    public View View(Player? player = null) {
      int seat = player == null ? 0 : Ids.Player.PlaceOf(player.Value) + 1;
      return new View(Json((output, size) => SparNative.game_view_json(memory, seat, output, size)));
    }

    public RunResults Results() =>
        new RunResults(Json((output, size) => SparNative.game_results_json(memory, output, size)));

    /// <summary>A path such as `hero.hp`, `enemies[0]` or `Card.Strike.cost`. "" gives every variable.</summary>
    public Value Read(string path) {
      byte[] bytes = Utf8(path, nameof(path));
      return Json((output, size) => SparNative.game_read_json(memory, bytes, output, size));
    }

    /// <summary>As it is stored: a decimal in ten-thousandths, a row or a member from 1, a list as its count.</summary>
    public long ReadNumber(string path) {
      long number;
      Check(SparNative.game_read_number(memory, Utf8(path, nameof(path)), out number));
      return number;
    }

    /// <summary>One of `Rules`, by its name. `arguments` is a list, an object by name, or null.</summary>
    public Value Call(string rule, Value arguments = null) {
      byte[] name = Utf8(rule, nameof(rule));
      byte[] given = SparNative.ToUtf8(arguments?.ToString());
      return Json((output, size) => SparNative.game_call_json(memory, name, given, output, size));
    }

    /// <summary>The `state` and the entities as words, for a learner to observe. Their count is fixed for a scenario.</summary>
    public int[] Position() {
      var words = new int[Check(SparNative.game_position(memory, null, UIntPtr.Zero))];
      Check(SparNative.game_position(memory, words, SizeOf(words.Length)));
      return words;
    }

    /// <summary>It is quick, and fits only these very rules.</summary>
    public byte[] Snapshot() {
      var snapshot = new byte[Check(SparNative.game_snapshot(memory, null, UIntPtr.Zero))];
      Check(SparNative.game_snapshot(memory, snapshot, SizeOf(snapshot.Length)));
      return snapshot;
    }

    public void Restore(byte[] snapshot) =>
        Check(SparNative.game_restore(memory, snapshot, SizeOf(SparCodec.Given(snapshot, nameof(snapshot)).Length)));

    /// <summary>A replay, which is the file to keep. Every export and `spar` itself read it.</summary>
    public string Save() => Text((output, size) => SparNative.game_save(memory, output, size));

    public void Load(string replay, bool stopAtPauses = false) {
      byte[] bytes = SparNative.ToUtf8(SparCodec.Given(replay, nameof(replay)), ErrorCode.BadReplay);
      Check(SparNative.game_load(memory, bytes, SizeOf(bytes.Length - 1), stopAtPauses ? 1 : 0));
    }

    static UIntPtr SizeOf(int count) => new UIntPtr((uint)count);
    static byte[] Utf8(string text, string parameter) => SparNative.ToUtf8(SparCodec.Given(text, parameter));

    void Begin(string scenario, string parameters, long seed, long run, bool stopAtPauses) {
      Check(SparNative.game_start(memory, SparNative.ToUtf8(scenario), seed, run, SparNative.ToUtf8(parameters),
                                  stopAtPauses ? 1 : 0));
    }

    int Check(int result) {
      if (result < 0) throw new SparException((ErrorCode)result, Copied(SparNative.game_error(memory)));
      return result;
    }

    // The text may lie in the run's memory, which a finalizer must not free meanwhile.
    string Copied(IntPtr text) {
      string copy = SparNative.FromUtf8(text);
      GC.KeepAlive(memory);
      return copy;
    }

    T? Named<T>(IdTable<T> ids, IntPtr name) where T : struct =>
        name == IntPtr.Zero ? (T?)null : ids.Parse(Copied(name));

    string Text(Writer write) {
      for (;;) {
        int length = Check(write(buffer, SizeOf(buffer.Length)));
        if (length < buffer.Length) return SparNative.FromUtf8(buffer, length);
        buffer = new byte[checked(length + length / 2)];
      }
    }

    Value Json(Writer write) => SparJson.Parse(Text(write));
  }
}
