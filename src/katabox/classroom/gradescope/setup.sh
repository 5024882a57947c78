#!/usr/bin/env bash
# Gradescope runs this once, as root and with a network, to build the autograder's image.
set -euo pipefail
umask 022  # Students' code runs as another user, who must be able to read Python.

if ! python3 -m venv /opt/katabox >/dev/null 2>&1; then
  # Ubuntu keeps part of Python in a package of its own.
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
  python3 -m venv --clear /opt/katabox
fi
/opt/katabox/bin/python -m pip install /autograder/source/@WHEEL@

id katabox-student >/dev/null 2>&1 ||
  useradd --system --user-group --no-create-home --home-dir /nonexistent \
    --shell /usr/sbin/nologin katabox-student

# The installed package has reference solutions too, and only the grader needs them.
package=$(/opt/katabox/bin/python -I -c 'import katabox; print(katabox.__path__[0])')
chmod go= /autograder/source "$package/katas" "$package/example-pack"

/opt/katabox/bin/kata --version
