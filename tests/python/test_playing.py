"""Playing from Python. The conformance test compares whole logs with the other hosts'."""

import copy
import gc
import json
import sys

import spar
from support import GAMES, ROOT, InFolder, command, output

DOORS = """players left, right
state coins: int = 3
event paid(amount: int)
rule price(count: int, each: int) = count * each + coins
scenario doors(start: int in 0.. = 3) {
  coins = start
  pause
  choose left {
    pay(amount in 1..2) => {
      coins -= amount
      emit paid(amount)
      say "Paid {amount}: 문 \\"A\\"."
    }
    cheat => coins = floor(1 / (coins - start))
  }
  choose right { leave => end unfinished }
}
"""


def played_out(run):
    while run.outcome is None:
        run.choose_by()
    return run.results()


class Playing(InFolder):
    def test_a_run_is_the_one_that_the_commands_play(self):
        for name, backend in (("deck", "vm"), ("blank", "native")):
            with self.subTest(backend):
                expected = command("replay", GAMES / name, "--seed", 3, "--run", 7, "--set", "hero_hp=60")
                run = spar.Game(GAMES / name, backend=backend).start(seed=3, run=7, params={"hero_hp": 60})
                results = played_out(run)
                for field in ("outcome", "decisions", "metrics"):
                    self.assertEqual(results[field], expected[field])

    def test_stops_options_events_and_reading(self):
        run = spar.Game(self.write(DOORS)).start(params={"start": 9}, stop_at_pauses=True)
        self.assertEqual((run.status, run.player, run.options()), ("paused", None, []))
        run.resume()
        self.assertEqual((run.status, run.player, run.option_count), ("choosing", "left", 3))
        self.assertEqual(run.options()[1], spar.Option("pay(2)", "pay", {"amount": 2}))
        self.assertEqual(run.choose(run.options()[1]), 1)
        chosen, emitted, said = run.events()
        self.assertEqual(chosen, {"kind": "chosen", "player": "left", "label": "pay(2)"})
        self.assertEqual(emitted, {"kind": "emitted", "name": "paid", "fields": {"amount": 2}})
        self.assertEqual(said["text"], 'Paid 2: 문 "A".')
        self.assertEqual((run.read("coins"), run.read()["coins"]), (7, 7))
        self.assertIn(7, run.position())
        self.assertEqual((run.call("price", 2, 5), run.call("price", each=1, count=3)), (17, 10))
        self.assertEqual(run.view(), run.view("right"))
        self.assertEqual(run.view("left")["offers"], [])
        self.assertEqual(len(set(run.options())), len(run.view()["offers"]))

    def test_tables_are_read_without_a_run(self):
        game = spar.Game(GAMES / "blank", settings={"Move.jab.damage": 3})
        self.assertEqual(game.read("Move")[0], {"id": "jab", "damage": 3, "accuracy": 1})
        with self.assertRaises(spar.UsageError):
            game.read("hero.hp")

    def test_a_float_is_the_decimal_that_was_meant(self):
        folder = self.write("param luck: decimal = 0\nscenario main => end win")
        self.assertEqual(spar.Game(folder).start(params={"luck": 0.1 + 0.2}).read("luck"), 0.3)
        self.assertEqual(spar.Game(folder, settings={"luck": 0.1 + 0.2}).read("luck"), 0.3)

    def test_a_text_that_a_setting_would_change_is_refused(self):
        folder = self.write('param cries: list<text> = []\nparam cry = "a"\nscenario main => end win')
        for settings in [{"cries": ["a,b"]}, {"cries": [""]}, {"cry": " a"}]:
            with self.assertRaisesRegex(spar.UsageError, "give it in `params`"):
                spar.Game(folder, settings=settings)
        with self.assertRaisesRegex(spar.UsageError, "give it in `params`"):
            spar.Game(folder).sweep({"cry": ["a,b", "c"]}, runs=1)

    def test_an_error_leaves_the_run_as_it_was(self):
        run = spar.Game(self.write(DOORS)).start()
        foreign = spar.Game(GAMES / "blank").start()
        before = run.save()
        for error, call in [
            (spar.UsageError, lambda: run.choose(3)),
            (spar.UsageError, lambda: run.choose(-1)),
            (spar.UsageError, lambda: run.choose(2**32)),
            (spar.UsageError, lambda: run.choose("pay(1)\0")),
            (TypeError, lambda: run.choose(1.0)),
            (spar.UsageError, lambda: run.choose_by("nobody")),
            (spar.UsageError, lambda: run.view("nobody")),
            (spar.UsageError, lambda: run.start(seed=2**64 + 1)),
            (spar.UsageError, lambda: run.start(params={"start": -1})),
            (spar.UsageError, lambda: run.call("price", 1, each=2)),
            (spar.MomentError, run.resume),
            (spar.FaultError, lambda: run.choose("cheat")),
            (spar.SnapshotError, lambda: run.restore(foreign.snapshot())),
            (spar.ReplayError, lambda: run.load(foreign.save())),
            (TypeError, lambda: copy.copy(run)),
        ]:
            with self.assertRaises(error):
                call()
            self.assertEqual(run.save(), before)

    def test_snapshots_and_replays_go_on_alike(self):
        game = spar.Game(GAMES / "deck")
        run = game.start(seed=2, language="ko")
        for _ in range(5):
            run.choose_by("random")
        snapshot, replay, view = run.snapshot(), run.save(), run.view()
        self.assertRegex(json.dumps(view, ensure_ascii=False), "[가-힣]")
        results = played_out(run)
        run.restore(snapshot)
        self.assertEqual(run.view(), view)
        self.assertEqual(played_out(run), results)
        self.assertEqual(played_out(game.load(replay)), results)
        (self.folder / "game.json").write_text(run.save(), encoding="utf-8")
        self.assertEqual(command("replay", GAMES / "deck", self.folder / "game.json")["metrics"], results["metrics"])

    def test_a_run_keeps_its_rules_and_moves_over_by_a_replay(self):
        folder = self.copy("blank")
        game = spar.Game(folder)
        old = game.start()
        old.choose("use(jab)")
        (folder / "moves.csv").write_text("id,damage,accuracy\njab,5,100%\nswing,7,55%\n")
        game.reload()
        new = game.load(old.save())
        del game
        gc.collect()
        for run in (old, new):
            run.choose("use(jab)")
        self.assertEqual((old.read("foe.hp"), new.read("foe.hp")), (20, 14))

    def test_the_example(self):
        printed = output(sys.executable, ROOT / "examples/python/balance.py", GAMES / "deck")
        rate = command("sim", GAMES / "deck", "--runs", 2000)["outcomes"]["win"]["rate"]
        self.assertRegex(printed, rf"(?s)^win with \d+ HP left\n.*\n80 +{rate:.4f}")
