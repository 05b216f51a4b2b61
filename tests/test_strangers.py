"""Other people's files, folders, locales and mishaps, through the real commands."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hero_tools.filetypes import SCRIPT
from hero_tools.saving import save

HERO = [sys.executable, "-m", "hero_tools"]
PROGRAM = "/* café */\n#define TWICE(x) \\\n  (2 * (x))\nint main(void) { return TWICE(21); }\n"
SAVED_AS = [("utf-8-sig", "\r\n"), ("cp1252", "\r")]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's devices and signals")


def hero(*arguments, env=(), **options):
    """Run the command line in a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*HERO, *arguments], env=os.environ | dict(env), timeout=120, **options)


@pytest.fixture
def here(small, monkeypatch):
    monkeypatch.chdir(small)
    return small


class TestFiles:
    @pytest.mark.parametrize(("encoding", "newline"), SAVED_AS)
    def test_c_as_editors_save_it(self, run_hero, encoding, newline):
        Path("a.c").write_text(PROGRAM, encoding, newline=newline)
        assert run_hero("cc", "a.c", "--run", "--json").json["result"] == 42

    def test_an_export_saved_by_notepad_and_a_mac_builds_the_same(self, run_hero, small):
        run_hero("export", "src")
        run_hero("build")
        for path in Path("src").iterdir():
            path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
        Path("src/._main.c").write_bytes(b"\0\5\26\7")
        assert run_hero("build", "--engine", "src", "-o", "edited.bin").status == 0
        assert Path("edited.bin").read_bytes() == Path("hero.bin").read_bytes()

    def test_names_stay_text(self, run_hero, small):
        name = "=1+*/ \"<script>&'é\\"
        level = small / "trial.yaml"
        level.write_text(level.read_text().replace("porch", json.dumps(name)), "utf-8")
        assert run_hero("check", "--map", "map.svg").status < 2
        assert any(name in text for text in ElementTree.parse("map.svg").getroot().itertext())
        assert run_hero("diff", "walk.yaml", "--report", "page.html").status == 0
        assert "<script>&" not in Path("page.html").read_text("utf-8")
        assert json.loads(run_hero("trace", "walk.yaml").out.splitlines()[0])["room"] == name

    def test_a_scripts_room_may_be_in_any_case(self, run_hero, small):
        Path("s.yaml").write_text("format: 1\nlevel: 1\nroom: DEN\ninputs: [1 idle]")
        assert run_hero("trace", "s.yaml").json["room"] == "den"

    @pytest.mark.parametrize(
        ("old", "new", "cause"),
        [
            ('["mode",0,1,', '["mode",0,3,', "mode is no byte or word"),
            ('["mode",0,1,', '["mode",9,1,', "mode is no byte or word"),
            (",2,true]", ",2,false]", "player.x cannot hold"),
            ('"_state":', '"_state":-', "does not lie in RAM"),
        ],
    )
    def test_symbols_must_make_sense(self, run_hero, small, rewrite, old, new, cause):
        run_hero("build")
        rewrite(Path("hero.sym"), old, new)
        result = run_hero("diff", "walk.yaml", "--cart", "hero.bin")
        assert (result.status, cause in result.err) == (2, True)

    def test_a_narrow_locale_spoils_no_name(self, here):
        level = (here / "trial.yaml").read_text().replace("porch", "пещера")
        (here / "é è.yaml").write_text(level, "utf-8")
        latin = {"PYTHONIOENCODING": "cp1252"}
        assert hero("check", "é è.yaml", env=latin).stderr == b""
        assert 'é è.yaml"' in hero("solve", "é è.yaml", env=latin).stdout.decode()

    @pytest.mark.parametrize(
        ("name", "command"),
        [
            ("hero.sym", "diff walk.yaml --cart hero.bin"),
            ("src/pen.asm", "build --engine src"),
        ],
    )
    def test_a_huge_file_is_refused(self, run_hero, small, name, command):
        run_hero("export", "src")
        run_hero("build")
        Path(name).write_bytes(b" " * (5 << 20))
        result = run_hero(*command.split())
        assert (result.status, "larger than 4 MB" in result.err) == (2, True)


class TestOutputs:
    @pytest.mark.parametrize("output", [".", "folder"])
    def test_a_folder_is_no_output(self, run_hero, small, output):
        Path("folder").mkdir()
        before = set(small.iterdir())
        result = run_hero("build", "-o", output)
        assert (result.status, result.err.startswith(f"hero: {output}: ")) == (2, True)
        assert set(small.iterdir()) == before

    @posix
    def test_standard_output_gets_the_file_alone_after_what_it_holds(self, run_hero, here):
        run_hero("build")
        Path("out").symlink_to("/dev/stdout")
        Path("log").write_bytes(b"before")
        with Path("log").open("ab") as log:
            hero("build", "-o", "out", stdout=log)
        assert Path("log").read_bytes() == b"before" + Path("hero.bin").read_bytes()
        assert not Path("out.sym").exists()

    @posix
    def test_a_pipe_is_written_to_and_stays_a_pipe(self, tmp_path):
        os.mkfifo(pipe := tmp_path / "pipe")
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        save(pipe, "text", SCRIPT)
        assert (os.read(reader, 9), pipe.is_fifo()) == (b"text", True)
        os.close(reader)

    @posix
    @pytest.mark.parametrize(
        "command", ["build -o out.bin", "golden update walk.yaml", "shot walk.yaml -o out.png"]
    )
    def test_a_full_disk_loses_nothing(self, run_hero, here, command):
        from resource import RLIMIT_FSIZE, setrlimit

        run_hero(*command.split())
        before = {path: path.read_bytes() for path in here.iterdir()}
        result = hero(*command.split(), preexec_fn=lambda: setrlimit(RLIMIT_FSIZE, (99, 99)))
        assert (result.returncode, result.stderr.endswith(b": File too large\n")) == (2, True)
        assert {path: path.read_bytes() for path in here.iterdir()} == before

    def test_builds_at_once_leave_one_whole_cartridge(self, run_hero, here):
        run_hero("build", "-o", "alone.bin")
        builds = [subprocess.Popen([*HERO, "build"]) for _ in range(3)]
        assert [build.wait() for build in builds] == [0, 0, 0]
        for suffix in ".bin", ".sym":
            assert Path(f"hero{suffix}").read_bytes() == Path(f"alone{suffix}").read_bytes()

    @posix
    def test_a_closed_pipe_costs_no_file(self, here):
        reader, writer = os.pipe()
        os.close(reader)
        result = hero("sweep", "gravity=1", "--csv", "grid.csv", stdout=writer)
        os.close(writer)
        assert (result.stderr, Path("grid.csv").is_file()) == (b"", True)

    @pytest.mark.parametrize(
        "command",
        [
            "cc a.c -o a.c",
            "build -o game.yaml",
            "diff --report walk.yaml",
            "sweep gravity=1 --csv tuning.yaml",
            "play --record trial.yaml",
            "tune --record trial.yaml",
        ],
    )
    def test_an_output_never_replaces_a_source(self, run_hero, small, command):
        Path("a.c").write_text(PROGRAM, "utf-8")
        source = Path(command.split()[-1])
        before = source.read_bytes()
        result = run_hero(*command.split())
        assert (result.status, result.err.startswith(f"{source}: ")) == (2, True)
        assert source.read_bytes() == before

    def test_a_kill_in_mid_save_leaves_the_folder_usable(self, run_hero, small):
        Path("runs").mkdir()
        shutil.copy("walk.yaml", "runs")
        killed = (
            "import os, pathlib, hero_tools.saving as saving\n"
            "from hero_tools.filetypes import SCRIPT\n"
            "with saving.replacing(pathlib.Path('runs/walk.yaml'), SCRIPT) as scratch:\n"
            "    scratch.write_text('form'); os._exit(9)"
        )
        assert subprocess.call([sys.executable, "-c", killed]) == 9
        assert run_hero("diff", "runs", "--json").json["frames"] == 155


def test_diff_plays_the_whole_game_after_the_solutions(run_hero, small):
    save(Path("solutions/trial.classic.yaml"), Path("walk.yaml").read_text(), SCRIPT)
    save(Path("solutions/whole-game.yaml"), "format: 1\ninputs: [7 idle]", SCRIPT)
    assert run_hero("diff", "--json").json["frames"] == 155 + 7
    assert run_hero("diff", "--json", "--preset", "classic").json["frames"] == 155


def test_options_with_no_command_are_plays(run_hero):
    assert "nowhere: this is not a project" in run_hero("--on", "rom", "--project", "nowhere").err
    assert "Commands:" in run_hero("-h").out


def damaged(data, rng):
    """The bytes with a few digits, bytes or stretches changed."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 3, 20])):
        at = rng.randrange(len(data) or 1)
        match rng.randrange(5):
            case 0:
                data[at : at + 1] = rng.randbytes(1)
            case 1:
                del data[at : at + rng.choice([1, 9, 99_999])]
            case 2:
                data[at:at] = data[rng.randrange(at + 1) :][:30]
            case _:
                digits = [n for n in range(at, min(at + 99, len(data))) if 48 <= data[n] <= 57]
                at = digits[0] if digits else at
                data[at : at + 1] = rng.choice([b"0", b"2", b"7", b"-1", b"99999", b"1e999"])
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("hero.bin", "emulate hero.bin --headless --frames 20"),
        ("hero.bin", "diff short.yaml --cart hero.bin"),
        ("hero.sym", "diff short.yaml --cart hero.bin"),
        ("short.trace", "golden check short.yaml"),
        ("short.yaml", "diff short.yaml"),
    ],
)
def test_a_damaged_file_gives_a_result_or_a_message(run_hero, small, effort, name, command):
    state = "state: {room: 1, player.x: 20, player.lives: 2, 'bodies[0].travel': 3}"
    Path("short.yaml").write_text(f"format: 1\nlevel: 1\n{state}\ninputs: [3 up, 4 laser]\n")
    run_hero("build")
    run_hero("golden", "update", "short.yaml")
    symbols = json.loads(Path("hero.sym").read_text())
    wanted = {key: symbols["symbols"][key] for key in ("_state", "hero_edition")}
    Path("hero.sym").write_text(json.dumps(symbols | {"symbols": wanted, "lines": []}))
    assert run_hero(*command.split()).status == 0
    whole, statuses = Path(name).read_bytes(), set()
    for seed in range(25 * effort):
        Path(name).write_bytes(damaged(whole, random.Random(seed)))
        result = run_hero(*command.split())
        assert result.err if result.status == 2 else result.out or result.err, seed
        statuses.add(result.status)
    assert 2 in statuses and statuses <= {0, 1, 2}
