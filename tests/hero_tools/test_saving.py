"""A save replaces only a file of its own type, whatever it is called and wherever a link leads."""

from pathlib import Path

import pytest

from hero_tools import filetypes
from hero_tools.cartridge import export
from hero_tools.saving import save

NOTES = "my notes, in two lines\n1. and no more\n"
WRITERS = [
    ("build", "hero.bin"),
    ("build", "hero.sym"),
    ("cc a.c -o a.asm", "a.asm"),
    ("check --map map.png", "map.png"),
    ("check --map map.svg", "map.svg"),
    ("diff walk.yaml --report page.html", "page.html"),
    ("golden update walk.yaml", "walk.trace"),
    ("shot walk.yaml -o shot.gif --frame 2 --size 64", "shot.gif"),
    ("shot walk.yaml -o shot.png --size 64", "shot.png"),
    ("shot walk.yaml -o shot.svg", "shot.svg"),
    ("sweep gravity=1 --csv grid.csv", "grid.csv"),
]


@pytest.mark.parametrize(("command", "output"), WRITERS)
def test_a_command_replaces_only_its_own_type_of_file(run_hero, small, command, output):
    Path("a.c").write_text("int main(void) { return 1; }")
    output, target = Path(output), Path("target")
    assert run_hero(*command.split()).status < 2
    output.rename(target)
    output.symlink_to(target)
    before = target.stat().st_ino
    assert run_hero(*command.split()).status < 2
    assert output.is_symlink() and target.stat().st_ino != before

    target.write_text(NOTES)
    result = run_hero(*command.split())
    assert (result.status, target.read_text()) == (2, NOTES)
    assert f"{output}: this links to target" in result.err

    target.rename(output)
    result = run_hero(*command.split())
    assert (result.status, output.read_text()) == (2, NOTES)
    assert f"{output}: this is not" in result.err


@pytest.mark.parametrize("command", ["build -o src/pen.asm", "cc a.c -o src/pen.asm"])
def test_an_exported_source_is_no_output(run_hero, small, command):
    run_hero("export", "src")
    before = Path("src/pen.asm").read_bytes()
    assert run_hero(*command.split()).status == 2
    assert Path("src/pen.asm").read_bytes() == before


@pytest.mark.parametrize("file_type", [filetypes.SCRIPT, filetypes.OWN_FILE])
@pytest.mark.parametrize("exists", [False, True])
def test_a_link_to_nothing_or_to_an_empty_file_is_not_followed(tmp_path, file_type, exists):
    (tmp_path / "link").symlink_to(target := tmp_path / "target")
    if exists:
        target.touch()
    with pytest.raises(FileExistsError):
        save(tmp_path / "link", "inputs: []", file_type)
    assert target.exists() == exists


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["# A run\r\nFormat: 1\r\nINPUTS:\r\n", '{"a": 1, "inputs": []}'])
def test_a_script_is_known_however_it_was_saved(tmp_path, text, encoding):
    (path := tmp_path / "run.yaml").write_text(text, encoding)
    save(path, "inputs: []", filetypes.SCRIPT)
    assert path.read_text() == "inputs: []"


def test_a_forced_export_follows_no_link(run_hero, small):
    Path("src").mkdir()
    Path("notes").write_text(NOTES)
    Path("src/pen.asm").symlink_to("../notes")
    assert run_hero("export", "src", "--force").status == 2
    assert (Path("notes").read_text(), len(list(Path("src").iterdir()))) == (NOTES, 1)


@pytest.mark.parametrize("saves", range(4))
def test_an_export_that_was_killed_is_not_taken_for_edits(tmp_path, monkeypatch, saves):
    def version(number):
        return {"a.c": f"a{number}", "b.c": f"b{number}"}

    export.write_sources(version(1), tmp_path)
    left = iter(range(saves))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(export, "save", lambda *arguments: (next(left), save(*arguments)))
        export.write_sources(version(2), tmp_path)
    export.write_sources(version(3), tmp_path)
    assert [(tmp_path / name).read_text() for name in ("a.c", "b.c")] == ["a3", "b3"]
