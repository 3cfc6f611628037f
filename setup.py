"""Compiles each module that has a .pxd beside it. Without a C compiler the same modules run interpreted."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SHARED_MODULE = "core._cython_shared"
# BOZO_CHECKED=1 builds with bounds checks on, for the tests that feed the solver fuzzed input.
CHECKED = os.environ.get("BOZO_CHECKED") == "1"
INTERPRETED = os.environ.get("BOZO_INTERPRETED") == "1"
BUILD_FOLDER = Path("build", "interpreted" if INTERPRETED else "checked" if CHECKED else "fast")
JOBS = os.cpu_count() or 1
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "cdivision": True,
    "binding": False,
    "emit_code_comments": False,
    "auto_pickle": False,
    # Each search and shuffler belongs to one thread, and the tables that they share are only read.
    "freethreading_compatible": True,
    "wraparound": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
}


def extension(name: str, source: Path) -> Extension:
    # Python asks for signed integers that wrap. Nothing here needs that, and it slows every loop over an array.
    flags = [] if os.name == "nt" else ["-g0", "-O1" if CHECKED else "-O2", "-fno-wrapv"]
    if flags and source.stem == "network":
        # Its loops are worth vectorising. Fused multiplication would make its sums differ between processors.
        flags += ["-O3", "-ffp-contract=off"]
    return Extension(name, [source.as_posix()], extra_compile_args=flags)


def compiled_modules() -> list[Extension]:
    headers = sorted(Path("core").rglob("*.pxd"))
    sources = [path.with_suffix(".py") for path in headers if not path.read_bytes().startswith(b"# Header only")]
    sources.sort(key=lambda source: source.stat().st_size, reverse=True)
    wanted = [extension(".".join(source.with_suffix("").parts), source) for source in sources]
    # The largest go first, so that no core waits for one at the end.
    return [extension(SHARED_MODULE, Path("core", "_cython_shared.c")), *wanted]


class BuildAllOrNothing(build_ext):
    """Compiled modules call each other through C, so one cannot run beside another that is interpreted."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"the solver will run interpreted, which is slower, because it did not compile: {error}")
            for module in self.extensions:
                built = self.get_ext_filename(module.name)
                Path(self.build_lib, built).unlink(missing_ok=True)
                if self.wanted_in_place:
                    Path(built).unlink(missing_ok=True)
            self.extensions = []

    def finalize_options(self) -> None:
        super().finalize_options()
        # setuptools clears `inplace` while it compiles, and does not restore it after an error.
        self.wanted_in_place = self.inplace

    def build_extensions(self) -> None:
        # Try the compiler first: translating to C takes a while, and is wasted without one.
        BUILD_FOLDER.mkdir(parents=True, exist_ok=True)
        probe = BUILD_FOLDER / "probe.c"
        probe.write_text("#include <Python.h>\n")
        self.compiler.compile([str(probe)], output_dir=self.build_temp)
        translated = cythonize(
            compiled_modules(),
            build_dir=str(BUILD_FOLDER),
            shared_utility_qualified_name=SHARED_MODULE,
            nthreads=JOBS,
            quiet=True,
            compiler_directives=DIRECTIVES,
        )
        sources = {module.name: module.sources for module in translated}
        for module in self.extensions:
            module.sources = sources[module.name]
        super().build_extensions()


if __name__ == "__main__":
    setup(
        ext_modules=[] if INTERPRETED else compiled_modules(),
        cmdclass={"build_ext": BuildAllOrNothing},
        options={"build_ext": {"parallel": JOBS}, "build": {"build_base": str(BUILD_FOLDER)}},
    )
