"""A win told as plays: what each is for, and which other plays would lose."""
