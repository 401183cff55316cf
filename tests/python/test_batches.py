"""Loading, simulating, solving and sweeping from Python, against what the commands give."""

import pickle
import shutil
import signal
import sys
import threading
import time
from decimal import Decimal
from pathlib import Path

import numpy
import pandas

import spar
from support import BUILD, FAULTY, GAMES, ROOT, InFolder, command, figures, output


class Batches(InFolder):
    def test_a_simulation_is_the_commands(self):
        game = spar.Game(GAMES / "deck", settings={"Card.Strike.damage": 7})
        result = game.simulate(500, seed=4, policy="random", settings={"starterDeck": ["Strike", "Guard", "Rage"]})
        sets = ["--set", "Card.Strike.damage=7", "--set", "starterDeck=[Strike,Guard,Rage]"]
        expected = command("sim", GAMES / "deck", "--runs", 500, "--seed", 4, "--policy", "random", *sets)
        self.assertEqual(figures(result)["digest"], expected["digest"])
        outcomes = pandas.DataFrame(result.outcomes).set_index("outcome")
        self.assertEqual(outcomes.loc["loss", "count"], expected["outcomes"]["loss"]["count"])
        metrics = pandas.DataFrame(result.metrics).set_index("metric")
        self.assertEqual(metrics.loc["turns", "mean"], expected["metrics"]["turns"]["mean"])
        self.assertEqual([row["option"] for row in result.options], list(expected["options"]))
        self.assertEqual([row["Card"] for row in result.keyed("Card")], list(expected["keyed"]["Card"]))
        self.assertIn("500 runs from seed 4", str(result))

    def test_a_list_of_policies_gives_a_column(self):
        result = spar.Game(GAMES / "blank").simulate(200, policy="random,best_on_average")
        table = pandas.DataFrame(result.outcomes).pivot(index="policy", columns="outcome", values="count")
        self.assertEqual(table.sum(axis=1).to_dict(), {"random": 200, "best_on_average": 200})

    def test_values_may_come_from_numpy(self):
        game = spar.Game(GAMES / "blank")
        plain = game.simulate(200, settings=["hero_hp=9", "Move.swing.accuracy=0.5"])
        typed = game.simulate(
            numpy.int64(200), params={"hero_hp": numpy.int32(9)}, settings={"Move.swing.accuracy": Decimal("0.5")}
        )
        self.assertEqual(typed["digest"], plain["digest"])
        self.assertNotEqual(typed["digest"], game.simulate(200)["digest"])

    def test_a_solution_is_the_commands(self):
        solution = spar.Game(GAMES / "blank").solve(settings={"foe_hp": 20})
        self.assertEqual(figures(solution), figures(command("solve", GAMES / "blank", "--set", "foe_hp=20")))
        self.assertAlmostEqual(solution.low, solution.high)
        self.assertAlmostEqual(pandas.DataFrame(solution.options)["low"].max(), solution.low)

    def test_a_sweep_has_the_columns_of_the_commands_csv(self):
        sweep = spar.Game(GAMES / "blank").sweep({"hero_hp": numpy.arange(10, 31, 10), "foe_hp": "20..21"}, 300)
        words = ["sweep", GAMES / "blank", "--vary", "hero_hp=10,20,30", "--vary", "foe_hp=20..21", "--runs", 300]
        self.assertEqual(figures(sweep), figures(command(*words)))
        (self.folder / "sweep.csv").write_text(output(BUILD / "spar", *words, "--csv"))
        pandas.testing.assert_frame_equal(
            pandas.DataFrame(sweep.points).drop(columns="error"),
            pandas.read_csv(self.folder / "sweep.csv").drop(columns="error"),
            check_dtype=False,
            atol=1e-4,
        )

    def test_a_sweep_warns_of_failed_points_and_loses_no_column(self):
        game = spar.Game(self.write(FAULTY.replace("odds", "runs")))
        with self.assertWarnsRegex(RuntimeWarning, "1 of 2 points failed.*run 1 faults"):
            sound, failed = game.sweep({"runs": [0, 1]}, 10).points
        self.assertEqual((sound["runs"], sound["runs_"], sound["win"], sound["error"]), (0, 10, 1, None))
        self.assertEqual((failed["runs"], failed["win"]), (1, None))

    def test_shards_merge_with_those_of_the_command(self):
        game = spar.Game(GAMES / "blank")
        theirs = output(BUILD / "spar", "sim", GAMES / "blank", "--runs", 301, "--shard", "1/2", "--json")
        ours = game.simulate(301, shard=(2, 2))
        self.assertEqual(spar.merge([ours, theirs])["digest"], game.simulate(301)["digest"])
        with self.assertRaisesRegex(spar.ShardError, "missing: `1/2`"):
            spar.merge([ours])

    def test_mistakes_are_exceptions(self):
        game = spar.Game(GAMES / "blank")
        for error, words, call in [
            (spar.UsageError, "no folder", lambda: spar.Game(self.folder / "nothing")),
            (spar.UsageError, "null character", lambda: spar.Game(f"{GAMES}/blank\0")),
            (spar.GameError, "holds no .spar file", lambda: spar.Game(self.folder)),
            (spar.UsageError, "did you mean `hero_hp`", lambda: game.simulate(params={"hero_hpp": 1})),
            (spar.UsageError, "`runs` takes a whole number", lambda: game.simulate(0)),
            (spar.UsageError, "Out of range float", lambda: game.simulate(precision=float("nan"))),
            (spar.UsageError, "no `client`", lambda: game.simulate(shards=2)),
            (spar.UsageError, "something to vary", lambda: game.sweep({})),
            (TypeError, "needs values", lambda: game.sweep({"hero_hp": 3})),
            (TypeError, "cannot be a dict", lambda: game.simulate(settings={"hero_hp": {}})),
        ]:
            with self.subTest(words), self.assertRaisesRegex(error, words):
                call()

    def test_a_fault_says_where(self):
        with self.assertRaisesRegex(spar.FaultError, "spar replay .* --run") as caught:
            spar.Game(self.write(FAULTY)).simulate(1000)
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).diagnostics[0]["line"], 4)

    def test_a_failed_reload_keeps_the_rules_and_a_pickle_needs_no_folder(self):
        folder = self.copy("blank")
        game = spar.Game(folder)
        before = game.simulate(200)["digest"]
        (folder / "more.spar").write_text("rule idle() = nothing\n")
        with self.assertRaisesRegex(spar.GameError, "more.spar:1"):
            game.reload()
        self.assertEqual(game.warnings, [])
        (folder / "more.spar").write_text("rule idle() = 1\n")
        game.reload()
        self.assertEqual([warning["code"] for warning in game.warnings], ["unused-rule"])
        shutil.rmtree(folder)
        self.assertEqual(pickle.loads(pickle.dumps(game)).simulate(200)["digest"], before)

    def test_a_pickle_of_version_one_opens(self):
        stored = pickle.loads((ROOT / "tests/formats/pack-1/game.pickle").read_bytes())
        today = spar.Game(ROOT / "tests/formats/lab-1/game", settings={"power": 3})
        self.assertEqual(stored.simulate(300)["digest"], today.simulate(300)["digest"])

    def test_a_pickle_keeps_a_workbook_and_a_legacy_encoding(self):
        source = ROOT / "tests/data/formats"
        rules = (source / "rules.spar").read_text(encoding="utf-8")
        folder = self.copy("blank")
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.copy(source / "skills.xlsx", folder)
        (folder / "rules.spar").write_text(rules.replace("skills.csv", "skills.xlsx"), encoding="cp949")
        pickled = pickle.dumps(spar.Game(folder))
        shutil.rmtree(folder)
        self.assertEqual(pickle.loads(pickled).simulate(200)["digest"], spar.Game(source).simulate(200)["digest"])

    def test_ctrl_c_stops_a_batch_and_its_threads(self):
        def threads():
            return set(Path("/proc/self/task").iterdir())

        def interrupt_once_it_plays():
            while len(threads() - before) < 4:  # This one, the call's, and two that play.
                time.sleep(0.01)
            signal.pthread_kill(threading.get_ident(), signal.SIGINT)  # This does not wake the main thread.

        game = spar.Game(GAMES / "blank")
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        before = threads()
        interrupter = threading.Thread(target=interrupt_once_it_plays)
        interrupter.start()
        with self.assertRaises(KeyboardInterrupt):
            game.simulate(10**12, threads=2, backend="vm")
        interrupter.join()
        self.assertEqual(threading.active_count(), 1)
        self.assertEqual(game.simulate(10)["runs"], 10)

    def test_it_imports_nothing_beyond_the_standard_library(self):
        self.assertEqual(
            "spar " + output(sys.executable, "-S", "-c", "import spar; print(spar.__version__)"),
            output(BUILD / "spar", "--version"),
        )
