"""Servers, browsers and requests, shared by the tests and the benchmarks."""
