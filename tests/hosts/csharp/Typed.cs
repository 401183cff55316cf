// Tests the typed interface on the game in keep/, in a culture that writes numbers and capitals in its own way.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using Spar.Keep;
using static Checks;

static class Typed {
  static int Main() {
    var culture = new CultureInfo("tr-TR");
    culture.NumberFormat.NegativeSign = "~";
    CultureInfo.CurrentCulture = culture;
    foreach (Action<Run> test in new Action<Run>[] {Tables, Parameters, State, Entities, Rules, Options, Events,
                                                    Listeners, Views, Results, Saves, Errors}) {
      using (var run = new Run()) test(run);
    }
    Values();
    return Finish();
  }

  static void Fails(ErrorCode code, string words, Action action, [CallerLineNumber] int line = 0) {
    SparException error = Throws<SparException>(action, line);
    Same(error?.Code, code, line);
    if (error != null) Same(error.Message.Contains(words) ? words : error.Message, words, line);
  }

  static void Tables(Run run) {
    SpellRow flood = run.Tables.Spell[Spell.Flood];
    Same(flood.Row, Spell.Flood);
    Same(flood.Cost, 3);
    Same(flood.Note, "Wet");
    Same(run.Tables.Spell[Spell.Spark].Note, null);
    Lists(flood.Tags, "Water Fire");
    Same(flood.Against[Element.Fire], 1m);
    Lists(run.Tables.Spell.Select(row => $"{row.Row.Id()}:{row.Dear}"), "spark:False flood:True");
    Lists(run.Tables.Stair.Select(row => $"{row.Row}:{row.Id}"), "N10:10 N5:5");
    run.Start(new SiegeScenario { Budget = 3 }, 1);
    Same(run.Tables.Spell[Spell.Flood].Dear, false);
    Lists(Ids.Element, "Fire Water");
    Same(Ids.Spell.Parse("flood"), Spell.Flood);
    Fails(ErrorCode.BadArgument, "Spell has no `Flood`", () => Ids.Spell.Parse("Flood"));
    Fails(ErrorCode.BadArgument, "Spell has no 0", () => default(Spell).Id());
  }

  static void Parameters(Run run) {
    var charms = new[] {new Charm(Element.Fire), new Charm(Element.Water, -2.25m, ward: null)};
    var siege = new SiegeScenario { Start = charms, Cry = "-", Fortune = null };
    Same(siege.Start[1], charms[1]);
    Same(siege.Budget, null);
    run.Start(siege, 1);
    Same(run.State.Charms[0].Power, 1.5m);
    Same(run.State.Charms[0].Ward, Element.Water);
    Same(run.State.Charms[1] == charms[1] && run.State.Charms[0] != charms[1], true);
    Same(new HashSet<Charm>(run.State.Charms).Contains(new Charm(Element.Fire, 1.50m)), true);
    Same(run.State.Motto, "-");
    Same(run.State.Luck, null);
    run.Start(new SiegeScenario { Cry = null }, 1);
    Same(run.State.Motto, "Ho");
    Same(run.State.Luck, 3);
    run.Start("siege", Value.EmptyObject.With("fortune", -4), 1);
    Same(run.State.Luck, -4);
    Fails(ErrorCode.BadArgument, "from 0 to 9", () => run.Start(new DuelScenario { Budget = 10 }, 1));
    Fails(ErrorCode.BadArgument, "four places",
          () => run.Start(new SiegeScenario { Start = new[] {new Charm(Element.Fire, 0.00001m)} }, 1));
    Throws<ArgumentNullException>(() => siege.Start = new Charm[] {null});
    Same(run.State.Luck, -4);
  }

  static void State(Run run) {
    run.Start(seed: 1);
    Lists(run.State.Pouch, "Fire Water");
    Same(run.State.Stacks(GameTrait.Fog), 1);
    Unit before = run.State.Foes[0];
    run.Choose("cast(spark, spark)");
    Same(before.Hp, 4);
    Same(run.State.Foes[0].Hp, 2);
    Same(run.State.Uses[Element.Fire], 2);
    Same(run.Read("foes[1]")["traits"]["Burn"].AsInt(), 2);
    Same(run.ReadNumber("foes"), 2);
    Same(run.Position().Contains(9), true);
  }

  static void Entities(Run run) {
    run.Start(seed: 1);
    Lists(run.Entities.Unit.Select(unit => unit.Ref), "Unit#1 Unit#2 Unit#3");
    Same(run.Entities.Unit.Count, 3);
    Same(run.State.Spark.Ref, run.State.Hero.Ref);
    Same(run.Entities.Unit.Find(new Ref<Unit>("Unit#2")).Hp, 4);
    Same(run.Entities.Unit.Find(new Ref<Unit>("nobody")), null);
    Unit second = run.Entities.Unit.Find(run.State.Pair.First);
    Same(second.Spell, Spell.Spark);
    Same(second.Stacks(UnitTrait.Burn), 2);
    Same(second.Traits[UnitTrait.Burn], 2);
    Same(run.State.Hero.Stacks(UnitTrait.Burn), 0);
    Same(run.State.Pair.Count, null);
    Same(run.Entities.Door.Find(new Ref<Door>("Door#1")).Id, 7);
    Same(run.Entities.Door.Find(new Ref<Door>("Unit#1")), null);
  }

  static void Rules(Run run) {
    run.Start(seed: 1);
    Same(Math.Round(run.Rules.Third(-4), 20), Math.Round(-4m / 3, 20));
    Same(run.Rules.Third(6), 2);
    Same(run.Call("scaled", Value.ListOf("1/3", 3)).AsDouble(), 0.25);
    Same(run.Rules.Scaled(0.5m, by: 1.5m), 1.5m);
    Same(run.Rules.Scaled(new SparFraction(1, -3), 9, 1), -3);
    Same(run.Rules.Scaled(0.50000000000000000000m, 4, 1), 2);
    Same(run.Rules.Scaled(3), 1.5m);
    Same(run.Rules.WardOf(new Charm(Element.Fire, ward: null)), null);
    Same(run.Rules.Total(new List<int> {1, 2, -9}), -6);
    Same(run.Rules.Total(), 0);
    Same(run.Rules.WeightOf(new Dictionary<Element, int> {{Element.Fire, 1}, {Element.Water, 5}}), 5);
    Same(run.Rules.HpOf(run.State.Foes[1]), 9);
    Same(run.Rules.HpOf(null), null);
    Same(run.Rules.UnitAlive(run.State.Hero), true);
    Same(run.Rules.CharmStrong(new Charm(Element.Fire, 3)), true);
    Same(run.Rules.Greeting(), "Hello, friend.");
    Same(run.Rules.Greeting(new string('가', 3000)).Length, 3008);
    Same(run.Call("square", Value.ListOf(5)).AsInt(), 25);
    Fails(ErrorCode.Fault, "keep/rules.spar", () => run.Rules.Square(100000));
    Throws<ArgumentNullException>(() => run.Rules.Greeting(null));
  }

  static void Options(Run run) {
    run.Start(new DuelScenario(), 1);
    byte[] duel = run.Snapshot();
    Option stale = run.Options()[0];
    run.Start(seed: 1);
    Same(run.Player, Player.Right);
    Same(run.OptionCount, 5);
    Same(run.Label(4), "gamble");
    Same(run.Options()[4] is GambleOption, true);
    Fails(ErrorCode.BadArgument, "of another choice", () => run.Choose(stale));
    var cast = run.Options().OfType<SiegeCastOption>().Last();
    Same(cast.Spell, Spell.Flood);
    Same(cast.Target, run.State.Foes[1].Ref);
    Same(run.Choose(cast), 3);
    run.Restore(duel);
    Same(run.ScenarioName, "duel");
    Same(((DuelCastOption)run.Options()[1]).Element, Element.Water);
    run.ChooseBy(Policies.Random);
    Same(run.Outcome, Outcome.Loss);
  }

  static void Events(Run run) {
    run.SetLanguage("ko");
    run.Start(seed: 1, stopAtPauses: true);
    run.Choose(1);
    IReadOnlyList<GameEvent> events = run.Events();
    Same(((ChosenEvent)events[0]).Player, Player.Right);
    var hit = (HitEvent)events[1];
    Same($"{hit.Who} {hit.Amount} {hit.Name_} {hit.Name}", "Unit#3 1 zap hit");
    Same(((SaidEvent)events[3]).Text, "끝.");
    Same(((SaidEvent)events[3]).Tone, Tone.Good);
    Same(run.Status, RunStatus.Paused);
    Same(run.Player, null);
    run.Resume();
    Same(run.Status, RunStatus.Choosing);
  }

  static void Listeners(Run run) {
    run.Start(seed: 1);
    run.Choose(1);
    byte[] before = run.Snapshot();
    var seen = new List<int>();
    run.ForEachEvent(happening => {
      GC.Collect();
      seen.Add(run.State.Foes[1].Hp);
    });
    Lists(seen, "9 8 7 7");
    Fails(ErrorCode.BadMoment, "only read", () => run.ForEachEvent(happening => run.Choose(0)));
    Throws<FormatException>(() => run.ForEachEvent(happening => { throw new FormatException(); }));
    Same(run.Snapshot().SequenceEqual(before), true);
    // The memory must last until the C has left it.
    run.ForEachEvent(happening => run.Dispose());
    Throws<ObjectDisposedException>(() => run.Choose(0));
  }

  static void Views(Run run) {
    run.Start(seed: 1);
    View view = run.View(Player.Left);
    Widget bar = view.Widgets[0].Children[0];
    Same(bar.Kind, WidgetKind.Bar);
    Same($"{bar.Gauge.Value}/{bar.Gauge.High}", "10/12");
    Same(bar.X, null);
    Same(view.Offers.Count, 0);
    Same(run.View(Player.Right).Offers[2].Preview[0].Text, "Costs 3");
    Fails(ErrorCode.BadArgument, "Player has no 3", () => run.View((Player)3));
  }

  static void Results(Run run) {
    var charms = new[] {new Charm(Element.Water, ward: null)};
    run.Start(new SiegeScenario { Start = charms }, 1);
    Same(run.Results().Worths, null);
    Fails(ErrorCode.BadMoment, "until it is over", () => SiegeScenario.ResultOf(run.Results()));
    run.Choose(2);
    RunResults results = run.Results();
    Same(results.Outcome, Outcome.Win);
    Same(results.Worths[Player.Left], 1);
    Same($"{results.Decisions} {results.Pauses} {results.Metrics["casts"]}", "1 1 2");
    Same(results.Metrics["odds"], null);
    run.Start(new SiegeScenario { Start = SiegeScenario.ResultOf(results) }, 1);
    Same(run.State.Charms[0], charms[0]);
  }

  static void Saves(Run run) {
    run.Start(new SiegeScenario { Cry = "가\"자\\" }, seed: 1L << 40, run: 7);
    run.Choose(0);
    using (var other = new Run()) {
      other.Load(run.Save());
      Same(other.Read(""), run.Read(""));
      Same(Value.Parse(other.Save())["seed"].AsLong(), 1L << 40);
      byte[] snapshot = run.Snapshot();
      run.Choose(0);
      Same(other.Status, RunStatus.Choosing);
      run.Restore(snapshot);
      Same(run.Position().SequenceEqual(other.Position()), true);
      snapshot[snapshot.Length - 1] ^= 1;
      Fails(ErrorCode.BadSnapshot, "damaged", () => run.Restore(snapshot));
      Fails(ErrorCode.BadSnapshot, "no snapshot", () => run.Restore(new byte[0]));
      Fails(ErrorCode.BadReplay, "", () => run.Load(run.Save().Replace("cast(", "cost(")));
      Fails(ErrorCode.BadReplay, "U+0000", () => run.Load("\0"));
      Same(run.Save(), other.Save());
    }
  }

  static void Errors(Run run) {
    Same(run.Status, RunStatus.Unstarted);
    Same(run.ScenarioName, null);
    Fails(ErrorCode.BadMoment, "no game has been started", () => run.Choose(0));
    Fails(ErrorCode.BadArgument, "`seed`", () => run.Start(seed: -1));
    run.Start(seed: 1);
    byte[] before = run.Snapshot();
    Fails(ErrorCode.BadArgument, "no option 5", () => run.Choose(5));
    Fails(ErrorCode.BadArgument, "`도망` is not offered", () => run.Choose("도망"));
    Fails(ErrorCode.BadArgument, "U+0000", () => run.Choose("gamble\0"));
    Fails(ErrorCode.BadArgument, "surrogate", () => run.Read("\ud800"));
    Fails(ErrorCode.BadArgument, "no language", () => run.SetLanguage("fr"));
    Fails(ErrorCode.BadArgument, "no policy", () => run.ChooseBy("wise"));
    Fails(ErrorCode.BadMoment, "waits for a choice", run.Resume);
    Fails(ErrorCode.Fault, "keep/rules.spar", () => run.Choose("gamble"));
    Throws<ArgumentNullException>(() => run.Restore(null));
    Throws<ArgumentNullException>(() => run.Read(null));
    Same(run.Snapshot().SequenceEqual(before), true);
    run.Dispose();
    Throws<ObjectDisposedException>(() => run.Choose(0));
    Throws<ObjectDisposedException>(() => run.ScenarioName.Trim());
  }

  static void Values() {
    const string json = "{\"a\": [-1.50, 1e400, true, null], \"b\\\"\": \"\\u000a\\\\가\"}";
    Value value = Value.Parse(json);
    Same(value.ToString(), json);
    Lists(value.Keys, "a b\"");
    Same(value["a"][0].AsDouble(), -1.5);
    Same(Value.Parse(" \"\\uD83D\\ude00\\n\\/\" ").AsText(), "\U0001F600\n/");
    Same(Value.Parse("{\"x\": 1.0, \"y\": []}"), Value.EmptyObject.With("y", 0).With("x", 1).With("y", Value.ListOf()));
    Same(Value.Parse("[1]").Equals(Value.ListOf("1")), false);
    Fails(ErrorCode.BadArgument, "`-1.50` is not an int", () => value["a"][0].AsInt());
    Fails(ErrorCode.BadArgument, "is not a decimal", () => value["a"][1].AsDecimal());
    Fails(ErrorCode.BadArgument, "has no item 4", () => value["a"][4].AsBool());
    Fails(ErrorCode.BadArgument, "has no `c`", () => value["c"].AsBool());
    foreach (string wrong in new[] {"", "[1,]", "[,1]", "[1 2]", "{1: 2}", "\"a", "\"\\u12\"", "tru", "1.", "1 1",
                                    new string('[', 100000)}) {
      Fails(ErrorCode.BadArgument, "not JSON", () => Value.Parse(wrong));
    }
  }
}
