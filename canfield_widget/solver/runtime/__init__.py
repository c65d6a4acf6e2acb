"""Compiling the kernel and loading it, or running it interpreted."""
