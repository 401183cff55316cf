// Tests that the names and texts of odd/ come back unchanged, in one program with a second game.
using System.Linq;
using Spar.Odd;
using static Checks;

static class Odd {
  static int Main() {
    using (var run = new Run())
    using (var other = new Spar.Keep.Run()) {
      Lists(Ids.Value_, "Class Class_ Class_2 Value Value_ ToString_ N1 Unnamed Unnamed_ 불 U0041 U28779");
      Lists(Ids.Value_.Select(member => member.Id()), "class Class CLASS value__ Value ToString 1 ! ? 불 \\u0041 火");
      Lists(run.Tables.카드.Take(3).Select(row => row.Row_), "1 2 3");
      Same(카드.A.Id(), "a\"; } //");
      Same(카드.BC.Id(), "b\u2028c");
      Same(run.Tables.카드[카드.A].ToString_, "*/ \\n");
      Same(run.Tables.카드[카드.불꽃검].ToString_, "첫 줄\n둘째\u2028줄 \U0001F600");
      Same(run.Tables.카드[Ids.카드[4]].Row_, 5);

      const string text = "\"\\ */ ]] \t 한글 \U0001F600";
      run.Start(new StaticVoidScenario { Value = text, Parameters = 카드.A }, 1);
      other.Start(seed: 1);
      Same(run.ScenarioName, "static \"void\"");
      Same(run.Read("parameters").AsText(), 카드.A.Id());
      Same(run.State.Unnamed, text);
      Lists(new[] {run.State.MaxHp, run.State.MaxHp_, run.State.MaxHp_2}, "1 2 3");
      Lists(new[] {run.State.Namespace.Ref_, run.State.Namespace.Traits}, "4 5");
      Same(run.State.Run, null);
      Same(run.Player?.Id(), "\"; //");

      var option = new Option_(@int: 3, option: Value_.Class_2);
      Same(run.Rules.ToString_(option, text), option);
      Same(option.This, "\"\\ */ 끝");
      Same(run.Rules.SparCodec_(), Value_.불);

      NewOption offered = run.Options().Cast<NewOption>().Last(each => each.Label_ == 카드.불꽃검);
      Same(offered.Index_, Value_.U28779);
      Same(offered.Label, "new(火, 불꽃 검)");
      byte[] snapshot = run.Snapshot();
      run.Choose(offered);
      Same(run.Events().OfType<ChosenEvent_>().Single().Name_, Value_.U28779);
      Same(run.Events().OfType<SaidEvent>().Single().Text, "\"); } /* 말 */ \\u0022");
      Same(run.Outcome?.Id(), "*/ won");
      run.Restore(snapshot);
      Same(run.ChooseBy(Policies.Unnamed), 0);

      Same(Throws<Spar.Keep.SparException>(() => other.Restore(snapshot))?.Code, Spar.Keep.ErrorCode.BadSnapshot);
      Same(other.State.Hero.Hp, 10);
    }
    return Finish();
  }
}
