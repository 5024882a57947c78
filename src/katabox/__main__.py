import gc
import os
import sys

INTERRUPTED = 130


def main() -> int:
    """Load the command and run it. Ctrl-C is quiet from the first line on."""
    try:
        import signal

        gc.set_threshold(50_000)  # Commands are short and make few cycles, so collect seldom.

        # While loading there is nothing to clean up, and an import can mangle the interrupt.
        usual = signal.getsignal(signal.SIGINT)
        if usual is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
        if sys.argv[1:2] == ["check"]:
            from katabox.runners.native.sandboxes import start_early

            start_early()
        from katabox import cli

        signal.signal(signal.SIGINT, usual)
        status = cli.main()
        gc.freeze()  # Collecting everything at exit would only keep the user waiting.
        return status
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    # `python -m` puts the current folder first, where a learner's random.py would replace Python's.
    if sys.path and sys.path[0] in ("", os.getcwd()):  # noqa: PTH109
        del sys.path[0]
    sys.exit(main())
