"""Each figure beside its peer, in one run: python -m benchmarks [GROUP ...]"""
