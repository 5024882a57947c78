"""Where a sandbox runs. Runners own the clocks and the killing."""
