"""Uses the unpacked zip as a mapper would, under Wine, and holds its results against the Linux build's."""
import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
LINUX = Path(os.environ.get("BUILD", "build")).resolve()
WINDOWS = LINUX.with_name(LINUX.name + "-windows")
KEEP, FAULTY, GAME = "samples/maps/keep.map", "samples/maps/keep_faulty.map", "--game samples/game"

# Each runs in a copy of the samples on either system. Exit code, both streams and all files must be the same bytes.
SAME_BYTES = [
    *(f"d3lint samples/maps {GAME} --select all --format {name}" for name in ("text", "json", "sarif", "github", "junit")),
    f"d3lint {FAULTY} --color always -v",
    f"d3lint {FAULTY} {GAME} --write-baseline baseline.json",
    f"d3lint {FAULTY} {GAME} --baseline baseline.json",
    f"d3index {GAME} -o catalog.json",
    "d3lint samples/maps --catalog catalog.json",
    f"d3stats samples/maps {GAME} --areas",
    f"d3bounds samples/maps {GAME} --level primitive --time 1.7 --format json",
    f"d3bounds {KEEP} {GAME} --level entity --swept --format csv",
    f"d3cull {KEEP} {GAME} --angles '11 37 5' --portals --format json",
    f"d3cull {KEEP} {GAME} --lights --format json",
    f"d3cull {KEEP} {GAME} --survey --views 50 --format json",
    f"d3query {KEEP} {GAME} --level brush --format jsonl",
    f"d3query {KEEP} --class light --set note=Zoë -o edited.map",
    *(f"d3convert {KEEP} {GAME} --to {name} -o out/{name}/" for name in
      ("quake4", "bfg", "valve", "quake3", "mapx", "json", "gltf", "glb", "obj")),
    f"d3convert {KEEP} {GAME} --to glb",
    f"d3convert {KEEP} --rotate 37 -o turned.map",
    f"d3diff {KEEP} {FAULTY} --format markdown",
    f"d3diff {KEEP} turned.map --format json",
    f"d3merge {KEEP} edited.map {FAULTY} -o merged.map --format json",
    f"d3report samples/maps {GAME} -o reports",
    f"d3report {FAULTY} -o plan.svg",
    f"d3lint {FAULTY} --fix",
]


def files_below(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class Zip(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name).resolve()
        [archive] = (WINDOWS / "packages").glob("*.zip")
        zipfile.ZipFile(archive).extractall(cls.scratch / "Zoë's 道具")
        cls.tree = cls.scratch / "Zoë's 道具" / archive.stem

    def setUp(self):
        self.folder = self.with_samples("windows")

    def with_samples(self, name):
        folder = self.scratch / self._testMethodName / name / "mission"
        shutil.copytree(self.tree / "samples", folder / "samples")
        return folder

    def command(self, tool, *arguments):
        return [os.environ["WINE"], self.tree / f"{tool}.exe", *arguments]

    def run_tool(self, tool, *arguments, code=0, **options):
        done = subprocess.run(self.command(tool, *arguments), capture_output=True, **{"cwd": self.folder, **options})
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout

    def in_console(self, *command):
        """What a console shows to a user who presses Enter when asked to."""
        child, console = pty.fork()
        if child == 0:
            os.chdir(self.folder)
            environment = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "TERM")}
            os.execve(command[0], command, environment)
        shown, deadline = b"", time.monotonic() + 60
        try:
            while time.monotonic() < deadline:
                if select.select([console], [], [], 0.2)[0]:
                    shown += os.read(console, 65536)
                elif b"Press Enter" in shown:
                    os.write(console, b"\r")
        except OSError:
            pass  # The console has closed.
        os.close(console)
        os.waitpid(child, 0)
        self.assertLess(time.monotonic(), deadline, shown)
        return shown.decode()

    def test_has_every_tool_and_needs_only_windows(self):
        self.assertEqual({path.stem for path in self.tree.glob("*.exe")}, {path.name for path in PROJECT.glob("tools/d3*")})
        for program in [*self.tree.glob("*.exe"), self.tree / "library/libd3map.dll"]:
            headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", program], capture_output=True, check=True).stdout
            needed = {name.lower() for name in re.findall(rb"DLL Name: (\S+)", headers)}
            self.assertIn(b"kernel32.dll", needed)
            self.assertLessEqual(needed, {b"kernel32.dll", b"msvcrt.dll", b"advapi32.dll", b"bcrypt.dll"})
        for library in ("fmtlib", "lua5.4", "minizip", "onetbb", "libcli11", "libz-mingw-w64", "mingw-w64-common"):
            self.assertRegex((self.tree / "licences" / f"{library}.txt").read_text(), "(?i)copyright")

    def test_gives_the_same_bytes_as_linux(self):
        linux_folder = self.with_samples("linux")
        scripts = [f"d3query {KEEP} {GAME} --script samples/scripts/{path.name}"
                   for path in sorted(self.folder.glob("samples/scripts/*.lua"))]
        for line in [*scripts, *SAME_BYTES]:
            with self.subTest(line):
                tool, *arguments = shlex.split(line)
                linux = subprocess.run([LINUX / "bin" / tool, *arguments], cwd=linux_folder, capture_output=True)
                windows = subprocess.run(self.command(tool, *arguments), cwd=self.folder, capture_output=True)
                self.assertTrue(linux.returncode in (0, 1) or line in scripts, linux.stderr)
                self.assertEqual((windows.returncode, windows.stderr), (linux.returncode, linux.stderr))
                self.assertEqual(windows.stdout.split(b"\n"), linux.stdout.split(b"\n"))
        ours, theirs = files_below(self.folder), files_below(linux_folder)
        self.assertEqual([name for name in ours | theirs if ours.get(name) != theirs.get(name)], [])

    def test_a_program_uses_the_dll(self):
        shutil.copy(WINDOWS / "tests/sample_program.exe", self.tree / "library")
        self.assertIn(b'"name" "added"', self.run_tool("library/sample_program", KEEP))

    def test_takes_any_unicode_at_any_length(self):
        deep = self.folder / ("地図 🗺 " + "x" * 100) / ("é" * 100) / ("y" * 100)
        shutil.copytree(self.folder / "samples/maps", deep)
        self.run_tool("d3query", on_drive(deep / "keep.map"), "--class", "light", "--set", "note=Zoë’s", "--in-place")
        self.assertIn('"note" "Zoë’s"'.encode("cp1252"), (deep / "keep.map").read_bytes())
        self.assertIn(f"Z:{deep}/keep_faulty.map:".encode(), self.run_tool("d3lint", on_drive(deep), code=1))

    def test_a_baseline_matches_however_the_map_is_named(self):
        share = Path(os.environ["WINEPREFIX"]) / "dosdevices/unc/localhost/d3map"
        share.parent.mkdir(parents=True, exist_ok=True)
        share.unlink(missing_ok=True)
        share.symlink_to(self.folder)
        self.addCleanup(share.unlink)
        subprocess.run([LINUX / "bin/d3lint", "-q", FAULTY, "--write-baseline", "b.json"], cwd=self.folder, check=True)
        self.run_tool("d3lint", FAULTY, code=1)
        typed = FAULTY.upper().replace("/", "\\")
        for root in (".", on_drive(self.folder).lower(), "\\\\?\\" + on_drive(self.folder), r"\\localhost\d3map"):
            with self.subTest(root):
                self.run_tool("d3lint", f"{root}\\{typed}", "--baseline", f"{root}\\B.JSON")

    def test_expands_wildcards_in_maps_only(self):
        self.assertEqual(self.run_tool("d3query", "samples\\m*\\KEEP*.map", "--class", "l*"),
                         self.run_tool("d3query", KEEP, FAULTY, "--class", "l*"))

    def test_standard_streams_are_binary(self):
        text = b"// \x1a\r\n" + (self.folder / KEEP).read_bytes()
        self.assertEqual(self.run_tool("d3convert", "-", input=text), text)

    def test_follows_the_redirections_of_cmd(self):
        shutil.copy(self.tree / "d3stats.exe", self.folder)
        shutil.copy(self.folder / KEEP, self.folder / "piped")
        done = subprocess.run([os.environ["WINE"], "cmd.exe", "/c", "d3stats.exe - -o piped <piped"], cwd=self.folder,
                              capture_output=True)
        self.assertIn(b"would replace an input", done.stderr)

    def test_refuses_outputs_that_differ_only_in_case_or_name_a_drive(self):
        text = (self.folder / KEEP).read_bytes()
        for name, entries in {"case.pk4": ("maps/a.map", "maps/A.map"), "drive.pk4": ("Z:drive.map",)}.items():
            with zipfile.ZipFile(self.folder / name, "w") as pk4:
                for entry in entries:
                    pk4.writestr(entry, text)
        before = files_below(self.folder)
        self.run_tool("d3convert", "case.pk4", "-o", "out\\", code=2)
        self.run_tool("d3convert", "drive.pk4", "-o", "out\\", code=2)
        self.run_tool("d3stats", KEEP, "-o", KEEP.upper(), code=2)
        self.assertEqual(files_below(self.folder).keys(), before.keys())

    def test_the_console_shows_unicode_in_colour(self):
        shutil.copy(self.folder / FAULTY, self.folder / "Zoë-карта.map")
        shown = self.in_console(*self.command("d3lint", "Zoë-карта.map", "нет.map"))
        self.assertIn("\x1b[1mZoë-карта.map:", shown)
        self.assertIn("\x1b[31m\x1b[1mнет.map:", shown)

    def test_what_is_dropped_on_d3report_opens_in_the_browser(self):
        # Like Explorer, Wine gives the program a console of its own. Its "browser" copies the page.
        browser = f'cmd.exe /c copy "%1" {on_drive(self.folder)}\\opened.html'
        for key, value in ((".html", "d3maptest"), (r"d3maptest\shell\open\command", browser)):
            subprocess.run([os.environ["WINE"], "reg", "add", "HKCR\\" + key, "/ve", "/d", value, "/f"],
                           capture_output=True, check=True)
        opened = self.folder / "opened.html"
        for dropped in (FAULTY, "samples/maps"):
            shown = self.in_console(*self.command("d3report", on_drive(self.folder / dropped)))
            self.assertNotIn("Enter", shown)
            deadline = time.monotonic() + 30
            while not (opened.exists() and "</html>" in opened.read_text()) and time.monotonic() < deadline:
                time.sleep(0.05)
            self.assertIn("keep_faulty.map", opened.read_text())
            opened.unlink()

    def test_only_a_window_of_its_own_waits_for_enter(self):
        wine, program, dropped = self.command("d3lint", on_drive(self.folder / KEEP))
        self.assertIn("Press Enter", self.in_console(wine, program, dropped))
        shutil.copy(program, self.folder)
        shown = self.in_console(wine, "cmd.exe", "/c", "d3lint.exe", dropped)
        self.assertIn("1 map", shown)
        self.assertNotIn("Enter", shown)


if __name__ == "__main__":
    unittest.main()
