"""The npm package and the .deb work where they are installed, without the build's libraries.

    make -C build check-installed

It runs in the folder that has the packages, and installs them only into temporary folders.
"""

import json
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
import unittest
from pathlib import Path

import support
from terminal import CommandTerminal

VERSION = support.loopscope("--version").stdout.split()[1]
ARCHITECTURE = support.execute("dpkg", "--print-architecture").stdout.strip()
TARBALL = Path(f"loopscope-{VERSION}.tgz").resolve()
DEB = Path(f"loopscope_{VERSION}_{ARCHITECTURE}.deb").resolve()
PACKAGING = support.TESTS.parent / "packaging"

LIBC = re.compile(r"libc\.so\.6|libm\.so\.6|ld-linux.*")
# Debian's essential packages libc-bin and ncurses-base put these on every system.
SYSTEM_DATA = ("/usr/lib/locale/C.utf8", "/lib/terminfo")
NAMESPACE = ("unshare", "--map-root-user")
LICENSES = {
    "cmark-gfm": "John MacFarlane",
    "cited/Apache-2.0": "TERMS AND CONDITIONS",
    "gumbo-parser": "Google",
    "jansson": "Petri Lehtinen",
    "libmd": "Redistribution and use",
    "ncurses": "Free Software Foundation",
    "quickjs": "Fabrice Bellard",
    "tree-sitter": "Max Brunsfeld",
    "tree-sitter-javascript": "Max Brunsfeld",
    "tree-sitter-typescript": "Max Brunsfeld",
    "utf8proc": "Public Software Group",
    "zlib": "Mark Adler",
}
TYPESCRIPT = """
interface Word { text: string }
const word: Word = { text: 'café 中文' };
setTimeout((): void => console.log(word.text));
Promise.resolve<number>(1).then(console.log);
process.exitCode = 7;
"""


def output_of(*command):
    result = support.execute(*command)
    if result.status:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def fill_with_libc(root):
    """Makes a system of libc and terminfo alone."""
    for library in re.findall(r"/\S+", output_of("ldd", support.LOOPSCOPE)):
        if LIBC.fullmatch(Path(library).name):
            copy = root / library.lstrip("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, copy)
    for folder in filter(os.path.isdir, (*SYSTEM_DATA, "/usr/share/terminfo/t")):
        shutil.copytree(folder, root / folder.lstrip("/"), ignore_dangling_symlinks=True)


def command_in(root):
    """The command that starts the installed loopscope, with nothing outside `root` in reach."""
    if support.execute(*NAMESPACE, "--root=/", "true").status == 0:
        return [*NAMESPACE, f"--root={root}", "--wd=/home", "/usr/bin/loopscope"]
    print("No namespace may be made here: only the dynamic section vouches.", file=sys.stderr)
    return ["env", f"--chdir={root}/home", root / "usr/bin/loopscope"]


class Runs:
    """What every way to start loopscope must do. A subclass sets `command` and `home`."""

    def start(self, *arguments):
        terminal = CommandTerminal([*self.command, *arguments], {})
        self.addCleanup(terminal.close)
        return terminal

    def play_lesson(self, language, pane):
        terminal = self.start("--lang", language, "next-tick")
        first = terminal.wait_for(pane, "process.nextTick", "─")
        terminal.press("End")
        terminal.wait_until(lambda screen: pane in screen and screen != first, "the end")
        terminal.press("q")
        terminal.wait_for("modes restored", "exit status 0.")

    def test_it_opens_a_lesson_in_english(self):
        self.play_lesson("en", "Call stack")

    def test_it_opens_a_lesson_in_chinese(self):
        self.play_lesson("zh", "调用栈")

    def test_it_runs_typescript_and_ends_with_its_status(self):
        (self.home / "word.ts").write_text(TYPESCRIPT, encoding="utf-8")
        result = support.execute(*self.command, "run", "word.ts")
        self.assertEqual(support.Result(7, "1\ncafé 中文\n", ""), result)


class Installed(Runs):
    """A package in a root folder of its own. A subclass gives `install` and `licenses`."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.root = cls.scratch / "root"
        cls.home = cls.root / "home"
        cls.home.mkdir(parents=True)
        fill_with_libc(cls.root)
        cls.install()
        cls.binary = cls.root / "usr/bin/loopscope"
        cls.command = command_in(cls.root)

    def test_it_needs_only_libc(self):
        dynamic = output_of("readelf", "--dynamic", self.binary)
        needed = re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic)
        self.assertIn("libc.so.6", needed)
        self.assertEqual([], [name for name in needed if not LIBC.fullmatch(name)])
        self.assertNotRegex(dynamic, "RPATH|RUNPATH")

    def test_it_is_stripped(self):
        self.assertNotRegex(output_of("readelf", "--sections", self.binary), r"\.symtab|\.debug")

    def test_it_has_every_licence(self):
        for name, words in LICENSES.items():
            with self.subTest(name):
                self.assertIn(words, (self.root / self.licenses / f"{name}.txt").read_text())


class Deb(Installed, unittest.TestCase):
    licenses = "usr/share/doc/loopscope/licenses"

    @classmethod
    def install(cls):
        """dpkg is told that this machine's libc6 is there, and no other package."""
        database = cls.root / "var/lib/dpkg"
        for name in ("info", "updates"):
            (database / name).mkdir(parents=True)
        libc = output_of("dpkg-query", "--status", f"libc6:{ARCHITECTURE}")
        (database / "status").write_text(libc)
        places = [f"--root={cls.root}", f"--log={cls.scratch}/dpkg.log"]
        output_of("dpkg", *places, "--force-not-root,bad-path", "--install", DEB)

    def test_it_depends_on_the_newest_glibc_that_it_uses(self):
        symbols = output_of("readelf", "--wide", "--dyn-syms", self.binary)
        newest = max(map(int, re.findall(r"@GLIBC_2\.(\d+)", symbols)))
        self.assertEqual(f"libc6 (>= 2.{newest})\n", output_of("dpkg-deb", "-f", DEB, "Depends"))
        self.assertLessEqual(newest, 34, "RHEL 9 and Amazon Linux 2023 have glibc 2.34")

    def test_it_has_a_contact_and_a_changelog(self):
        self.assertRegex(output_of("dpkg-deb", "-f", DEB, "Maintainer"), r"^[^<>]+ <\S+@\S+>$")
        docs = self.root / "usr/share/doc/loopscope"
        version = output_of("dpkg-deb", "-f", DEB, "Version").strip()
        self.assertIn(f"loopscope ({version}) ", output_of("zcat", docs / "changelog.gz"))
        self.assertIn(f"## {version}", (docs / "CHANGELOG.md").read_text())

    def test_it_has_the_manual_and_the_completions(self):
        for name in (
            "man/man1/loopscope.1.gz",
            "doc/loopscope/copyright",
            "bash-completion/completions/loopscope.bash",
            "fish/vendor_completions.d/loopscope.fish",
            "zsh/vendor-completions/_loopscope",
        ):
            self.assertTrue((self.root / "usr/share" / name).is_file(), name)

    def test_it_has_every_page_of_the_docs(self):
        pages = [page.name for page in (support.TESTS.parent / "docs").glob("*.md")]
        installed = (self.root / "usr/share/doc/loopscope/docs").glob("*.md")
        self.assertCountEqual(pages, [page.name for page in installed])


class Npm(Installed, unittest.TestCase):
    licenses = "usr/lib/node_modules/loopscope/licenses"

    @classmethod
    def install(cls):
        places = [f"--prefix={cls.root}/usr", f"--cache={cls.scratch}/cache"]
        output_of("npm", "install", "--global", "--offline", *places, TARBALL)

    def test_it_names_its_platform_and_runs_and_fetches_nothing(self):
        manifest = json.loads((self.root / self.licenses / "../package.json").read_text())
        cpu = output_of("node", "--print", "process.arch").strip()
        platform = [manifest[name] for name in ("os", "cpu", "libc")]
        self.assertEqual([["linux"], [cpu], ["glibc"]], platform)
        self.assertEqual([], [name for name in manifest if re.search("(?i)scripts|depend", name)])


class Npx(Runs, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        npx = ["npx", "--yes", "--offline", f"--cache={cls.home}/cache"]
        shutil.copy(TARBALL, cls.home)
        cls.command = ["env", f"--chdir={cls.home}", *npx, f"./{TARBALL.name}"]

    def test_ctrl_c_restores_the_terminal(self):
        terminal = self.start("next-tick")
        terminal.wait_for("Call stack")
        terminal.press("C-c")
        terminal.wait_for("modes restored", f"exit status {128 + signal.SIGINT}.")
        self.assertFalse(terminal.flag("alternate_on"))

    def test_it_follows_a_resize_and_comes_back_from_ctrl_z(self):
        terminal = self.start("next-tick")
        terminal.wait_for("Call stack")
        terminal.suspend_and_wait()
        terminal.press("Enter")
        terminal.wait_for("Call stack")
        terminal.resize(120, 32)
        terminal.wait_until(lambda s: max(map(len, s.splitlines())) > 100, "a wider screen")


class Refusals(support.FolderTest):
    def test_a_binary_that_needs_another_library_is_refused(self):
        self.write("main.c", "#include <zlib.h>\nint main(void) { return !zlibVersion(); }\n")
        output_of("cc", "-o", self.folder / "loopscope", self.folder / "main.c", "-lz")
        for script in ("build-npm", "build-deb"):
            with self.subTest(script):
                result = support.execute(PACKAGING / script, cwd=self.folder)
                self.assertEqual(1, result.status)
                self.assertIn("also needs: libz.so.1", result.stderr)

    def collect_licenses(self, libraries):
        places = [f"{name}={self.folder}" for name in ("GRAMMAR", "TYPESCRIPT_GRAMMAR")]
        settings = [*places, f"QUICKJS_PREFIX={self.folder}", "CC=cc", f"LINKED_LIBS={libraries}"]
        script = PACKAGING / "collect-licenses"
        return support.execute("env", *settings, script, self.folder / "licenses")

    def assert_missing(self, name, libraries=""):
        result = self.collect_licenses(libraries)
        self.assertEqual(1, result.status)
        self.assertIn(f"the licence of {name} is missing", result.stderr)

    def test_a_missing_licence_is_refused(self):
        self.assert_missing("quickjs")
        (self.folder / "include/quickjs").mkdir(parents=True)
        self.write("include/quickjs/quickjs.h", "/* Permission is hereby granted */\n")
        self.assert_missing("tree-sitter-javascript")
        self.write("LICENSE", "A licence.\n")
        self.write("libown.a", "")
        self.assert_missing("libown", shlex.join([f"-L{self.folder}", "-lown"]))


if __name__ == "__main__":
    support.main()
