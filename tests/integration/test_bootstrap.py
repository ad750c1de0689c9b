"""bootstrap on stand-ins for a Mac and for Debian: a PATH of mocks, with no nproc or sha256sum."""

import hashlib
import shutil
import tarfile

import support

ROOT = support.TESTS.parent
REAL_TOOLS = "cat cp cut dirname env getconf grep gzip mkdir mv rm sh shasum tail tar touch"
LIBRARIES = "ncurses tree-sitter jansson gumbo-parser cmark-gfm zlib libmd utf8proc cmocka"
BUILD_FORMULAS = ["autoconf", "automake", "pkgconf", "gettext", *LIBRARIES.split(), "quickjs"]

# Like the real one, it links programs into bin/, except those of a keg-only formula.
BREW = """
[ "$1" != --prefix ] || { echo "$prefix"; exit; }
[ "$1" = install ] || exit 1
shift
echo "$@" >>"$logs/brew"
for formula; do
    keg=$prefix/opt/$formula
    mkdir -p "$keg/bin"
    case $formula in
    autoconf) cp "$stock/autoreconf" "$prefix/bin" ;;
    pkgconf) cp "$stock/true" "$prefix/bin/pkg-config" ;;
    gettext) cp "$stock/true" "$keg/bin/msgfmt" ;;
    python) cp "$stock/true" "$prefix/bin/python3" ;;
    node) cp "$stock/true" "$prefix/bin/node" && cp "$stock/npm" "$prefix/bin" ;;
    quickjs)
        mkdir -p "$keg/include/quickjs" "$keg/lib/quickjs"
        echo JS_SetModuleLoaderFunc2 >"$keg/include/quickjs/quickjs.h"
        touch "$keg/lib/quickjs/libquickjs.a"
        ;;
    *) cp "$stock/true" "$prefix/bin/$formula" ;;
    esac
done
"""
APT = """
echo "$@" >>"$logs/apt"
cp "$stock/autoreconf" "$prefix/bin"
"""
CONFIGURE = """
echo "$PKG_CONFIG_PATH" >"$logs/pkg-config-path"
command -v msgfmt >"$logs/msgfmt"
../build-aux/find-quickjs >"$logs/quickjs"
touch Makefile
"""
MOCKS = {
    "bin/cc": "",
    "bin/make": 'echo "$@" >>"$logs/make"',
    "bin/uname": "echo Darwin",
    "homebrew/bin/brew": BREW,
    "stock/autoreconf": 'cp "$stock/configure" "$2"',
    "stock/configure": CONFIGURE,
    "stock/npm": 'cp "$stock/grammar.tgz" .',
    "stock/true": "",
}


class Machine(support.FolderTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "homebrew"
        self.checkout = self.folder / "checkout"
        for name in ("bin", "homebrew/bin", "logs", "stock", "checkout/build-aux"):
            (self.folder / name).mkdir(parents=True)
        for name in ("grammar", "typescript-grammar"):
            (self.checkout / ".deps" / name).mkdir(parents=True)
        for name in ("bootstrap", "build-aux/find-quickjs"):
            shutil.copy(ROOT / name, self.checkout / name)
        for tool in REAL_TOOLS.split():
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        for name, body in MOCKS.items():
            self.mock(name, body)
        self.hide_the_systems_quickjs()

    def mock(self, name, body):
        places = f"prefix='{self.prefix}' logs='{self.folder}/logs' stock='{self.folder}/stock'"
        self.write(name, f"#!/bin/sh\n{places}\n{body}\n").chmod(0o755)

    def hide_the_systems_quickjs(self):
        finder = self.checkout / "build-aux" / "find-quickjs"
        finder.write_text(finder.read_text().replace(" /usr/local /usr;", ";"))

    def bootstrap(self, *arguments):
        path = f"PATH={self.folder}/bin:{self.prefix}/bin"
        return support.execute("env", "-i", path, self.checkout / "bootstrap", *arguments)

    def assert_succeeds(self, *arguments):
        result = self.bootstrap(*arguments)
        self.assertEqual((0, ""), (result.status, result.stdout), result.stderr)

    def assert_fails(self, advice, *arguments):
        result = self.bootstrap(*arguments)
        self.assertEqual(1, result.status)
        self.assertIn(advice, result.stderr)

    def what_ran(self):
        return sorted(log.name for log in (self.folder / "logs").iterdir())

    def log(self, name):
        return (self.folder / "logs" / name).read_text().strip()


class Homebrew(Machine):
    def offer_a_grammar(self):
        """Makes the JavaScript grammar missing. Returns the checksum of what npm will bring."""
        (self.checkout / ".deps" / "grammar").rmdir()
        tarball = self.folder / "stock" / "grammar.tgz"
        with tarfile.open(tarball, "w:gz") as archive:
            for name in ("package/LICENSE", "package/src/parser.c"):
                archive.addfile(tarfile.TarInfo(name))
        return hashlib.sha256(tarball.read_bytes()).hexdigest()

    def test_it_installs_the_formulas_once(self):
        self.assert_succeeds()
        self.assert_succeeds()
        self.assertCountEqual(BUILD_FORMULAS, self.log("brew").split())

    def test_the_tests_need_more_formulas(self):
        self.assert_succeeds("check")
        more = ["tmux", "python", "node", "asciinema", "zsh", "fish"]
        self.assertCountEqual(BUILD_FORMULAS + more, self.log("brew").split())
        self.assertRegex(self.log("make"), r"-j[1-9]\d* check$")

    def test_configure_finds_what_is_only_under_opt(self):
        self.assert_succeeds()
        opt = self.prefix / "opt"
        for formula in ("ncurses", "zlib"):
            self.assertIn(f"{opt}/{formula}/lib/pkgconfig", self.log("pkg-config-path").split(":"))
        self.assertEqual(f"{opt}/gettext/bin/msgfmt", self.log("msgfmt"))
        self.assertEqual(f"{opt}/quickjs/lib/quickjs/libquickjs.a", self.log("quickjs"))

    def test_the_ncurses_of_macos_is_not_enough(self):
        self.mock("bin/pkg-config", "exit 0")
        self.assert_succeeds()
        self.assertIn("ncurses", self.log("brew").split())

    def test_a_download_with_the_right_checksum_is_unpacked(self):
        checksum = self.offer_a_grammar()
        script = self.checkout / "bootstrap"
        pinned = script.read_text().partition(" package/src\n")[0].split()[-1]
        script.write_text(script.read_text().replace(pinned, checksum))
        self.assert_succeeds()
        self.assertTrue((self.checkout / ".deps" / "grammar" / "src" / "parser.c").exists())

    def test_a_download_with_another_checksum_is_refused(self):
        self.offer_a_grammar()
        self.assert_fails("has the wrong checksum")

    def test_a_failure_of_brew_gives_the_command(self):
        self.mock("homebrew/bin/brew", '[ "$1" = --prefix ] && echo "$prefix"')
        self.assert_fails("run: brew install quickjs")

    def test_a_mac_without_a_compiler_is_told_how_to_get_one(self):
        self.mock("bin/cc", "exit 1")
        self.assert_fails("xcode-select --install")
        self.assertEqual([], self.what_ran())

    def test_a_mac_without_homebrew_is_told_so(self):
        (self.prefix / "bin" / "brew").unlink()
        self.assert_fails("install Homebrew")


class Debian(Machine):
    def setUp(self):
        super().setUp()
        (self.prefix / "bin" / "brew").unlink()
        self.mock("bin/uname", "echo Linux")
        self.mock("bin/id", "echo 1000")
        self.mock("bin/sudo", '"$@"')
        self.mock("bin/apt-get", APT)

    def test_with_no_source_of_the_engine_nothing_is_installed(self):
        self.assert_fails("Put brew, micromamba, mamba or conda on PATH", "run")
        self.assertEqual([], self.what_ran())
        self.assertFalse((self.checkout / "build").exists())

    def test_one_message_names_all_that_is_missing(self):
        (self.folder / "bin" / "sudo").unlink()
        said = self.bootstrap("lint").stderr
        self.assertEqual(1, said.count("bootstrap:"), said)
        for advice in ("Ask an administrator to run: apt-get install", "QuickJS", "ruff and zig"):
            self.assertIn(advice, said)
        self.assertEqual([], self.what_ran())

    def test_homebrew_gives_the_engine_and_apt_the_rest(self):
        self.mock("homebrew/bin/brew", BREW)
        self.mock("bin/conda", 'echo "$@" >>"$logs/conda"')
        self.assert_succeeds()
        self.assertEqual("quickjs", self.log("brew"))
        self.assertIn("libncurses-dev", self.log("apt").split())
        self.assertIn("/opt/quickjs/", self.log("quickjs"))
        self.assertNotIn("conda", self.what_ran())

    def test_a_conda_that_fails_comes_before_the_packages(self):
        self.mock("bin/conda", 'echo "$@" >>"$logs/conda"; exit 1')
        self.assert_fails("could not install quickjs")
        self.assertEqual(["conda"], self.what_ran())


if __name__ == "__main__":
    support.main()
