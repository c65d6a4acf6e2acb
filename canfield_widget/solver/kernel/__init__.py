"""The search itself, as plain Python that Numba can compile.

Nothing here imports Numba, allocates memory or knows the engine. All numbers stay within
63 bits, so the compiled and the interpreted kernel do exactly the same.
"""
