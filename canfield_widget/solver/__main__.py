"""`python -m canfield_widget.solver` compiles the solver ahead of time, as for an image."""

import argparse
import os
import sys

if __name__ == "__main__":
    argparse.ArgumentParser("python -m canfield_widget.solver", description=__doc__).parse_args()
    # Numba reads these when it is imported. The image may run on any processor of this kind.
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_DISABLE_JIT="0")
    from .runtime import cache, compiler

    if not (folder := cache.writable_folder()):
        sys.exit("No folder can be written. Set NUMBA_CACHE_DIR to one that can.")
    compiler.from_cache()  # which clears away a damaged one
    compiler.fill_cache(folder)
    print(f"The solver is compiled, in {folder}.")
