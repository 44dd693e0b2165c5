"""The same call graph as in mill.go."""
import functools
import time


def digest(n):
    x = 0
    for i in range(n):
        x = (x * 31 + i) & 0xffff
    return x


def parse():
    return digest(2000) + 1


def compare(a, b):
    digest(4)
    return a - b


def order():
    return sorted((i * 7919 % 61 for i in range(60)), key=functools.cmp_to_key(compare))


def request():
    parse()
    order()


def serve():
    end = time.monotonic() + 1
    while time.monotonic() < end:
        request()


serve()
