"""The classes of sortedcontainers, which LeetCode has, for a Python that lacks the package. Each keeps one plain list."""
from bisect import bisect_left, bisect_right
from collections.abc import MutableMapping, MutableSet, Sequence


class SortedList(Sequence):
    def __init__(self, iterable=None, key=None):
        self.key = key
        self._items = sorted(iterable or (), key=key)
        self._keys = list(map(key, self._items)) if key else self._items

    def __len__(self):
        return len(self._items)

    def __iter__(self):
        return iter(self._items)

    def __getitem__(self, index):
        return self._items[index]

    def __delitem__(self, index):
        del self._items[index]
        if self.key:
            del self._keys[index]

    def __contains__(self, value):
        return self._find(value) is not None

    def __eq__(self, other):
        return isinstance(other, Sequence) and self._items == list(other)

    def __repr__(self):
        return "%s(%r)" % (type(self).__name__, self._items)

    def _find(self, value):
        equal = range(self.bisect_left(value), self.bisect_right(value))
        return next((index for index in equal if self._items[index] == value), None)

    def bisect_left(self, value):
        return bisect_left(self._keys, self.key(value) if self.key else value)

    def bisect_right(self, value):
        return bisect_right(self._keys, self.key(value) if self.key else value)

    bisect = bisect_right

    def bisect_key_left(self, key):
        return bisect_left(self._keys, key)

    def bisect_key_right(self, key):
        return bisect_right(self._keys, key)

    def add(self, value):
        index = self.bisect_right(value)
        self._items.insert(index, value)
        if self.key:
            self._keys.insert(index, self.key(value))

    def update(self, *iterables):
        for values in iterables:
            for value in values:
                self.add(value)

    def index(self, value):
        index = self._find(value)
        if index is None:
            raise ValueError("%r is not in list" % (value,))
        return index

    def count(self, value):
        start, end = self.bisect_left(value), self.bisect_right(value)
        return self._items[start:end].count(value) if self.key else end - start

    def remove(self, value):
        del self[self.index(value)]

    def discard(self, value):
        if value in self:
            del self[self.index(value)]

    def pop(self, index=-1):
        value = self[index]
        del self[index]
        return value

    def clear(self):
        del self[:]

    def copy(self):
        return type(self)(self, self.key)

    def islice(self, start=None, stop=None, reverse=False):
        return map(self._items.__getitem__, range(len(self))[start:stop][:: -1 if reverse else 1])

    def irange(self, minimum=None, maximum=None, inclusive=(True, True), reverse=False):
        start = None if minimum is None else (self.bisect_left if inclusive[0] else self.bisect_right)(minimum)
        stop = None if maximum is None else (self.bisect_right if inclusive[1] else self.bisect_left)(maximum)
        return self.islice(start, stop, reverse)


SortedKeyList = SortedList


class SortedSet(SortedList, MutableSet):
    def __init__(self, iterable=None, key=None):
        super().__init__(set(iterable or ()), key)

    __eq__ = MutableSet.__eq__

    def add(self, value):
        if value not in self:
            super().add(value)

    def remove(self, value):
        MutableSet.remove(self, value)


class SortedDict(MutableMapping):
    def __init__(self, *args, **named):
        has_key = bool(args) and (args[0] is None or callable(args[0]))
        self._values = dict(*args[has_key:], **named)
        self._order = SortedList(self._values, args[0] if has_key else None)
        for name in ("bisect", "bisect_left", "bisect_right", "index", "irange", "islice"):
            setattr(self, name, getattr(self._order, name))

    def __len__(self):
        return len(self._values)

    def __iter__(self):
        return iter(self._order)

    def __reversed__(self):
        return reversed(self._order)

    def __getitem__(self, key):
        return self._values[key]

    def __setitem__(self, key, value):
        if key not in self._values:
            self._order.add(key)
        self._values[key] = value

    def __delitem__(self, key):
        del self._values[key]
        self._order.remove(key)

    def peekitem(self, index=-1):
        key = self._order[index]
        return key, self[key]

    def popitem(self, index=-1):
        if not self:
            raise KeyError("popitem(): dictionary is empty")
        key = self._order.pop(index)
        return key, self._values.pop(key)

    def keys(self):
        return View(self._order, lambda key: key)

    def values(self):
        return View(self._order, self.__getitem__)

    def items(self):
        return View(self._order, lambda key: (key, self[key]))


class View(Sequence):
    def __init__(self, keys, read):
        self._keys, self._read = keys, read

    def __len__(self):
        return len(self._keys)

    def __getitem__(self, index):
        found = self._keys[index]
        return list(map(self._read, found)) if isinstance(index, slice) else self._read(found)
