"""The states that a dive left with moves untried, kept until the search returns to them.

A state is stored as a record of its parent's record and the move from there. Waiting records
hang in one skew heap for each level, and the search serves the levels in turn, so that neither
an early mistake nor a late one holds it for long. A record is named by its index; 0 means none.
"""

from .layout import Ints

PARENT = 0
MOVE = 1
PRIORITY = 2
LEFT = 3
RIGHT = 4
RECORD_WORDS = 5
ROOT = RECORD_WORDS
LEVELS = 160


def merge(records: Ints, first: int, second: int) -> int:
    """Join two heaps, whose roots have the least priority, and return the new root."""
    root = last = 0
    while first != 0 or second != 0:
        if first == 0 or (second != 0 and records[second + PRIORITY] < records[first + PRIORITY]):
            first, second = second, first
        if last == 0:
            root = first
        else:
            records[last + LEFT] = first
        if second == 0:
            break
        last = first
        first = records[last + RIGHT]
        records[last + RIGHT] = records[last + LEFT]
    return root


def enqueue(records: Ints, heaps: Ints, record: int, level: int, priority: int) -> None:
    records[record + PRIORITY] = priority
    records[record + LEFT] = records[record + RIGHT] = 0
    heaps[level] = merge(records, record, heaps[level])


def next_level(heaps: Ints, level: int) -> int:
    """The next level after this one, going round, at which a state waits; or -1."""
    for _ in range(LEVELS):
        level = level - 1 if level > 0 else LEVELS - 1
        if heaps[level] != 0:
            return level
    return -1


def dequeue(records: Ints, heaps: Ints, level: int) -> int:
    record = heaps[level]
    heaps[level] = merge(records, records[record + LEFT], records[record + RIGHT])
    return record


def regroup(records: Ints, heaps: Ints, others: Ints, is_split: int) -> None:
    """Move all the records of two frontiers into the first, or share them out between the two."""
    for level in range(LEVELS):
        best = heaps[level] = merge(records, heaps[level], others[level])
        others[level] = 0
        if is_split and best != 0:
            others[level], records[best + LEFT] = records[best + LEFT], 0


def write_line(records: Ints, record: int, line: Ints) -> int:
    """Write the moves that lead to a record, and return how many there are."""
    length = 0
    while record != 0:
        line[length] = records[record + MOVE]
        record = records[record + PARENT]
        length += 1
    for index in range(length // 2):
        line[index], line[length - 1 - index] = line[length - 1 - index], line[index]
    return length
