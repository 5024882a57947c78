"""Running a learner's tests, with any solution behind them."""
